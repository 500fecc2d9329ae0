// The buttons under the editor that move a run both ways, its slider, and why it has stopped.

import type { Console } from "../../console/console";
import { button, element, find, setText } from "../../dom";
import type { Engine } from "../../engine/client";
import type { Failure, Place, View } from "../../engine/protocol";
import { coalesced } from "../coalesce";
import type { Workbench } from "../workbench";

/** Each button's id, and its commands by source and in machine code that has none. */
const MOVES = {
  "reverse-continue": ["reverse-continue", "reverse-continue"],
  back: ["back", "undoi"],
  step: ["step", "stepi"],
  next: ["next", "next"],
  finish: ["finish", "finish"],
} as const;
type Move = keyof typeof MOVES;

/** On the slider, each of these moves by one step, however long the history is. */
const SLIDER_KEYS: Record<string, Move> = { ArrowLeft: "back", ArrowDown: "back", ArrowRight: "step", ArrowUp: "step" };

export class Steps {
  private readonly pause = find("pause", HTMLButtonElement);
  private readonly slider = find("history", HTMLInputElement);
  private readonly reason = find("reason", HTMLElement);
  private view: View | undefined;
  /** The statement that a click on the picture has found, while the program runs on. */
  private author: Place | null = null;
  private isSeeking = false;
  private failure = "";
  /** The button that has lent the keys to an INPUT. */
  private lender: HTMLElement | undefined;

  /** `onStop` is told when the debugger has something to show. */
  constructor(
    private readonly engine: Engine,
    private readonly bench: Workbench,
    private readonly machine: Console,
    private readonly onStop: () => void,
  ) {
    engine.on("view", (view) => this.show(view));
    bench.on("started", () => this.clear());
    bench.on("opened", () => this.clear());
    this.pause.addEventListener("click", () => void this.pauseOrGoOn());
    for (const id of Object.keys(MOVES))
      find(id, HTMLButtonElement).addEventListener("click", () => this.move(id as Move));
    const seek = coalesced(() => this.seek());
    this.slider.addEventListener("input", () => void seek());
    this.slider.addEventListener("keydown", (event) => {
      const move = SLIDER_KEYS[event.key];
      if (!move) return;
      event.preventDefault();
      this.move(move);
    });
    machine.screen.element.addEventListener("click", (event) => void this.findAuthor(machine.screen.cellAt(event)));
  }

  private clear(): void {
    this.author = null;
    this.lender = undefined;
    setText(this.reason, "");
    this.showFailure(null);
  }

  private move(move: Move): void {
    const { code = [], hasSource } = this.view?.inspection ?? {};
    this.lender = find(move, HTMLElement);
    const command = MOVES[move][code.length > 0 && !hasSource ? 1 : 0];
    this.engine.call("command", command).catch((error: Error) => setText(this.reason, error.message));
  }

  private async pauseOrGoOn(): Promise<void> {
    if (this.view?.mode !== "stopped") return this.engine.call("pause");
    this.lender = undefined;
    await this.engine.call("command", "leave");
    this.machine.focus();
  }

  private async seek(): Promise<void> {
    this.isSeeking = true;
    await this.engine
      .call("seek", this.slider.valueAsNumber / Number(this.slider.max))
      .finally(() => (this.isSeeking = false));
  }

  private async findAuthor(cell: [number, number] | undefined): Promise<void> {
    // The click may only be for the focus, and a game in machine code should not wait for a search.
    if (this.view?.mode === "running" && this.view.inspection?.code.length) return;
    this.author = cell ? await this.engine.call("author", ...cell) : null;
    this.bench.mark(this.author ?? this.view?.inspection?.place ?? null, this.view?.mode === "stopped");
  }

  private show(view: View): void {
    const { mode, steps, seconds, reason, inspection } = view;
    const hasMoved = mode !== this.view?.mode || (mode === "stopped" && seconds !== this.view.seconds);
    const hasStopped = mode === "stopped" && this.view?.mode !== "stopped";
    this.view = view;
    if (hasMoved) this.author = null;
    if (reason !== null || hasMoved) setText(this.reason, reason ?? "");
    setText(this.pause, mode === "stopped" ? "Continue" : "Pause");
    const moment = `Step ${steps.toLocaleString("en")}, ${seconds.toFixed(1)} s`;
    setText(find("moment", HTMLElement), moment);
    if (!inspection) return;
    if (hasStopped) this.onStop();
    if (!this.isSeeking) this.slider.valueAsNumber = inspection.progress * Number(this.slider.max);
    if (mode === "stopped") this.slider.ariaValueText = moment;
    this.showFailure(this.bench.running ? inspection.failure : null);
    this.bench.mark(this.author ?? inspection.place, mode === "stopped");
    this.passKeys(inspection.wantsAnswer, hasStopped);
  }

  /** A step onto an INPUT gives the keys to the computer, until that has its answer. */
  private passKeys(wantsAnswer: boolean, hasStopped: boolean): void {
    if (wantsAnswer && this.lender && document.activeElement?.closest("#steps")) this.machine.focus();
    if (hasStopped && document.activeElement === this.machine.screen.element)
      this.lender?.focus({ preventScroll: true });
  }

  private showFailure(failure: Failure | null): void {
    if (JSON.stringify(failure) === this.failure) return;
    this.failure = JSON.stringify(failure);
    const row = ({ place, report, cause }: Failure): HTMLElement => {
      const stepBack = (): void => {
        this.onStop();
        this.move("back");
        this.lender?.focus();
      };
      return element(
        "div",
        { class: "problem error" },
        element("span", { class: "words" }, `${place} has stopped with ${report}: ${cause}`),
        button("Step back from it", stepBack, { class: "link" }),
        button("This report in the reference", () => this.bench.language.lookUp(report), { class: "link" }),
      );
    };
    find("failure", HTMLElement).replaceChildren(failure ? row(failure) : "");
  }
}
