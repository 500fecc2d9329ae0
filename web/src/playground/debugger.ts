// The debugger's panel: steps both ways, the slider, the variables and a line for any other command.

import type { Console } from "../console/console";
import { element, find, setText } from "../dom";
import type { Engine } from "../engine/client";
import type { Inspection, Span, View } from "../engine/protocol";
import type { Editor } from "./editor";

/** Each button's id, and its commands by source and in machine code that has none. */
const MOVES = [
  ["reverse-continue", "reverse-continue", "reverse-continue"],
  ["back", "back", "undoi"],
  ["step", "step", "stepi"],
  ["next", "next", "next"],
  ["finish", "finish", "finish"],
] as const;

export class Debugger {
  private readonly pause = find("pause", HTMLButtonElement);
  private readonly slider = find("history", HTMLInputElement);
  private readonly reason = find("reason", HTMLElement);
  private readonly answer = find("answer", HTMLElement);
  private view: View | undefined;
  /** The statement that a click on the picture has found, while the program runs on. */
  private author: Span | null = null;
  private isSeeking = false;
  private listed = "";

  constructor(
    private readonly engine: Engine,
    private readonly editor: Editor,
    private readonly machine: Console,
  ) {
    engine.on("view", (view) => this.show(view));
    this.pause.addEventListener("click", () => void this.pauseOrGoOn());
    for (const [id, bySource, inCode] of MOVES) {
      find(id, HTMLButtonElement).addEventListener("click", () => {
        const { code = [], hasSource } = this.view?.inspection ?? {};
        void engine.call("command", code.length > 0 && !hasSource ? inCode : bySource);
      });
    }
    this.slider.addEventListener("input", () => void this.seek());
    machine.screen.element.addEventListener("click", (event) => void this.findAuthor(machine.screen.cellAt(event)));
    find("commands", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      void this.obey(find("command", HTMLInputElement));
    });
  }

  /** Forgets what was said of the last run. */
  clear(): void {
    this.author = null;
    for (const said of [this.reason, this.answer]) setText(said, "");
  }

  private async pauseOrGoOn(): Promise<void> {
    if (this.view?.mode !== "stopped") return this.engine.call("pause");
    await this.engine.call("command", "leave");
    this.machine.focus();
  }

  private async obey(field: HTMLInputElement): Promise<void> {
    const lines = await this.engine.call("command", field.value).catch((error: Error) => [error.message]);
    setText(this.answer, lines.join("\n"));
    field.select();
  }

  /** One journey at a time, and then one to wherever the slider has gone meanwhile. */
  private async seek(): Promise<void> {
    if (this.isSeeking) return;
    this.isSeeking = true;
    try {
      for (let goal = -1; goal !== this.slider.valueAsNumber;)
        await this.engine.call("seek", (goal = this.slider.valueAsNumber) / Number(this.slider.max));
    } finally {
      this.isSeeking = false;
    }
  }

  private async findAuthor(cell: [number, number] | undefined): Promise<void> {
    // The click may only be for the focus, and a game in machine code should not wait for a search.
    if (this.view?.mode === "running" && this.view.inspection?.code.length) return;
    this.author = cell ? await this.engine.call("author", ...cell) : null;
    this.editor.mark(this.author ?? this.view?.inspection?.place ?? null);
  }

  private show(view: View): void {
    const { mode, steps, seconds, reason, inspection } = view;
    const hasMoved = mode !== this.view?.mode || (mode === "stopped" && steps !== this.view.steps);
    if (hasMoved) this.author = null;
    if (reason !== null || (hasMoved && mode !== "stopped")) setText(this.reason, reason ?? "");
    this.view = view;
    setText(this.pause, mode === "stopped" ? "Continue" : "Pause");
    const moment = `Step ${steps.toLocaleString("en")}, ${seconds.toFixed(1)} s`;
    setText(find("moment", HTMLElement), moment);
    if (!inspection) return;
    // A short history has fewer steps than the slider has, and its keys must be able to get from one to the next.
    if (!this.isSeeking && (mode !== "stopped" || document.activeElement !== this.slider))
      this.slider.valueAsNumber = inspection.progress * Number(this.slider.max);
    if (mode === "stopped") this.slider.ariaValueText = moment;
    this.editor.mark(this.author ?? inspection.place);
    this.list(inspection, mode === "stopped");
  }

  private list({ variables, stack, code }: Inspection, isStopped: boolean): void {
    setText(find("stack", HTMLElement), isStopped ? [...stack, ...code].join("\n") : "");
    if (JSON.stringify(variables) === this.listed) return;
    this.listed = JSON.stringify(variables);
    const rows = variables.map(([name, value]) =>
      element("div", {}, element("dt", {}, name), element("dd", {}, value)),
    );
    find("variables", HTMLElement).replaceChildren(...rows);
  }
}
