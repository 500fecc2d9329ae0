// The machine's own keyboard, for fingers and the mouse.

import { element } from "../dom";
import type { Engine } from "../engine/client";
import type { Keycap } from "../engine/protocol";

const SHIFTS = ["CapsShift", "SymbolShift"];
const LEGENDS = ["control", "extended", "name", "shifted", "keyword", "extendedShifted"] as const;
/** Any longer is squeezed on a phone. */
const LONGEST_LEGEND = 5;
/** Each key, its legend and its spoken name. */
const STEERING = [
  ["Escape", "BREAK", "Break"],
  ["ArrowLeft", "←", "Left"],
  ["ArrowDown", "↓", "Down"],
  ["ArrowUp", "↑", "Up"],
  ["ArrowRight", "→", "Right"],
  [" ", "FIRE", "Fire"],
  ["Backspace", "DELETE", "Delete"],
] as const;

export class Keyboard {
  readonly element = element("div", { class: "keyboard", role: "group", "aria-label": "The computer's keyboard" });
  private family = "";
  /** A shift stays down for the next key. */
  private readonly latched = new Map<string, HTMLElement>();

  constructor(private readonly engine: Engine) {
    engine.on("view", ({ family }) => {
      if (family !== this.family) void engine.call("keycaps", (this.family = family)).then((caps) => this.draw(caps));
    });
    this.element.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  private draw(caps: Keycap[]): void {
    const keys = caps.map((cap) => {
      // A key goes by its name alone. Its other legends are drawn by the style sheet, and are its description.
      const legends = LEGENDS.map((legend) => {
        const kind = cap[legend].length > LONGEST_LEGEND ? `${legend} long` : legend;
        return element("span", { class: kind, "data-legend": cap[legend] });
      });
      const key = this.key(cap.key, cap.name, cap.name.length > 1 ? "key named" : "key", legends);
      key.ariaDescription = LEGENDS.flatMap((legend) => (legend === "name" ? [] : cap[legend] || [])).join(", ");
      return key;
    });
    const steering = STEERING.map(([key, legend, name]) => this.key(key, name, "key", [legend]));
    this.latched.clear();
    this.element.replaceChildren(
      element("div", { class: "caps" }, ...keys),
      element("div", { class: "steering" }, ...steering),
    );
  }

  private key(key: string, label: string, kind: string, legends: (Node | string)[]): HTMLElement {
    const made = element("button", { type: "button", class: kind, tabindex: "-1", "aria-label": label }, ...legends);
    made.addEventListener("pointerdown", (event) => {
      // The screen keeps the focus.
      event.preventDefault();
      made.setPointerCapture(event.pointerId);
      this.press(key, made);
    });
    made.addEventListener("lostpointercapture", () => this.release(key, made));
    made.addEventListener("click", ({ detail }) => {
      // A screen reader clicks with no pointer.
      if (detail > 0) return;
      this.press(key, made);
      this.release(key, made);
    });
    return made;
  }

  private press(key: string, cap: HTMLElement): void {
    if (this.latched.has(key)) return this.unlatch();
    if (SHIFTS.includes(key)) this.latched.set(key, cap);
    cap.classList.add("down");
    void this.engine.call("key", SHIFTS.includes(key) ? "press" : "click", key);
  }

  /** Both shifts together are a keystroke of their own, for extended mode. */
  private release(key: string, cap: HTMLElement): void {
    if (!SHIFTS.includes(key)) {
      cap.classList.remove("down");
      void this.engine.call("key", "release", key);
    }
    if (!SHIFTS.includes(key) || this.latched.size === SHIFTS.length) this.unlatch();
  }

  private unlatch(): void {
    for (const [key, cap] of this.latched) {
      cap.classList.remove("down");
      void this.engine.call("key", "release", key);
    }
    this.latched.clear();
  }
}
