// Writes files to one of the browser's stores, so that a failure loses nothing that was there.

import { promisifyRequest, type UseStore } from "idb-keyval";

import type { FileChange } from "../../engine/protocol";

/** The browser makes all of these changes or none. */
function commit(store: IDBObjectStore, changes: FileChange[]): Promise<unknown> {
  try {
    for (const { name, bytes } of changes) {
      if (bytes) store.put(bytes, name);
      else store.delete(name);
    }
  } catch (error) {
    store.transaction.abort();
    throw error;
  }
  // A page that is closing will not be there to let the transaction end by itself.
  store.transaction.commit();
  return promisifyRequest(store.transaction);
}

interface Listener {
  /** `isAll` is whether nothing is left unwritten. */
  onWritten: (changes: FileChange[], isAll: boolean) => void;
  /** `cause` is in words. */
  onFailure: (cause: string, changes: FileChange[]) => void;
}

/**
 * An old file is replaced or deleted only together with the change that has put it aside. So changes that the browser
 * has refused wait, and go with the next.
 */
export class Writer {
  /** Set when the store could not be read. Nothing is then written, since it might replace what is there. */
  isRefused = false;
  private readonly unwritten = new Map<string, FileChange>();

  constructor(
    private readonly store: UseStore,
    private readonly listener: Listener,
  ) {}

  add(changes: FileChange[]): void {
    for (const change of changes) this.unwritten.set(change.name, change);
  }

  async flush(): Promise<void> {
    if (this.unwritten.size > 0) await this.write([...this.unwritten.values()]);
  }

  /** Someone who deletes a file to make room must not have that refused along with what does not fit. */
  async keep(changes: FileChange[]): Promise<void> {
    this.add(changes);
    if (changes.every(({ bytes }) => !bytes)) await this.write(changes);
    await this.flush();
  }

  private async write(changes: FileChange[]): Promise<void> {
    try {
      if (this.isRefused) throw new Error("unread");
      await this.store("readwrite", (store) => commit(store, changes));
    } catch (error) {
      const isFull = (error as Error | null)?.name === "QuotaExceededError";
      const cause = isFull ? "this browser's storage is full" : "this browser refuses its storage to the page";
      return this.listener.onFailure(cause, changes);
    }
    for (const change of changes) if (this.unwritten.get(change.name) === change) this.unwritten.delete(change.name);
    this.listener.onWritten(changes, this.unwritten.size === 0);
  }
}
