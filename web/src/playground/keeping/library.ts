// "My work": each piece of work, the files that SAVE has written, and whether the browser is keeping them.

import { decode } from "../../bytes";
import type { Shelf } from "../../console/keeping/shelf";
import type { Notices } from "../../console/notices";
import { button, download, element, find, setText } from "../../dom";
import type { Engine } from "../../engine/client";
import type { NamedBytes } from "../../engine/protocol";
import { coalesced } from "../coalesce";
import { ofListing, summary } from "../work";
import type { Workbench } from "../workbench";
import { BACKUP_NAME, fromZip, toZip } from "./backup";
import type { Keeping, Kept } from "./works";

const KEEPING: Record<Keeping, string> = {
  unchanged: "Kept once you change it",
  keeping: "Keeping…",
  kept: "Kept in this browser",
  refused: "Not kept: the browser's storage is full or refused. Download your work",
};
const RECOVERY = /-recovered(\.\d+)?\.bas$/;

export class Library {
  private readonly dialog = find("library", HTMLDialogElement);
  private latestRecovery: string | undefined;

  constructor(
    private readonly bench: Workbench,
    private readonly shelf: Shelf,
    private readonly engine: Engine,
    private readonly notices: Notices,
  ) {
    find("files", HTMLElement).append(shelf.element);
    const keepOneRecovery = coalesced(() => this.keepOneRecovery());
    shelf.onWritten = (name) => {
      if (name.endsWith("-recovered.bas")) this.latestRecovery = name;
      if (RECOVERY.test(name) && this.latestRecovery) void keepOneRecovery();
    };
    bench.on("keeping", () => this.showKeeping());
    this.showKeeping();
  }

  async open(): Promise<void> {
    await this.list();
    this.dialog.showModal();
  }

  close(): void {
    this.dialog.close();
  }

  async exportAll(): Promise<void> {
    const saved = [...this.shelf.files].map(([name, bytes]) => ({ name, bytes }));
    download(BACKUP_NAME, toZip({ works: await this.bench.works.all(), saved }));
  }

  /** It replaces nothing. */
  async importAll(file: NamedBytes): Promise<void> {
    const { works, saved } = fromZip(file);
    for (const work of works) await this.bench.works.add(work, work.changed);
    for (const own of saved) await this.engine.call("add", own);
    this.notices.say(`imported ${file.name}. Pieces of work: ${works.length}. Saved files: ${saved.length}`);
    await this.open();
  }

  /** Unsaved lines that newer ones have displaced are not lost: they join the work. */
  private async keepOneRecovery(): Promise<void> {
    const recoveries = [...this.shelf.files].filter(([name]) => RECOVERY.test(name));
    for (const [name, bytes] of recoveries.filter(([name]) => name !== this.latestRecovery)) {
      await this.bench.works.add(ofListing("typed at the prompt.bas", decode(bytes)));
      if (this.bench.works.keeping !== "refused" && this.shelf.files.get(name) === bytes) this.shelf.remove(name);
    }
  }

  private showKeeping(): void {
    const { keeping } = this.bench.works;
    const status = find("keeping", HTMLElement);
    // Each key is kept within a moment, and a word that flickered would tell nothing.
    if (keeping !== "keeping" || status.dataset.keeping === "unchanged") setText(status, KEEPING[keeping]);
    status.dataset.keeping = keeping;
    if (this.dialog.open && keeping !== "keeping") void this.list();
  }

  private async list(): Promise<void> {
    const all = await this.bench.works.all();
    find("works", HTMLElement).replaceChildren(...all.map((work) => this.row(work)));
  }

  private row(work: Kept): HTMLElement {
    const { id, name, changed } = work;
    const open = async (): Promise<void> => {
      this.close();
      await this.bench.open((await this.bench.works.find(id)) ?? work);
    };
    const remove = async (): Promise<void> => {
      if (!confirm(`Delete ${name} from this browser?`)) return;
      if (id === this.bench.work.id) this.bench.startAfresh();
      await this.bench.works.remove(id);
    };
    return element(
      "li",
      {},
      element("span", {}, name, element("code", {}, summary(work))),
      element("small", {}, new Date(changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })),
      button("Open", open, { "aria-label": `Open ${name}` }),
      button("Delete", remove, { "aria-label": `Delete ${name}` }),
    );
  }
}
