// A pad for a thumb, a fire button, and a button for each other key that the program reads.

import { element } from "../../dom";
import type { Engine } from "../../engine/client";
import type { Controls } from "../../engine/protocol";
import { DOWN, FIRE, FIRST_BUTTON, LEFT, NAMES, RIGHT, UP } from "../steering";
import { buttonUnder, takeFingers } from "./fingers";

/** The part of the pad's radius in which a thumb is at rest. */
const DEAD_ZONE = 0.2;
/** A thumb goes two ways when its lesser offset is this much of its greater, so the diagonals are the narrower. */
const DIAGONAL = 0.5;
/** As many as fit beside the pad, and as many as fit without it. */
const MOST_BUTTONS = { withPad: 12, alone: 25 };
const KEYBOARD_ORDER = "1234567890QWERTYUIOPASDFGHJKLZXCVBNM";

function control(number: number): HTMLButtonElement {
  return element("button", { type: "button", class: NAMES[number]?.toLowerCase() ?? "", "data-control": `${number}` });
}

/** With no label, the control does nothing. */
function labelled(button: HTMLButtonElement, label: string | null): HTMLButtonElement {
  const name = NAMES[Number(button.dataset.control)];
  button.dataset.legend = label ?? "";
  button.ariaLabel = name ?? label;
  button.ariaDescription = name ? label : null;
  button.classList.toggle("long", (label?.length ?? 0) > 2);
  button.disabled = label === null;
  return button;
}

function placeOnKeyboard(label: string): number {
  const place = label.length === 1 ? KEYBOARD_ORDER.indexOf(label) : -1;
  return place < 0 ? KEYBOARD_ORDER.length : place;
}

export class Pad {
  private readonly directions = [UP, DOWN, LEFT, RIGHT].map(control);
  private readonly stick = element("div", { class: "stick" }, ...this.directions);
  private readonly fire = control(FIRE);
  private readonly others = element("div", { class: "others" });
  readonly element = element(
    "div",
    { class: "pad", role: "group", "aria-label": "The game's controls" },
    this.stick,
    this.fire,
    this.others,
  );
  private drawn = "";

  constructor(engine: Engine) {
    engine.on("view", ({ controls }) => this.draw(controls));
    takeFingers(
      this.element,
      // A thumb that came down on the pad steers wherever it goes.
      (event, start) => (this.stick.contains(start) ? this.directionsAt(event) : buttonUnder(event, this.element)),
      (button, isDown) => {
        button.classList.toggle("pressed", isDown);
        void engine.call("steer", Number(button.dataset.control), isDown);
      },
    );
  }

  private directionsAt({ clientX, clientY }: PointerEvent): HTMLElement[] {
    const { left, top, width, height } = this.stick.getBoundingClientRect();
    if (width === 0) return [];
    const axis = (offset: number, less: number, more: number) => {
      const button = this.directions[offset < 0 ? less : more];
      return button && !button.disabled ? [{ button, push: Math.abs(offset) }] : [];
    };
    const pushes = [
      ...axis((2 * (clientX - left)) / width - 1, LEFT, RIGHT),
      ...axis((2 * (clientY - top)) / height - 1, UP, DOWN),
    ];
    const least = Math.max(DEAD_ZONE, ...pushes.map(({ push }) => DIAGONAL * push));
    return pushes.filter(({ push }) => push >= least).map(({ button }) => button);
  }

  private draw({ five, buttons }: Controls): void {
    const drawn = JSON.stringify([five, buttons]);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    for (const [number, button] of [...this.directions, this.fire].entries()) labelled(button, five[number] ?? null);
    this.stick.hidden = this.directions.every(({ disabled }) => disabled);
    this.fire.hidden = this.fire.disabled;
    this.drawButtons(buttons, !(this.stick.hidden && this.fire.hidden));
  }

  /** They stand as on the keyboard, whatever their order of usefulness. */
  private drawButtons(labels: string[], steers: boolean): void {
    const shown = [...labels.entries()].slice(0, steers ? MOST_BUTTONS.withPad : MOST_BUTTONS.alone);
    shown.sort(([, one], [, other]) => placeOnKeyboard(one) - placeOnKeyboard(other));
    this.others.replaceChildren(...shown.map(([number, label]) => labelled(control(FIRST_BUTTON + number), label)));
    this.others.style.setProperty("--columns", `${Math.max(1, Math.round(Math.sqrt(shown.length)))}`);
    this.element.classList.toggle("only-buttons", !steers);
  }
}
