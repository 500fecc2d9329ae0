// The line under the picture: how the program stands, the ways on from there, and the controls in force.

import { button, element, setText } from "../dom";
import type { Engine } from "../engine/client";
import type { Controls, View } from "../engine/protocol";
import { FIRE } from "./steering";

/** Milliseconds for which a word on a file stays, and for which the offer to undo a restart does. */
const [MARK_LIFETIME, UNDO_LIFETIME] = [4000, 20_000];
const HOSTS_KEYS = ["↑", "↓", "←", "→", "Space"];
const JOYSTICK = ["↑", "↓", "←", "→", "FIRE"];

/** Each of the host's keys that works a control, with the program's own key if that is another. */
function legend({ five, source }: Controls): HTMLElement[] {
  if (source === "usual") return [];
  return five.flatMap((label, number) => {
    if (label === null) return [];
    const isOwn = label === JOYSTICK[number] || (number === FIRE && label === "SPACE");
    return element("span", {}, element("kbd", {}, HOSTS_KEYS[number] ?? ""), isOwn ? "" : label);
  });
}

export class Status {
  readonly element = element("div", { class: "standing" });
  private readonly state = element("p", { class: "status", role: "status" });
  private readonly legend = element("p", { class: "legend", title: "What the arrows and Space press" });
  private readonly continuing: HTMLElement;
  private readonly restarting = button("Restart", () => this.restart(), { hidden: "" });
  private readonly undoing = button("Undo restart", () => this.engine.call("undoRestart"), { hidden: "" });
  private view: View | undefined;
  private mark: string | undefined;
  private readonly timers: { mark?: ReturnType<typeof setTimeout>; undo?: ReturnType<typeof setTimeout> } = {};

  /** The playground has its own Run, and so offers no Restart. */
  constructor(
    private readonly engine: Engine,
    private readonly canRestart: boolean,
  ) {
    this.continuing = button("Continue", () => engine.call("goOn"), {
      class: "main",
      hidden: "",
      "aria-label": "Continue the program",
    });
    this.element.append(this.state, this.continuing, this.restarting, this.undoing, this.legend);
    engine.on("jump", () => (this.undoing.hidden = true));
    engine.on("view", (view) => {
      if (JSON.stringify(view.controls) !== JSON.stringify(this.view?.controls))
        this.legend.replaceChildren(...legend(view.controls));
      this.view = view;
      this.say(view.marks.at(-1));
      this.show();
    });
  }

  async restart(): Promise<void> {
    this.undoing.hidden = !(await this.engine.call("restart"));
    clearTimeout(this.timers.undo);
    this.timers.undo = setTimeout(() => (this.undoing.hidden = true), UNDO_LIFETIME);
  }

  private say(mark: string | undefined): void {
    if (mark === undefined) return;
    this.mark = mark;
    clearTimeout(this.timers.mark);
    this.timers.mark = setTimeout(() => {
      this.mark = undefined;
      this.show();
    }, MARK_LIFETIME);
  }

  private show(): void {
    if (!this.view) return;
    const { state, hardware, isAtFault, isPaused, isInterrupted, mode } = this.view;
    const words = [state, this.mark].filter(Boolean);
    setText(this.state, words.join(" · ") || hardware);
    this.state.classList.toggle("error", isAtFault);
    this.continuing.hidden = !isInterrupted;
    this.restarting.hidden = !this.canRestart || !(isPaused || mode === "prompt");
    this.legend.hidden = mode !== "running" || this.view.wantsTyping;
  }
}
