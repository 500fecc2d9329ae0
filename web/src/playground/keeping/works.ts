// The work that a person has done. It is kept in the browser, and shared by its tabs.

import { createStore, del, get, update, values } from "idb-keyval";

import type { Work } from "../../engine/protocol";
import { coalesced } from "../coalesce";
import { freeName, isSameWork, ofListing } from "../work";

export interface Kept extends Work {
  id: string;
  /** When it was last changed, or 0 for an example that is just as it came. Only then is it not kept. */
  changed: number;
}

export type Keeping = "unchanged" | "keeping" | "kept" | "refused";

/** Work that the store does not have yet. */
interface Unsaved {
  work: Kept;
  /** When the version was changed that it is to replace. */
  base: number;
}

export interface WorksEvents {
  /** The current work has changed by another tab's doing, or has been given another name. */
  onReplaced: () => void;
  /** Another tab has deleted the current work. */
  onDeleted: () => void;
  onKeeping: () => void;
}

/** The id of the work that this tab shows, which a reload brings back. */
const SHOWN = "zxrun work";

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** A browser may refuse its storage, by an exception or by a promise. */
async function attempt<Value>(use: () => Value | Promise<Value>): Promise<Value | undefined> {
  try {
    return await use();
  } catch {
    return undefined;
  }
}

export class Works {
  current: Kept = { ...ofListing("untitled.bas", ""), id: newId(), changed: 0 };
  private readonly store = createStore("zxrun works", "files");
  private readonly tabs = new BroadcastChannel("zxrun works");
  private readonly unsaved = new Map<string, Unsaved>();
  private isRefused = false;
  private hasAskedToPersist = false;
  private readonly flush = coalesced(() => this.writeAll());

  constructor(private readonly events: WorksEvents) {
    this.tabs.onmessage = ({ data }: MessageEvent<string>) => void this.follow(data);
    addEventListener("beforeunload", (event) => this.unsaved.size > 0 && event.preventDefault());
  }

  get keeping(): Keeping {
    if (this.unsaved.size > 0) return this.isRefused ? "refused" : "keeping";
    return this.current.changed === 0 ? "unchanged" : "kept";
  }

  /** The latest first. What the browser has refused is among it until the tab is closed. */
  async all(): Promise<Kept[]> {
    const stored = (await attempt(() => values<Kept>(this.store))) ?? [];
    const unsaved = [...this.unsaved.values()].map(({ work }) => work);
    return [...stored.filter(({ id }) => !this.unsaved.has(id)), ...unsaved].sort((a, b) => b.changed - a.changed);
  }

  async find(id: string): Promise<Kept | undefined> {
    return this.unsaved.get(id)?.work ?? attempt(() => get<Kept>(id, this.store));
  }

  /** The id of what this tab showed before a reload. */
  async shown(): Promise<string | undefined> {
    return (await attempt(() => sessionStorage.getItem(SHOWN))) ?? undefined;
  }

  /** Keeps work from elsewhere, unless the same is kept already. It replaces nothing. */
  async add(work: Work, changed = Date.now()): Promise<Kept> {
    const same = (await this.all()).find((own) => isSameWork(own, work));
    if (same) return same;
    const kept = { name: work.name, machine: work.machine, files: work.files, id: newId(), changed };
    this.unsaved.set(kept.id, { work: kept, base: 0 });
    await this.flush();
    return (await this.find(kept.id)) ?? kept;
  }

  /** Work that has no id of its own is kept from its first change. */
  open(work: Work | Kept): void {
    this.current = "id" in work ? work : { ...work, id: newId(), changed: 0 };
    this.noteShown();
  }

  change(changes: Partial<Work>): void {
    const before = this.current;
    // An example's id is for the example itself, and each copy that is changed has its own.
    const id = before.changed === 0 && before.id.startsWith("example ") ? newId() : before.id;
    this.current = { ...before, ...changes, id, changed: Math.max(Date.now(), before.changed + 1) };
    this.unsaved.set(id, { work: this.current, base: this.unsaved.get(id)?.base ?? before.changed });
    this.noteShown();
    void this.flush();
  }

  async remove(id: string): Promise<void> {
    this.unsaved.delete(id);
    await attempt(() => del(id, this.store));
    this.tabs.postMessage(id);
    // The room that it took may be what other work lacked.
    await this.flush();
  }

  private noteShown(): void {
    void attempt(() => sessionStorage.setItem(SHOWN, this.current.id));
    this.events.onKeeping();
  }

  private async writeAll(): Promise<void> {
    let isRefused = false;
    for (const id of [...this.unsaved.keys()]) await this.write(id).catch(() => (isRefused = true));
    this.isRefused = isRefused;
    this.events.onKeeping();
    // Without this, a browser may clear the storage of a site that has not been visited for a while.
    if (!this.hasAskedToPersist) void attempt(() => navigator.storage.persist());
    this.hasAskedToPersist = true;
  }

  private async write(id: string): Promise<void> {
    if (this.unsaved.get(id)?.base === 0) await this.nameApart(id);
    const unsaved = this.unsaved.get(id);
    if (!unsaved) return;
    const { work, base } = unsaved;
    const theirs: Kept[] = [];
    const replace = (stored: Kept | undefined): Kept => {
      if (stored && stored.changed > base) theirs.push(stored);
      return theirs[0] ?? work;
    };
    await update<Kept>(id, replace, this.store);
    if (theirs.length > 0) return this.fork(id);
    const latest = this.unsaved.get(id);
    if (latest?.work === work) this.unsaved.delete(id);
    else if (latest) latest.base = work.changed;
    this.tabs.postMessage(id);
  }

  /** Another tab has got in first. Its version stays as it is, and this one becomes work of its own. */
  private fork(id: string): Promise<void> {
    const fork = newId();
    this.amend(id, { id: fork });
    return this.write(fork);
  }

  private async nameApart(id: string): Promise<void> {
    const taken = new Set((await this.all()).filter((other) => other.id !== id).map(({ name }) => name));
    const own = this.unsaved.get(id)?.work.name;
    if (own !== undefined && taken.has(own)) this.amend(id, { name: freeName(own, (name) => taken.has(name)) });
  }

  /** Changes work that is about to be kept for the first time. */
  private amend(id: string, changes: Partial<Kept>): void {
    const unsaved = this.unsaved.get(id);
    if (!unsaved) return;
    const work = { ...unsaved.work, ...changes };
    this.unsaved.delete(id);
    this.unsaved.set(work.id, { work, base: 0 });
    if (this.current.id !== id) return;
    this.open(work);
    this.events.onReplaced();
  }

  private async follow(id: string): Promise<void> {
    const before = this.current;
    if (id !== before.id) return this.events.onKeeping();
    const theirs = await this.find(id);
    // Typing in this tab is not given up. It becomes work of its own when it is written.
    if (this.current.id !== id || this.unsaved.has(id)) return;
    if (!theirs) return this.events.onDeleted();
    if (theirs.changed <= this.current.changed) return;
    this.open(theirs);
    this.events.onReplaced();
  }
}
