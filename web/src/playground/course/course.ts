// The course's panel. Each lesson is a piece of work of its own, and is watched as it runs.

import { button, element, find, setText } from "../../dom";
import type { Engine } from "../../engine/client";
import type { Content, View, Work } from "../../engine/protocol";
import type { Kept } from "../keeping/works";
import { prose } from "../prose";
import { MAIN, textOf } from "../work";
import type { Workbench } from "../workbench";
import { type Lesson, LESSONS, SPRITE, SPRITE_FILE } from "./lessons";

/** The titles of the lessons that have been done. */
const DONE = "zxrun lessons done";
const DRAWING_LESSON = LESSONS.findIndex(({ hasSprite }) => hasSprite);

function pixelsIn(work: Work | undefined): number {
  const sprite = work?.files.get(SPRITE_FILE);
  const rows = typeof sprite === "object" ? [...sprite.subarray(0, 8)] : [];
  return rows.reduce((count, row) => count + row.toString(2).replaceAll("0", "").length, 0);
}

function startOf({ title, start, hasSprite }: Lesson, index: number): Kept {
  const files = new Map<string, Content>([[MAIN, start]]);
  if (hasSprite) files.set(SPRITE_FILE, index === DRAWING_LESSON ? new Uint8Array(8) : Uint8Array.from(SPRITE));
  return { name: `Lesson ${index + 1}, ${title}`, machine: "spectrum", files, id: `lesson ${title}`, changed: 0 };
}

function readDone(): Set<string> {
  try {
    return new Set(JSON.parse(localStorage.getItem(DONE) ?? "[]") as string[]);
  } catch {
    return new Set();
  }
}

export class Course {
  readonly starts = LESSONS.map(startOf);
  private readonly panel = find("course", HTMLElement);
  private readonly choice = find("lesson", HTMLSelectElement);
  private readonly verdict = find("verdict", HTMLElement);
  private readonly done = readDone();
  private index = -1;
  private hasSteppedBack = false;
  private view: View | undefined;

  constructor(
    engine: Engine,
    private readonly bench: Workbench,
  ) {
    engine.on("view", (view) => this.watch(view));
    bench.on("opened", () => this.follow());
    bench.on("started", () => (this.view = undefined));
    bench.on("changed", () => this.judge());
    this.choice.addEventListener("change", () => void this.open(this.choice.selectedIndex));
    find("next-lesson", HTMLElement).addEventListener("click", () => void this.open(this.index + 1));
    const solve = button("Show me", () => this.solve(), {
      title: "Puts an answer in the editor. Undo takes it out again",
    });
    this.choice.after(
      solve,
      button("Start again", () => this.put(LESSONS[this.index]?.start)),
    );
  }

  /** It opens at the first lesson that has not been done. */
  async toggle(): Promise<void> {
    if (!this.panel.hidden) return this.setOpen(false);
    await this.open(
      this.index >= 0
        ? this.index
        : Math.max(
            0,
            LESSONS.findIndex(({ title }) => !this.done.has(title)),
          ),
    );
  }

  private setOpen(isOpen: boolean): void {
    this.panel.hidden = !isOpen;
    find("learn", HTMLElement).ariaExpanded = String(isOpen);
  }

  private async open(index: number): Promise<void> {
    const start = this.starts[index];
    if (!start) return;
    const { works } = this.bench;
    const drawn = await works.find(this.starts[DRAWING_LESSON]?.id ?? "");
    const sprite =
      index > DRAWING_LESSON && start.files.has(SPRITE_FILE) && pixelsIn(drawn) > 0 && drawn?.files.get(SPRITE_FILE);
    const fresh = sprite ? { ...start, files: new Map(start.files).set(SPRITE_FILE, sprite) } : start;
    this.bench.show((await works.find(start.id)) ?? fresh);
    this.bench.editor.goTo(textOf(this.bench.work).length);
    await this.bench.run();
  }

  /** The panel goes with the work, however that was opened. */
  private follow(): void {
    this.index = this.starts.findIndex(({ id }) => id === this.bench.work.id);
    this.hasSteppedBack = false;
    this.view = undefined;
    const lesson = LESSONS[this.index];
    this.setOpen(lesson !== undefined);
    if (!lesson) return;
    const paragraphs = lesson.paragraphs.map((text) => element("p", {}, ...prose(text)));
    find("teaching", HTMLElement).replaceChildren(...paragraphs);
    this.showProgress();
  }

  private put(text: string | undefined): void {
    this.bench.showFile(MAIN);
    if (text !== undefined) this.bench.putFiles([[MAIN, text]]);
  }

  private async solve(): Promise<void> {
    if (this.index !== DRAWING_LESSON) return this.put(LESSONS[this.index]?.solution);
    const isBlank = pixelsIn(this.bench.work) === 0;
    if (isBlank) this.bench.putFiles([[SPRITE_FILE, Uint8Array.from(SPRITE)]]);
    else this.bench.showFile(SPRITE_FILE);
    await this.bench.run();
  }

  private watch(view: View): void {
    this.hasSteppedBack ||= view.mode === "stopped" && view.steps < (this.view?.steps ?? 0);
    this.view = view;
    this.judge();
  }

  private judge(): void {
    const lesson = LESSONS[this.index];
    const { running, work } = this.bench;
    const inspection = this.view?.inspection;
    if (!lesson || !running || !this.view || !inspection || this.done.has(lesson.title)) return;
    const isDone = lesson.isDone({
      code: textOf(running).toUpperCase().replaceAll(" ", ""),
      screen: this.view.screen,
      variables: new Map(inspection.variables),
      hasEnded: this.view.mode === "prompt" && !this.view.isAtFault,
      hasSounded: inspection.hasSounded,
      hasSteppedBack: this.hasSteppedBack,
      pixels: pixelsIn(work),
    });
    if (!isDone) return;
    this.done.add(lesson.title);
    this.showProgress();
    try {
      localStorage.setItem(DONE, JSON.stringify([...readDone(), lesson.title]));
    } catch {
      // The tick is then gone at the next visit, and the lesson can be done again.
    }
  }

  private showProgress(): void {
    const label = ({ title }: Lesson, index: number): string =>
      `${this.done.has(title) ? "✓ " : ""}${index + 1} of ${LESSONS.length}: ${title}`;
    this.choice.replaceChildren(...LESSONS.map((lesson, index) => new Option(label(lesson, index))));
    this.choice.selectedIndex = this.index;
    const lesson = LESSONS[this.index];
    const isDone = lesson !== undefined && this.done.has(lesson.title);
    const next = find("next-lesson", HTMLButtonElement);
    next.hidden = this.index + 1 === LESSONS.length;
    next.classList.toggle("main", isDone);
    setText(next, isDone ? "Next" : "Skip");
    this.verdict.replaceChildren(...(isDone ? [element("b", {}, "Done. "), ...prose(lesson.praise)] : []));
    if (isDone) this.verdict.parentElement?.scrollTo({ top: this.verdict.offsetTop });
  }
}
