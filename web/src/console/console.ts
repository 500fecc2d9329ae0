// The computer on a page: its screen, sound and keys, and the controls under them.

import { button, element } from "../dom";
import type { Engine } from "../engine/client";
import type { Dialog } from "./dialog";
import { keepFocus } from "./focus";
import { takeGamepads } from "./gamepad";
import { iconButton } from "./icons";
import { States } from "./keeping/states";
import { takeKeys } from "./keys";
import type { Notices } from "./notices";
import { Printer } from "./printer";
import { Screen } from "./screen";
import { Settings } from "./settings";
import { Speaker } from "./speaker";
import { Status } from "./status";
import { fullScreenButton, pauseButton, rewindButton, soundButton, speedChoice } from "./toolbar";
import { Deck } from "./touch/deck";

export class Console {
  readonly element = element("div", { class: "console" });
  readonly screen: Screen;
  readonly states: States;
  private readonly status: Status;

  /** One that `isAlone` on its page takes every key there, and can restart its program. */
  static async create(engine: Engine, notices: Notices, isAlone = false): Promise<Console> {
    return new Console(engine, notices, isAlone, await engine.call("palette"));
  }

  private constructor(engine: Engine, notices: Notices, isAlone: boolean, palette: Uint8Array) {
    const screen = (this.screen = new Screen(engine, palette));
    const states = (this.states = new States(engine, notices, screen.colours));
    const status = (this.status = new Status(engine, isAlone));
    const printer = new Printer(engine);
    const deck = new Deck(engine, screen.element);
    const restart = button("Restart", () => this.restart(settings.dialog));
    const settings: Settings = new Settings(engine, isAlone ? [restart] : []);
    const resume = iconButton("play", "Go on", () => engine.call("setPaused", false));
    resume.classList.add("resume");
    resume.hidden = true;
    new Speaker(engine);
    takeKeys(screen.element, engine, keepFocus(isAlone ? document.body : this.element, screen.element));
    takeGamepads(engine);

    status.element.append(printer.button);
    const tools = element(
      "div",
      { class: "tools" },
      pauseButton(engine),
      rewindButton(engine),
      states.button,
      speedChoice(engine),
      deck.button,
      soundButton(engine),
      fullScreenButton(this.element),
      iconButton("settings", "Settings", () => settings.dialog.open()),
    );
    this.element.append(
      element("div", { class: "stage" }, screen.element, resume, screen.text, screen.announcer),
      element("div", { class: "controls" }, status.element, tools),
      deck.element,
      ...[printer, states, settings].map(({ dialog }) => dialog.element),
    );
    engine.on("view", ({ notes, isPaused }) => {
      notes.forEach((note) => notices.say(note));
      resume.hidden = !isPaused;
    });
    engine.on("crash", (why) => notices.say(`zxrun has failed, and the page must be reloaded: ${why}`, true));
  }

  /** As a button in `dialog` has asked. */
  restart(dialog: Dialog): Promise<void> {
    dialog.closeAndPlay();
    return this.status.restart();
  }

  focus(): void {
    this.screen.element.focus({ preventScroll: true });
  }
}
