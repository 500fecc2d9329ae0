// The tapes and snapshots that were opened last. With them a reload runs the whole file again, and not just its BASIC.

import { createStore, delMany, get, keys, set } from "idb-keyval";

import type { NamedBytes } from "../engine/protocol";
import type { Draft } from "./drafts";

const MOST_SOURCES = 8;

/** When it was opened, which orders the store, and its draft's id. */
type Key = [number, string];

interface Source {
  file: NamedBytes;
  /** The listing that was made of it. */
  text: string;
}

const store = createStore("zxrun sources", "files");

/** A refusal loses nothing, since the person still has the file. */
export async function keepSource({ id, text }: Draft, file: NamedBytes): Promise<void> {
  try {
    await set([Date.now(), id] satisfies Key, { file, text } satisfies Source, store);
    await delMany((await keys<Key>(store)).slice(0, -MOST_SOURCES), store);
  } catch {
    // A reload then runs the listing.
  }
}

/** An edited listing has none. */
export async function sourceOf({ id, text }: Draft): Promise<NamedBytes | undefined> {
  try {
    const key = (await keys<Key>(store)).find(([, own]) => own === id);
    const source = key && (await get<Source>(key, store));
    return source?.text === text ? source.file : undefined;
  } catch {
    return undefined;
  }
}
