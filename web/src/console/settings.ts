// The controls that are in force and the player's own choice of them, the picture's look, and the replay.

import { button, choice, download, element, setText } from "../dom";
import type { Engine } from "../engine/client";
import type { Controls, View } from "../engine/protocol";
import { Dialog } from "./dialog";
import { NAMES } from "./steering";

const AS_FOUND = "auto";
/** Each as the engine writes a joystick: what up, down, left, right and fire press. */
const SETS: [string, string][] = [
  [NAMES.map(() => AS_FOUND).join(" "), "As found"],
  ["up down left right fire", "Joystick"],
  ["q a o p space", "Q A O P"],
  ["7 6 5 8 0", "5 6 7 8 0"],
  ["9 8 6 7 0", "6 7 8 9 0"],
];
const KEYS: [string, string][] = [
  [AS_FOUND, "As found"],
  ["up", "Joystick up"],
  ["down", "Joystick down"],
  ["left", "Joystick left"],
  ["right", "Joystick right"],
  ["fire", "Joystick fire"],
  ["space", "SPACE"],
  ["enter", "ENTER"],
  ["caps", "CAPS SHIFT"],
  ["symbol", "SYMBOL SHIFT"],
  ...[..."abcdefghijklmnopqrstuvwxyz0123456789."].map((key): [string, string] => [key, key.toUpperCase()]),
];
const SOURCES: Record<Controls["source"], string> = {
  player: "You have chosen these.",
  author: "The program's author has chosen these.",
  found: "zxrun has found that the program reads these.",
  usual: "Nothing is known of the program's keys yet, so these are the usual ones.",
};

export class Settings {
  readonly dialog: Dialog;
  private readonly source = element("p");
  private readonly sets = choice("What the arrows, SPACE and a gamepad press", [...SETS, ["", "Your own"]]);
  private readonly keys = NAMES.map((name) => choice(`The key for ${name}`, KEYS));
  private readonly television = element("input", { type: "checkbox" });

  /** `actions` are the page's own buttons. */
  constructor(engine: Engine, actions: HTMLElement[]) {
    const downloadReplay = async (): Promise<void> => {
      const { name, bytes } = await engine.call("replay");
      download(name, bytes);
    };
    const replay = button("Download a replay", () => this.dialog.attempt(downloadReplay()));
    const rows = this.keys.map((key, number) => element("label", {}, NAMES[number] ?? "", key));
    const content = [
      element("h3", {}, "What the arrows, SPACE, the pad and a gamepad press"),
      this.source,
      element("div", { class: "choices" }, element("label", {}, "All five", this.sets), ...rows),
      element("h3", {}, "The picture"),
      element("label", { class: "tick" }, this.television, "Television look, with scan lines and soft colour"),
    ];
    this.dialog = new Dialog(engine, "Settings", content, [...actions, replay]);
    this.sets.lastElementChild?.setAttribute("disabled", "");
    this.sets.addEventListener("change", () => void engine.call("adjust", { joystick: this.sets.value }));
    const chooseKeys = (): void =>
      void engine.call("adjust", { joystick: this.keys.map(({ value }) => value).join(" ") });
    for (const key of this.keys) key.addEventListener("change", chooseKeys);
    this.television.addEventListener(
      "change",
      () => void engine.call("adjust", { hasTelevisionLook: this.television.checked }),
    );
    engine.on("view", (view) => this.show(view));
  }

  private show({ controls, settings }: View): void {
    const words = settings.joystick.split(" ");
    setText(this.source, SOURCES[controls.source]);
    this.sets.value = SETS.some(([set]) => set === settings.joystick) ? settings.joystick : "";
    for (const [number, key] of this.keys.entries()) {
      key.value = words[number] ?? AS_FOUND;
      const found = key.value === AS_FOUND ? `: ${controls.five[number] ?? "nothing"}` : "";
      if (key.firstChild) setText(key.firstChild, `As found${found}`);
    }
    this.television.checked = settings.hasTelevisionLook;
  }
}
