// The computer on a page: its screen, sound and keys, and the controls under them.

import { button, choice, element, setText, toggle } from "../dom";
import type { Engine } from "../engine/client";
import type { View } from "../engine/protocol";
import { takeGamepads } from "./gamepad";
import { Keyboard } from "./keyboard";
import { takeKeys } from "./keys";
import type { Notices } from "./notices";
import { Printer } from "./printer";
import { Screen } from "./screen";
import { Speaker } from "./speaker";

const SPEEDS = ["0.5", "1", "2", "4", "10", "max"];
/** What up, down, left, right and fire press. */
const STEERINGS: [string, string][] = [
  ["", "Joystick"],
  ["qaop ", "Q A O P"],
  ["76580", "5 6 7 8 0"],
  ["98670", "6 7 8 9 0"],
];

function speedOption(speed: string): [string, string] {
  return [speed, speed === "max" ? "Full speed" : `Speed ${speed}×`];
}

export class Console {
  readonly element = element("div", { class: "console" });
  readonly controls = element("div", { class: "controls" });
  readonly screen: Screen;
  private readonly status = element("p", { class: "status", role: "status" });
  private readonly speed = choice("Speed", SPEEDS.map(speedOption));
  private readonly steering = choice("What the arrows, SPACE and a gamepad press", STEERINGS);
  private chosenSpeed: string | undefined;

  static async create(engine: Engine, notices: Notices): Promise<Console> {
    return new Console(engine, notices, await engine.call("palette"));
  }

  private constructor(
    private readonly engine: Engine,
    notices: Notices,
    palette: Uint8Array,
  ) {
    const [screen, keyboard, speaker, printer] = [
      (this.screen = new Screen(engine, palette)),
      new Keyboard(engine),
      new Speaker(engine),
      new Printer(engine),
    ];
    takeKeys(screen.element, engine);
    takeGamepads(engine);
    this.controls.append(
      this.status,
      printer.button,
      this.speed,
      this.steering,
      toggle("Keys", matchMedia("(pointer: coarse)").matches, (isOn) => (keyboard.element.hidden = !isOn)),
      toggle("Sound", true, (isOn) => speaker.setMuted(!isOn)),
      document.fullscreenEnabled ? button("Full screen", () => this.toggleFullScreen()) : "",
    );
    this.element.append(screen.element, screen.text, screen.announcer, keyboard.element, this.controls, printer.dialog);
    this.speed.addEventListener("change", () => this.adjust(this.speed.value));
    this.steering.addEventListener("change", () => this.adjust(this.chosenSpeed));
    this.returnFocusAfterClicks();
    engine.on("view", (view) => {
      view.notes.forEach((note) => notices.say(note));
      this.show(view);
    });
    engine.on("crash", (why) => notices.say(`zxrun has failed, and the page must be reloaded: ${why}`, true));
  }

  focus(): void {
    this.screen.element.focus({ preventScroll: true });
  }

  /** The next key is then meant for the program. Someone who came by Tab goes on by Tab. */
  private returnFocusAfterClicks(): void {
    let isPointing = false;
    this.controls.addEventListener("pointerdown", () => (isPointing = true));
    this.controls.addEventListener("keydown", () => (isPointing = false));
    this.controls.addEventListener("change", () => isPointing && this.focus());
    this.controls.addEventListener(
      "click",
      ({ target }) => isPointing && target instanceof HTMLButtonElement && this.focus(),
    );
  }

  private adjust(speed: string | undefined): void {
    this.chosenSpeed = speed;
    void this.engine.call("adjust", { speed, steering: this.steering.value });
  }

  private async toggleFullScreen(): Promise<void> {
    await (document.fullscreenElement ? document.exitFullscreen() : this.element.requestFullscreen());
    this.focus();
  }

  private show({ state, hardware, isAtFault, speed }: View): void {
    setText(this.status, state ?? hardware);
    this.status.classList.toggle("error", isAtFault);
    if (this.chosenSpeed !== undefined || this.speed.value === speed) return;
    if (![...this.speed.options].some((option) => option.value === speed))
      this.speed.add(new Option(speedOption(speed)[1], speed));
    this.speed.value = speed;
  }
}
