// What is open: the listing in the editor, the file that it came from, and the machine that runs them.

import { encode } from "../bytes";
import type { Console } from "../console/console";
import type { Notices } from "../console/notices";
import { button, element, find, setText } from "../dom";
import type { Engine } from "../engine/client";
import type { NamedBytes, Options } from "../engine/protocol";
import { Debugger } from "./debugger";
import { type Draft, Drafts, type Listing } from "./drafts";
import { Editor } from "./editor";
import { Language } from "./language";
import { keepSource, sourceOf } from "./sources";

/** Enough of a file to tell which limit it has. */
const SIGNATURE_SIZE = 12;
const ROM_ADVICE = "drop in a .rom that you own, and run it again";

export class Workbench {
  readonly drafts = new Drafts((isCurrent) => this.followOtherTab(isCurrent));
  readonly language: Language;
  readonly editor: Editor;
  private readonly debugger: Debugger;
  private readonly name = find("name", HTMLInputElement);
  private readonly machineChoice = find("machine", HTMLSelectElement);
  private readonly rom = find("rom", HTMLSelectElement);
  /** A tape or a snapshot. It is what runs, until the text that was made of it is edited. */
  private source: NamedBytes | undefined;

  constructor(
    private readonly engine: Engine,
    reader: Engine,
    private readonly machine: Console,
    private readonly notices: Notices,
  ) {
    this.language = new Language(reader, () => this.drafts.current);
    this.editor = new Editor(find("editor", HTMLElement), find("problems", HTMLElement), this.language, {
      onEdit: (text) => this.change({ text }),
      onBreakpoints: () => void engine.call("setBreakpoints", this.editor.breakpoints),
    });
    this.debugger = new Debugger(engine, this.editor, machine);
    this.name.addEventListener("change", () => this.describe({ name: this.name.value || "untitled.bas" }));
    this.machineChoice.addEventListener("change", () => {
      this.describe({ machine: this.machineChoice.value });
      void this.run();
    });
    this.rom.addEventListener("change", () => void this.run());
  }

  /** What Run would run. */
  get file(): NamedBytes {
    return this.source ?? { name: this.drafts.current.name, bytes: encode(this.editor.text) };
  }

  get options(): Options {
    return {
      machine: this.drafts.current.machine || undefined,
      rom: this.rom.value || undefined,
      romAdvice: ROM_ADVICE,
    };
  }

  async run(stopsAtStart = false): Promise<void> {
    if (!this.source && this.editor.text.trim() === "") return this.goToPrompt();
    this.prepare(true);
    const debugging = { listed: this.source && this.editor.text, breakpoints: this.editor.breakpoints, stopsAtStart };
    await this.engine.call("open", { file: this.file, options: this.options, debugging }).catch((error: unknown) => {
      this.editor.noteRun(false);
      throw error;
    });
  }

  async goToPrompt(): Promise<void> {
    this.prepare(false);
    await this.engine.call("open", {
      options: this.options,
      debugging: { listed: undefined, breakpoints: [], stopsAtStart: false },
    });
  }

  private prepare(isOfText: boolean): void {
    this.notices.clear();
    this.debugger.clear();
    this.editor.noteRun(isOfText);
  }

  /** Puts a listing in the editor. The one that was there is kept, and if it cannot be, the person decides. */
  show(listing: Listing | Draft, source?: NamedBytes): boolean {
    if (
      this.drafts.isAtRisk &&
      !confirm(`This browser has not kept ${this.drafts.current.name}. Leave it, and lose the changes?`)
    )
      return false;
    this.drafts.open(listing);
    this.source = source;
    if (source && !("id" in listing)) void keepSource(this.drafts.current, source);
    this.editor.open(listing.text);
    this.showDrafts();
    return true;
  }

  async open(listing: Listing | Draft, source?: NamedBytes): Promise<void> {
    if (!this.show(listing, source)) return;
    this.machine.focus();
    await this.run();
  }

