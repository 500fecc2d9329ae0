// The states and settings that a session remembers. They are kept in the browser, apart from the user's saved files.

import { createStore, get, keys } from "idb-keyval";

import type { Bytes } from "../../bytes";
import type { Engine } from "../../engine/client";
import type { FileChange, News } from "../../engine/protocol";
import type { Notices } from "../notices";
import { Writer } from "./writer";

const NAME = "zxrun memory";
/** Milliseconds for which the state of a game in play may wait to be written, while the page is in sight. */
const WAITING = 10_000;

function folderOf(name: string): string {
  return name.slice(0, name.lastIndexOf("/"));
}

/** All the programs of a site share one store, in which each has a folder that goes by its content. */
export class Memory {
  private readonly store = createStore(NAME, "files");
  private readonly tabs = new BroadcastChannel(NAME);
  /** The folders that the engine has been given. */
  private readonly folders = new Set<string>();
  private readonly writer: Writer;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `onKept` is told whether the browser has all the states that the session has. */
  constructor(
    private readonly engine: Engine,
    notices: Notices,
    onKept: (isKept: boolean) => void,
  ) {
    let hasComplained = false;
    this.writer = new Writer(this.store, {
      onWritten: (changes, isAll) => {
        this.tabs.postMessage(changes);
        if (isAll) onKept(true);
      },
      onFailure: (cause) => {
        onKept(false);
        if (!hasComplained)
          notices.say(`${cause}, so new states last only until you leave. Earlier ones are safe.`, true);
        hasComplained = true;
      },
    });
    this.tabs.onmessage = ({ data }: MessageEvent<FileChange[]>) =>
      this.mirror(data.filter(({ name }) => this.folders.has(folderOf(name))));
    engine.on("memory", (news) => this.take(news));
    document.addEventListener("visibilitychange", () => this.flush());
    addEventListener("pagehide", () => this.flush());
  }

  /** Gives the engine a program's folder, and the one above it, which has what holds for every program. */
  async load(folder: string): Promise<void> {
    const wanted = [folder, folderOf(folder)].filter((own) => !this.folders.has(own));
    if (wanted.length === 0) return;
    for (const own of wanted) this.folders.add(own);
    try {
      const names = (await keys(this.store)).map(String).filter((name) => wanted.includes(folderOf(name)));
      const values = await Promise.all(names.map((name) => get<unknown>(name, this.store).catch(() => undefined)));
      // Whatever is not bytes is a damaged file, of which the session tells.
      const bytesOf = (value: unknown): Bytes => (value instanceof Uint8Array ? (value as Bytes) : new Uint8Array());
      this.mirror(names.map((name, at) => ({ name, bytes: bytesOf(values[at]) })));
    } catch {
      this.writer.isRefused = true;
    }
  }

  private mirror(changes: FileChange[]): void {
    for (const { name, bytes } of changes) void this.engine.call("mirror", name, bytes);
  }

  private take({ changes, canWait }: News["memory"]): void {
    if (!canWait || document.hidden) return void this.writer.keep(changes);
    this.writer.add(changes);
    this.timer ??= setTimeout(() => this.flush(), WAITING);
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    void this.writer.flush();
  }
}
