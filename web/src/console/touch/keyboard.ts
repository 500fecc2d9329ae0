// The machine's own keyboard, for fingers and the mouse.

import { element } from "../../dom";
import type { Engine } from "../../engine/client";
import type { Keycap, View } from "../../engine/protocol";
import { buttonUnder, takeFingers } from "./fingers";

const SHIFTS = ["CapsShift", "SymbolShift"];
const LEGENDS = ["extended", "shifted", "keyword", "control", "extendedShifted"] as const;
type Legend = (typeof LEGENDS)[number];
/** What stands for a key's name where that does not fit. */
const SHORT_NAMES: Record<string, string> = { CapsShift: "⇧", SymbolShift: "sym", Enter: "↵", " ": "␣" };
/** A longer word may be broken in half on a narrow key. */
const LONGEST_UNBROKEN = 4;
/** Each key, its legend and its spoken name. */
const EDITING = [
  ["Escape", "BREAK", "Break"],
  ["ArrowLeft", "←", "Cursor left"],
  ["ArrowDown", "↓", "Cursor down"],
  ["ArrowUp", "↑", "Cursor up"],
  ["ArrowRight", "→", "Cursor right"],
  ["Backspace", "DELETE", "Delete"],
] as const;

function breakable(legend: string): string {
  if (legend.length <= LONGEST_UNBROKEN || legend.includes(" ")) return legend;
  const half = Math.ceil(legend.length / 2);
  return `${legend.slice(0, half)}\u200b${legend.slice(half)}`;
}

/** A key goes by its name alone. Its legends are drawn by the style sheet. */
function key(name: string, label: string, ...legends: HTMLElement[]): HTMLButtonElement {
  return element("button", { type: "button", class: "key", "data-key": name, "aria-label": label }, ...legends);
}

function keyOf(cap: Keycap): HTMLButtonElement {
  const present = LEGENDS.filter((legend) => cap[legend]);
  const made = key(
    cap.key,
    cap.name,
    element("span", { class: "name", "data-legend": cap.name, "data-short": SHORT_NAMES[cap.key] ?? cap.name }),
    ...present.map((legend) =>
      element("span", {
        class: cap[legend].length > 1 ? legend : `${legend} sign`,
        "data-legend": breakable(cap[legend]),
      }),
    ),
  );
  made.classList.toggle("named", cap.name.length > 1);
  made.ariaDescription = present.map((legend) => cap[legend]).join(", ");
  return made;
}

export class Keyboard {
  private readonly caps = element("div", { class: "caps" });
  private readonly editing = EDITING.map(([name, legend, label]) =>
    key(name, label, element("span", { "data-legend": legend })),
  );
  readonly element = element(
    "div",
    { class: "keyboard", role: "group", "aria-label": "The computer's keyboard" },
    this.caps,
    element("div", { class: "editing" }, ...this.editing),
  );
  private view: View | undefined;
  /** A shift stays down for the next key. */
  private readonly latched = new Map<string, HTMLElement>();

  constructor(private readonly engine: Engine) {
    engine.on("view", (view) => this.show(view));
    engine.on("jump", () => this.unlatch());
    takeFingers(
      this.element,
      (event, start) => this.reach(event, start),
      (cap, isDown) => (isDown ? this.press(cap) : this.release(cap)),
    );
  }

  /** In a game a finger may slide from key to key. One that is typing keeps its key, however it slips. */
  private reach(event: PointerEvent, start: Element): HTMLElement[] {
    const first = start.closest("button");
    const isShift = (cap: HTMLElement): boolean => SHIFTS.includes(cap.dataset.key ?? "");
    if (this.view?.wantsTyping || (first && isShift(first))) return first && !first.disabled ? [first] : [];
    return buttonUnder(event, this.element).filter((cap) => !isShift(cap));
  }

  private show(view: View): void {
    if (view.family !== this.view?.family) {
      this.unlatch();
      void this.engine.call("keycaps", view.family).then((caps) => this.caps.replaceChildren(...caps.map(keyOf)));
    }
    if (view.isPaused && !this.view?.isPaused) this.unlatch();
    this.view = view;
    // Cursor down would stop an INPUT LINE.
    for (const cap of this.editing)
      cap.disabled = view.wantsTyping && view.mode === "running" && /Up|Down/.test(cap.dataset.key ?? "");
    this.showLegends();
  }

  /** Which legend the next key gives. With none but its name, a narrow key shows its shifted one as a hint. */
  private showLegends(): void {
    const { family, keyMode } = this.view ?? {};
    const isShifted = this.latched.has(family === "zx81" ? "CapsShift" : "SymbolShift");
    let legend: Legend | "name" = "name";
    if (keyMode === "extended" && family !== "zx81") legend = isShifted ? "extendedShifted" : "extended";
    else if (isShifted) legend = "shifted";
    else if (this.latched.has("CapsShift")) legend = "control";
    else if (keyMode === "extended") legend = "extended";
    else if (keyMode === "keywords") legend = "keyword";
    this.caps.dataset.gives = legend;
  }

  private press(cap: HTMLElement): void {
    const name = cap.dataset.key ?? "";
    if (this.latched.has(name)) return this.unlatch();
    cap.classList.add("pressed");
    void this.engine.call("key", SHIFTS.includes(name) ? "press" : "click", name);
    if (!SHIFTS.includes(name)) return;
    this.latched.set(name, cap);
    cap.ariaPressed = "true";
    this.showLegends();
  }

  /** Both shifts together are a keystroke of their own, for extended mode. */
  private release(cap: HTMLElement): void {
    const name = cap.dataset.key ?? "";
    if (!SHIFTS.includes(name)) {
      cap.classList.remove("pressed");
      void this.engine.call("key", "release", name);
    }
    if (!SHIFTS.includes(name) || this.latched.size === SHIFTS.length) this.unlatch();
  }

  private unlatch(): void {
    for (const [name, cap] of this.latched) {
      cap.classList.remove("pressed");
      cap.ariaPressed = "false";
      void this.engine.call("key", "release", name);
    }
    this.latched.clear();
    this.showLegends();
  }
}
