// A listing in the part of an address that is never sent to a server.

import { encode, pack, unpack } from "../bytes";
import type { NamedBytes } from "../engine/protocol";
import type { Listing } from "./drafts";

/** Chromium's, which is the strictest. */
const LONGEST_ADDRESS = 2 * 1024 * 1024;

export async function linkTo({ name, text, machine }: Listing): Promise<string> {
  // With no sign that a mail or chat program would take for the end of the link.
  const listing = (await pack(encode(text))).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const address = new URL(`#${new URLSearchParams({ name, ...(machine && { machine }), listing })}`, location.href)
    .href;
  if (address.length > LONGEST_ADDRESS)
    throw new Error("this listing is too long for a link, which holds 2 MiB: download it");
  return address;
}

/** The listing that the page's address holds, if any. The address is then cleared, so that a reload keeps later edits. */
export async function takeLink(sizeLimit: number): Promise<{ file: NamedBytes; machine: string } | undefined> {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("listing") && !fields.has("name")) return undefined;
  history.replaceState(null, "", location.href.replace(/#.*/, ""));
  try {
    const bytes = await unpack((fields.get("listing") ?? "").replaceAll("-", "+").replaceAll("_", "/"), sizeLimit);
    return { file: { name: fields.get("name") ?? "untitled.bas", bytes }, machine: fields.get("machine") ?? "" };
  } catch (cause) {
    throw new Error("the listing in this link is damaged, or the link was cut short", { cause });
  }
}
