// What the playground kept in format 2: listings in local storage, and the last few tapes that were dropped in.

import { clear, createStore, entries } from "idb-keyval";

import type { NamedBytes } from "../../engine/protocol";
import { ofListing } from "../work";
import type { Kept, Works } from "./works";

const DRAFT = "zxrun draft ";
const SHOWN = "zxrun shown";

interface Draft {
  id: string;
  name: string;
  text: string;
  machine: string;
  changed: number;
}

/** A tape, with the listing that was made of it. Its key is a time and the id of a draft. */
interface Source {
  file: NamedBytes;
  text: string;
}

function draftIn(storage: Storage, key: string): Draft | undefined {
  try {
    const draft = JSON.parse(storage.getItem(key) ?? "") as Draft;
    return [draft.name, draft.text, draft.machine].every((field) => typeof field === "string") ? draft : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Makes each listing a piece of work, and gives each tape to `keep`. Nothing is removed until it is in its new place.
 * Returns what this tab was showing.
 */
export async function migrate(
  works: Works,
  keep: (file: NamedBytes) => Promise<unknown>,
): Promise<Kept | NamedBytes | undefined> {
  const shown = draftIn(sessionStorage, SHOWN);
  const moved = new Map<string, Kept>();
  const move = ({ name, text, machine, changed }: Draft): Promise<Kept> =>
    works.add(ofListing(name, text, machine), changed || Date.now());
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(DRAFT))) {
    const draft = draftIn(localStorage, key);
    if (!draft) continue;
    moved.set(draft.id, await move(draft));
    if (works.keeping !== "refused") localStorage.removeItem(key);
  }
  const hasSources = (await indexedDB.databases()).some(({ name }) => name === "zxrun sources");
  const store = createStore("zxrun sources", "files");
  const sources = hasSources ? await entries<[number, string], Source>(store) : [];
  for (const [, { file }] of sources) await keep(file);
  if (sources.length > 0 && works.keeping !== "refused") await clear(store);
  sessionStorage.removeItem(SHOWN);
  if (!shown) return undefined;
  const source = sources.find(([[, id], { text }]) => id === shown.id && text === shown.text)?.[1].file;
  return source ?? moved.get(shown.id) ?? (shown.changed === 0 ? await move(shown) : undefined);
}
