// A piece of work in the part of an address that is never sent to a server.

import { type Bytes, encode, pack, unpack } from "../bytes";
import type { Engine } from "../engine/client";
import type { NamedBytes, Work } from "../engine/protocol";
import { textOf } from "./work";

/** Chromium's, which is the strictest. */
const LONGEST_ADDRESS = 2 * 1024 * 1024;

/** With no sign that a mail or chat program would take for the end of the link. */
async function field(bytes: Bytes): Promise<string> {
  return (await pack(bytes)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** A listing goes as its text, and a project as a .zip. */
export async function linkTo(engine: Engine, work: Work): Promise<string> {
  const { name, machine, files } = work;
  const fields = new URLSearchParams({ name, ...(machine && { machine }) });
  if (files.size === 1) fields.set("listing", await field(encode(textOf(work))));
  else fields.set("project", await field((await engine.call("convert", { ...work, machine: "" }, "source")).bytes));
  const address = new URL(`#${fields}`, location.href).href;
  if (address.length > LONGEST_ADDRESS) throw new Error("this is too long for a link, which holds 2 MiB: download it");
  return address;
}

export interface Link {
  file: NamedBytes;
  name: string;
  machine: string;
}

/** What the page's address holds, if anything. The address is then cleared, so that a reload keeps later edits. */
export async function takeLink(sizeLimit: number): Promise<Link | undefined> {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!["listing", "project", "name"].some((own) => fields.has(own))) return undefined;
  history.replaceState(null, "", location.href.replace(/#.*/, ""));
  const name = fields.get("name") ?? "untitled.bas";
  try {
    const packed = fields.get("project") ?? fields.get("listing") ?? "";
    const bytes = await unpack(packed.replaceAll("-", "+").replaceAll("_", "/"), sizeLimit);
    // The name is the person's own, and says nothing of what is in the link.
    const extension = fields.has("project") ? ".zip" : /\.(bas|b8[12])$/i.test(name) ? "" : ".bas";
    return { file: { name: name + extension, bytes }, name, machine: fields.get("machine") ?? "" };
  } catch (cause) {
    throw new Error("the listing in this link is damaged, or the link was cut short", { cause });
  }
}