  async openFile(file: NamedBytes, machine = ""): Promise<void> {
    const { text, isListing } = await this.engine.call("textOf", file);
    const name = isListing ? file.name : file.name.replace(/(\.\w+)?$/, ".bas");
    await this.open({ name, text: text ?? "", machine }, isListing ? undefined : file);
  }

  /** The first runs. The rest, and any ROM, join the files. */
  async take(files: File[]): Promise<void> {
    const isRom = (file: File): boolean => /\.rom$/i.test(file.name);
    const program = files.find((file) => !isRom(file));
    await this.keep(files.filter((file) => file !== program));
    if (program) await this.openFile(await this.read(program));
  }

  async keep(files: File[]): Promise<void> {
    for (const dropped of files) {
      const file = await this.read(dropped);
      const rom = /\.rom$/i.test(file.name) && (await this.engine.call("describeRom", file));
      if (file.bytes.length < dropped.size) await this.engine.call("textOf", file);
      const kept = (await this.engine.call("add", file)) ?? `${file.name} is with your files`;
      this.notices.say(rom ? `${kept}. ${rom}` : kept);
    }
  }

  /** No further than a byte past the limit, which the engine then refuses. */
  private async read(file: File): Promise<NamedBytes> {
    const start = async (size: number): Promise<NamedBytes["bytes"]> =>
      new Uint8Array(await file.slice(0, size).arrayBuffer());
    const signature = await start(SIGNATURE_SIZE).catch((cause: unknown) => {
      throw new Error(`${file.name} cannot be read. Is it a folder?`, { cause });
    });
    return { name: file.name, bytes: await start((await this.engine.call("sizeLimit", signature)) + 1) };
  }

  offerRoms(names: string[]): void {
    const chosen = this.rom.value;
    this.rom.replaceChildren(
      new Option("No ROM", ""),
      ...names.map((name) => new Option(name, name, false, name === chosen)),
    );
    this.rom.hidden = names.length === 0;
  }

  private describe(changes: Partial<Listing>): void {
    this.change(changes);
    this.editor.reread();
  }

  private change(changes: Partial<Listing>): void {
    if (changes.text !== undefined) this.source = undefined;
    try {
      this.drafts.change(changes);
    } catch (error) {
      this.notices.say((error as Error).message, true);
    }
    this.showDrafts();
  }

  private followOtherTab(isCurrent: boolean): void {
    if (isCurrent && this.drafts.current.text !== this.editor.text) this.source = undefined;
    if (isCurrent) this.editor.follow(this.drafts.current.text);
    this.showDrafts();
  }

  /** The list is read only while it is open, since every key comes here. */
  showDrafts(): void {
    const { name, machine } = this.drafts.current;
    [this.name.value, this.machineChoice.value, document.title] = [name, machine, `${name} – zxrun`];
    setText(
      find("source", HTMLElement),
      this.source ? `${this.source.name} is what runs, until you edit this text.` : "",
    );
    if (find("library", HTMLDialogElement).open)
      find("drafts", HTMLElement).replaceChildren(...this.drafts.all().map((draft) => this.row(draft)));
  }

  private row(draft: Draft): HTMLElement {
    const { id, name, changed } = draft;
    const open = async (): Promise<void> => {
      find("library", HTMLDialogElement).close();
      await this.open(draft, await sourceOf(draft));
    };
    const remove = (): void => {
      if (!confirm(`Delete ${name} from this browser?`)) return;
      this.drafts.remove(id);
      if (id === this.drafts.current.id) this.show({ name: "untitled.bas", text: "", machine: "" });
      this.showDrafts();
    };
    const when = new Date(changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const buttons = [
      button("Open", open, { "aria-label": `Open ${name}` }),
      button("Delete", remove, { "aria-label": `Delete ${name}` }),
    ];
    return element("li", {}, element("span", {}, name), element("small", {}, when), ...buttons);
  }
}
