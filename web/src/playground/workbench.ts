// What is open: a piece of work, the file of it that is shown, and the machine that runs it.

import type { Console } from "../console/console";
import type { Notices } from "../console/notices";
import { find } from "../dom";
import type { Engine } from "../engine/client";
import type { Breakpoint, Change, Content, Options, Place, Work } from "../engine/protocol";
import { Editor } from "./editor/editor";
import { Language } from "./editor/language";
import { type Kept, Works } from "./keeping/works";
import { isEmpty, MAIN, ofListing } from "./work";

const ROM_ADVICE = "drop in a .rom that you own, and run it again";

/** `opened` is for other work, `changed` for any change to it, and `started` for a run or a fresh prompt. */
type Event = "opened" | "changed" | "shown" | "started" | "keeping";

export class Workbench {
  readonly works = new Works({
    onReplaced: () => this.follow(),
    onDeleted: () => {
      this.notices.say(`${this.work.name} was deleted in another tab`);
      this.startAfresh();
    },
    onKeeping: () => this.tell("keeping"),
  });
  readonly language: Language;
  readonly editor: Editor;
  /** The file that is on show. */
  path = MAIN;
  /** The work as it was when the machine began to run it. */
  running: Work | undefined;
  watches: string[] = [];
  isProfiled = false;
  private readonly listeners: [Event, () => void][] = [];
  private readonly name = find("name", HTMLInputElement);
  private readonly machineChoice = find("machine", HTMLSelectElement);
  private readonly rom = find("rom", HTMLSelectElement);

  constructor(
    private readonly engine: Engine,
    reader: Engine,
    private readonly machine: Console,
    private readonly notices: Notices,
    lookUp: (name: string) => void,
  ) {
    this.language = new Language(reader, () => this.work, lookUp);
    this.editor = new Editor(find("editor", HTMLElement), this.language, {
      onEdit: (path, text) => this.change({ files: new Map(this.work.files).set(path, text) }),
      onBreakpoints: () => void this.setBreakpoints(),
    });
    this.name.addEventListener("change", () => this.change({ name: this.name.value.trim() || "untitled.bas" }));
    this.machineChoice.addEventListener("change", () => {
      this.change({ machine: this.machineChoice.value });
      void this.run();
    });
    this.rom.addEventListener("change", () => void this.run());
  }

  get work(): Kept {
    return this.works.current;
  }

  on(event: Event, listener: () => void): void {
    this.listeners.push([event, listener]);
  }

  private tell(event: Event): void {
    for (const [own, listener] of this.listeners) if (own === event) listener();
  }

  private get options(): Options {
    return { machine: this.work.machine || undefined, rom: this.rom.value || undefined, romAdvice: ROM_ADVICE };
  }

  async run(stopsAtStart = false): Promise<void> {
    if (isEmpty(this.work)) return this.goToPrompt();
    this.begin(this.work);
    const { watches, isProfiled } = this;
    const debugging = { breakpoints: this.editor.breakpoints, watches, isProfiled, stopsAtStart };
    try {
      await this.showBreakpoints(this.engine.call("run", this.work, this.options, debugging));
    } catch (error) {
      this.forgetRun();
      throw error;
    }
  }

  async goToPrompt(): Promise<void> {
    this.begin(undefined);
    await this.engine.call("prompt", this.work, this.options);
  }

  private begin(work: Work | undefined): void {
    this.notices.clear();
    this.running = work;
    this.editor.noteRun(work !== undefined);
    this.tell("started");
  }

  private forgetRun(): void {
    this.running = undefined;
    this.editor.noteRun(false);
  }

  private setBreakpoints(): Promise<void> | undefined {
    return this.running && this.showBreakpoints(this.engine.call("setBreakpoints", this.editor.breakpoints));
  }

  /** The gutter shows the machine's own, unless it has been changed since they were asked for. */
  async showBreakpoints(answer: Promise<Breakpoint[]>): Promise<void> {
    const before = { running: this.running, breakpoints: JSON.stringify(this.editor.breakpoints) };
    const breakpoints = await answer;
    const isUnchanged =
      this.running === before.running && JSON.stringify(this.editor.breakpoints) === before.breakpoints;
    if (this.running && isUnchanged) this.editor.showBreakpoints(breakpoints);
  }

  /** Puts other work in the editor, and leaves the machine as it is. */
  show(work: Work | Kept): void {
    this.works.open(work);
    this.running = undefined;
    this.watches = [];
    this.editor.open(work.files);
    this.describe();
    this.showFile(MAIN);
    this.tell("opened");
    this.tell("changed");
  }

  async open(work: Work | Kept): Promise<void> {
    this.show(work);
    this.machine.focus();
    await this.run();
  }

  startAfresh(): void {
    this.show(ofListing("untitled.bas", "", this.work.machine));
  }

  showFile(path: string): void {
    this.path = this.work.files.has(path) ? path : MAIN;
    this.editor.show(this.path);
    this.tell("shown");
  }

  /** Puts the cursor at a place in the work as it is now. */
  goTo({ path, span }: Place): void {
    this.showFile(path);
    this.editor.goTo(span[0]);
  }

  /** Marks a place in the work as it runs, and shows its file. Only the debugger's own stop interrupts a drawing. */
  mark(place: Place | null, isStopped: boolean): void {
    const mayLeave = isStopped || /\.(bas|asm)$/i.test(this.path);
    if (this.editor.mark(place) && place && place.path !== this.path && mayLeave) this.showFile(place.path);
  }

  /** Changes texts, in a way that can be undone. */
  edit(changes: Change[]): void {
    this.editor.apply(changes);
  }

  /** Adds and replaces files. One with no content goes. */
  putFiles(changes: Iterable<[string, Content | undefined]>): void {
    const files = new Map(this.work.files);
    for (const [path, content] of changes) {
      if (content === undefined) files.delete(path);
      else files.set(path, content);
    }
    this.works.change({ files });
    this.follow(true);
  }

  offerRoms(names: string[]): void {
    const chosen = this.rom.value;
    const options = names.map((name) => new Option(name, name, false, name === chosen));
    this.rom.replaceChildren(new Option("No ROM", ""), ...options);
    this.rom.hidden = names.length === 0;
  }

  private change(changes: Partial<Work>): void {
    this.works.change(changes);
    if (!changes.files) this.editor.reread();
    this.describe();
    this.tell("changed");
  }

  /** Brings the editor up to the work. Only this tab's own changes can be undone here. */
  private follow(isOwn = false): void {
    this.editor.follow(this.work.files, isOwn);
    this.describe();
    if (!this.work.files.has(this.path)) this.showFile(MAIN);
    this.tell("changed");
  }

  private describe(): void {
    const { name, machine } = this.work;
    if (document.activeElement !== this.name) this.name.value = name;
    this.machineChoice.value = machine;
    document.title = `${name} – zxrun`;
  }
}
