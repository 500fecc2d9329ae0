// A gamepad works the controls that are in force.

import type { Engine } from "../engine/client";
import { Held } from "./held";
import { DOWN, FIRE, FIRST_BUTTON, LEFT, RIGHT, UP } from "./steering";

/** A control's number, or something else that a button does. */
type Use = number | "Enter" | "Pause" | "Rewind";

/** By their numbers in the standard layout. */
const BUTTONS: [number, Use][] = [
  [0, FIRE],
  [1, "Enter"],
  [2, FIRE],
  [3, FIRST_BUTTON],
  [4, "Rewind"],
  [5, FIRST_BUTTON + 1],
  [8, "Pause"],
  [9, "Enter"],
  [12, UP],
  [13, DOWN],
  [14, LEFT],
  [15, RIGHT],
];
/** An axis, and the direction in which it is pushed. */
const AXES: [number, number, Use][] = [
  [0, -1, LEFT],
  [0, 1, RIGHT],
  [1, -1, UP],
  [1, 1, DOWN],
];
const DEAD_ZONE = 0.5;

function usesOf({ buttons, axes }: Gamepad): Use[] {
  return [
    ...BUTTONS.filter(([number]) => buttons[number]?.pressed).map(([, use]) => use),
    ...AXES.filter(([axis, direction]) => (axes[axis] ?? 0) * direction > DEAD_ZONE).map(([, , use]) => use),
  ];
}

export function takeGamepads(engine: Engine): void {
  const held = new Held<Use>((use, isDown) => {
    if (typeof use === "number") void engine.call("steer", use, isDown);
    else if (use === "Rewind") void engine.call("rewind", isDown);
    else void engine.call("key", isDown ? "press" : "release", use);
  });

  function poll(): void {
    const isHeard = !document.querySelector("dialog[open]");
    held.set(navigator.getGamepads().flatMap((pad) => (pad && isHeard ? usesOf(pad) : [])));
    requestAnimationFrame(poll);
  }

  addEventListener("gamepadconnected", poll, { once: true });
}
