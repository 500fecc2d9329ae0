// The files that SAVE writes and LOAD finds. They are kept in the browser, and shared by its tabs.

import { createStore, del, entries, set, type UseStore } from "idb-keyval";

import type { Bytes } from "../bytes";
import { button, download, element } from "../dom";
import type { Engine } from "../engine/client";
import type { NamedBytes, News } from "../engine/protocol";

export class Shelf {
  readonly element = element("ul", { class: "shelf" });
  readonly files = new Map<string, Bytes>();
  /** With none, a file's name is no button. */
  onOpen: ((file: NamedBytes) => unknown) | undefined;
  onChange: (() => void) | undefined;
  /** This tab's computer has written a file. */
  onWritten: ((name: string) => void) | undefined;
  private readonly store: UseStore;
  private readonly tabs: BroadcastChannel;

  constructor(
    private readonly engine: Engine,
    name: string,
  ) {
    this.store = createStore(name, "files");
    this.tabs = new BroadcastChannel(name);
    this.tabs.onmessage = ({ data }: MessageEvent<News["file"]>) => this.mirror(data);
    engine.on("file", (file) => {
      this.show(file);
      void this.keep(file);
      if (file.bytes) this.onWritten?.(file.name);
    });
  }

  /** A browser may refuse its storage, as to a page in another site's frame. Only a SAVE is then worth a complaint. */
  async load(): Promise<void> {
    const stored = await Promise.resolve()
      .then(() => entries<string, Bytes>(this.store))
      .catch(() => []);
    for (const [name, bytes] of stored) this.mirror({ name, bytes });
  }

  private mirror(file: News["file"]): void {
    void this.engine.call("mirror", file.name, file.bytes);
    this.show(file);
  }

  private async keep(file: News["file"]): Promise<void> {
    this.tabs.postMessage(file);
    try {
      await (file.bytes ? set(file.name, file.bytes, this.store) : del(file.name, this.store));
    } catch (cause) {
      throw new Error(`this browser will not keep ${file.name}, so download it before you leave: ${String(cause)}`, {
        cause,
      });
    }
  }

  remove(name: string): void {
    this.mirror({ name, bytes: undefined });
    void this.keep({ name, bytes: undefined });
  }

  private show({ name, bytes }: News["file"]): void {
    if (bytes) this.files.set(name, bytes);
    else this.files.delete(name);
    const sorted = [...this.files].sort(([a], [b]) => a.localeCompare(b));
    this.element.replaceChildren(...sorted.map(([name, bytes]) => this.row({ name, bytes })));
    this.onChange?.();
  }

  private row(file: NamedBytes): HTMLElement {
    const { name, bytes } = file;
    return element(
      "li",
      {},
      element("span", {}, name),
      element("small", {}, `${bytes.length.toLocaleString("en")} bytes`),
      this.onOpen ? button("Open", () => this.onOpen?.(file), { "aria-label": `Open ${name}` }) : "",
      button("Download", () => download(name, bytes), { "aria-label": `Download ${name}` }),
      button("Delete", () => confirm(`Delete ${name} from this browser?`) && this.remove(name), {
        "aria-label": `Delete ${name}`,
      }),
    );
  }
}
