// Keeps a computer ticking, and tells the page what it shows and sounds.

import type { Bytes } from "../bytes";
import { MEMORY_FOLDER } from "./generated";
import { tell } from "./outbox";
import type { FileChange, Options, Settings, View } from "./protocol";
import { type Computer, Folder } from "./wasm/bindings";

/** Milliseconds between views, unless the phase changes. */
const VIEW_INTERVAL = 150;
/** Milliseconds between announcements, so that a moving picture does not drown a screen reader. */
const SPEECH_INTERVAL = 500;
/** A page that is closing cannot wait for an answer, so it is given the state this often, in milliseconds. */
const REMEMBERING_INTERVAL = 1000;
/** A longer gap than this, in seconds, is left as silence. */
const LONGEST_SOUND = 0.25;

export class Runner {
  readonly folder = new Folder();
  computer: Computer | undefined;
  isSeen = true;
  /** What the user has chosen, which holds for the playground's next run too. */
  private chosen: Partial<Settings> = {};
  private spokenAt = 0;
  private rememberedAt = 0;
  private sound = { rate: 0, madeUntil: 0 };
  private viewed = { phase: "", at: 0, json: "" };
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** A timer is never quicker than 4 ms, which at full speed is time lost. */
  private readonly soon = new MessageChannel();
  private isDueSoon = false;

  constructor() {
    this.soon.port1.onmessage = () => {
      this.isDueSoon = false;
      this.tick();
    };
  }

  /** `start` is given the options as JSON. If it fails, what was running goes on. */
  open(options: Options, start: (options: string) => Computer): void {
    const notes = this.computer?.keepTyping() ?? [];
    const entropy = Math.floor(Math.random() * 2 ** 32);
    const computer = start(JSON.stringify({ ...options, entropy, date: Math.floor(Date.now() / 1000) }));
    this.computer?.free();
    this.computer = computer;
    this.rememberedAt = performance.now();
    computer.adjust(JSON.stringify(this.chosen));
    tell("jump", undefined);
    this.tickSoon();
    this.showView(computer, notes);
  }

  /** Tells of a change that a tick would not notice at once. */
  refresh(): void {
    this.tellOfFiles();
    if (this.computer) this.showView(this.computer);
  }

  /** Whatever `work` has changed is on show before its answer is. */
  change<Value>(work: (computer: Computer) => Value): Value {
    if (!this.computer) throw new Error("no program is running");
    try {
      return work(this.computer);
    } finally {
      this.refresh();
    }
  }

  adjust(changes: Partial<Settings>): void {
    this.computer?.adjust(JSON.stringify(changes));
    this.chosen = { ...this.chosen, ...changes };
    this.refresh();
  }

  /** A rate of 0 ends the sound. */
  listen(rate: number): void {
    this.sound = { rate, madeUntil: performance.now() / 1000 };
  }

  tellOfFiles(canWait = false): void {
    const files: FileChange[] = [];
    const changes: FileChange[] = [];
    for (const name of this.folder.takeChanged()) {
      const bytes = this.folder.read(name) as Bytes | undefined;
      (name.startsWith(`${MEMORY_FOLDER}/`) ? changes : files).push({ name, bytes });
    }
    if (files.length > 0) tell("files", files);
    if (changes.length > 0) tell("memory", { changes, canWait });
  }

  private tickSoon(): void {
    clearTimeout(this.timer);
    if (!this.isDueSoon) this.soon.port2.postMessage(null);
    this.isDueSoon = true;
  }

  private tick(): void {
    const computer = this.computer;
    if (!computer) return;
    const due = computer.tick() + performance.now();
    this.makeSound(computer);
    const picture = this.isSeen ? computer.picture() : undefined;
    if (picture) tell("picture", picture as Bytes);
    this.speak(computer);
    const isNewPhase = computer.phase() !== this.viewed.phase;
    this.remember(computer, isNewPhase);
    if (isNewPhase || performance.now() > this.viewed.at + VIEW_INTERVAL) this.showView(computer);
    const wait = due - performance.now();
    if (wait > 0) this.timer = setTimeout(() => this.tick(), Math.ceil(wait));
    else this.tickSoon();
  }

  private speak(computer: Computer): void {
    if (performance.now() < this.spokenAt + SPEECH_INTERVAL) return;
    this.spokenAt = performance.now();
    const phrases = computer.takeSpeech();
    if (phrases.length > 0) tell("speech", phrases);
  }

  /** A new phase is kept at once, so that a page which is reloaded at a program's end does not go on from before that. */
  private remember(computer: Computer, isNewPhase: boolean): void {
    if (isNewPhase || performance.now() >= this.rememberedAt + REMEMBERING_INTERVAL) {
      this.rememberedAt = performance.now();
      computer.remember();
    }
    this.tellOfFiles(!isNewPhase);
  }

  private makeSound(computer: Computer): void {
    const { rate, madeUntil } = this.sound;
    const count = Math.floor((performance.now() / 1000 - madeUntil) * rate);
    if (count <= 0) return;
    this.sound.madeUntil += count / rate;
    tell("sound", computer.sound(rate, Math.min(count, LONGEST_SOUND * rate)) as Float32Array<ArrayBuffer>);
  }

  /** `notes` are from the computer before this one. */
  private showView(computer: Computer, notes?: string[]): void {
    const json = computer.view();
    const view = JSON.parse(json) as View;
    view.notes.unshift(...(notes ?? []));
    if (json !== this.viewed.json || notes || view.notes.length > 0) tell("view", view);
    this.viewed = { phase: computer.phase(), at: performance.now(), json };
  }
}
