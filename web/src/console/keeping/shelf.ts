// The files that SAVE writes and LOAD finds. They are kept in the browser, and shared by its tabs.

import { createStore, entries, type UseStore } from "idb-keyval";

import type { Bytes } from "../../bytes";
import { button, download, element } from "../../dom";
import type { Engine } from "../../engine/client";
import type { FileChange, NamedBytes } from "../../engine/protocol";
import type { Notices } from "../notices";
import { asSaved, withVersions } from "./versions";
import { Writer } from "./writer";

const LARGEST_IMPORT = 1 << 20;

export class Shelf {
  readonly element = element("ul", { class: "shelf" });
  readonly files = new Map<string, Bytes>();
  /** With none, a file's name is no button. */
  onOpen: ((file: NamedBytes) => unknown) | undefined;
  onChange: (() => void) | undefined;
  /** The user has put a file back, or imported one. */
  onReplaced: (() => void) | undefined;
  /** This tab's computer has written a file. */
  onWritten: ((name: string) => void) | undefined;
  /** The files whose earlier versions are on show. */
  private readonly unfolded = new Set<string>();
  private readonly store: UseStore;
  private readonly tabs: BroadcastChannel;
  private readonly writer: Writer;

  constructor(
    private readonly engine: Engine,
    notices: Notices,
    name: string,
  ) {
    this.store = createStore(name, "files");
    this.tabs = new BroadcastChannel(name);
    let hasComplained = false;
    this.writer = new Writer(this.store, {
      onWritten: (_, isAll) => (hasComplained &&= !isAll),
      onFailure: (cause, changes) => {
        const name = changes.at(-1)?.name ?? "";
        if (!hasComplained) notices.say(`${cause}, and will not keep ${name}: download it before you leave`, true);
        hasComplained = true;
      },
    });
    this.tabs.onmessage = ({ data }: MessageEvent<FileChange>) => this.mirror(data);
    engine.on("files", (changes) => {
      for (const change of changes) this.show(change);
      this.keep(changes);
      for (const { name, bytes } of changes) if (bytes) this.onWritten?.(name);
    });
  }

  /** A browser may refuse its storage, as to a page in another site's frame. Only a SAVE is then worth a complaint. */
  async load(): Promise<void> {
    try {
      for (const [name, bytes] of await entries<string, Bytes>(this.store)) this.mirror({ name, bytes });
    } catch {
      this.writer.isRefused = true;
    }
  }

  private mirror(file: FileChange): void {
    void this.engine.call("mirror", file.name, file.bytes);
    this.show(file);
  }

  private keep(changes: FileChange[]): void {
    for (const change of changes) this.tabs.postMessage(change);
    void this.writer.keep(changes);
  }

  remove(name: string): void {
    this.mirror({ name, bytes: undefined });
    this.keep([{ name, bytes: undefined }]);
  }

  /** A file of the same name is put aside. */
  async import(file: File): Promise<void> {
    if (file.size > LARGEST_IMPORT) throw new Error(`${file.name} is over 1 MiB, which is more than any SAVE writes`);
    await this.engine.call("importSaved", {
      name: asSaved(file.name),
      bytes: new Uint8Array(await file.arrayBuffer()),
    });
    this.onReplaced?.();
  }

  private show({ name, bytes }: FileChange): void {
    if (bytes) this.files.set(name, bytes);
    else this.files.delete(name);
    const rows = withVersions([...this.files.keys()]).map(([name, versions]) => {
      const row = this.row(name);
      if (versions.length > 0) row.append(this.history(name, versions));
      return row;
    });
    this.element.replaceChildren(...rows);
    this.onChange?.();
  }

  private history(latest: string, versions: string[]): HTMLElement {
    const count = versions.length === 1 ? "1 earlier version" : `${versions.length} earlier versions`;
    const list = element("ul", { class: "shelf" });
    const made = element("details", {}, element("summary", {}, count), list);
    // A game may have saved hundreds, so their rows are made only when they are wanted.
    const fill = (): void => list.replaceChildren(...versions.map((name) => this.row(name, latest)));
    made.open = this.unfolded.has(latest);
    if (made.open) fill();
    made.addEventListener("toggle", () => {
      if (!made.open) return void this.unfolded.delete(latest);
      if (!this.unfolded.has(latest)) fill();
      this.unfolded.add(latest);
    });
    return made;
  }

  /** An earlier version has the name of the `latest`, whose place it can take. */
  private row(name: string, latest?: string): HTMLElement {
    const bytes = this.files.get(name) ?? new Uint8Array();
    const action = (label: string, act: () => unknown): HTMLElement =>
      button(label, act, { "aria-label": `${label} ${name}` });
    return element(
      "li",
      {},
      element("span", {}, name),
      element("small", {}, `${bytes.length.toLocaleString("en")} bytes`),
      this.onOpen ? action("Open", () => this.onOpen?.({ name, bytes })) : "",
      latest ? action("Put back", () => this.engine.call("add", { name: latest, bytes }).then(this.onReplaced)) : "",
      action("Download", () => download(name, bytes)),
      action("Delete", () => confirm(`Delete ${name} from this browser?`) && this.remove(name)),
    );
  }
}
