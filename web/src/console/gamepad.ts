// A gamepad presses the arrows and SPACE, which are also the joystick.

import type { Engine } from "../engine/client";

/** By their numbers in the standard layout. */
const BUTTONS: [number, string][] = [
  [0, " "],
  [1, "Enter"],
  [2, " "],
  [9, "Enter"],
  [12, "ArrowUp"],
  [13, "ArrowDown"],
  [14, "ArrowLeft"],
  [15, "ArrowRight"],
];
/** An axis, and the direction in which it is pushed. */
const AXES: [number, number, string][] = [
  [0, -1, "ArrowLeft"],
  [0, 1, "ArrowRight"],
  [1, -1, "ArrowUp"],
  [1, 1, "ArrowDown"],
];
const DEAD_ZONE = 0.5;

function keysOf({ buttons, axes }: Gamepad): string[] {
  return [
    ...BUTTONS.filter(([number]) => buttons[number]?.pressed).map(([, key]) => key),
    ...AXES.filter(([axis, direction]) => (axes[axis] ?? 0) * direction > DEAD_ZONE).map(([, , key]) => key),
  ];
}

export function takeGamepads(engine: Engine): void {
  let down = new Set<string>();

  function poll(): void {
    const now = new Set(navigator.getGamepads().flatMap((pad) => (pad ? keysOf(pad) : [])));
    for (const key of down) if (!now.has(key)) void engine.call("key", "release", key);
    for (const key of now) if (!down.has(key)) void engine.call("key", "press", key);
    down = now;
    requestAnimationFrame(poll);
  }

  addEventListener("gamepadconnected", poll, { once: true });
}
