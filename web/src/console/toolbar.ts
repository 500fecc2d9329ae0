// The buttons that are always at hand.

import { choice } from "../dom";
import type { Engine } from "../engine/client";
import { iconButton, setIcon } from "./icons";

const SPEEDS = ["0.5", "1", "2", "4", "10", "max"];
/** A tap rewinds for this many milliseconds, which takes the program back by about a second. */
const SHORTEST_REWIND = 400;

export function pauseButton(engine: Engine): HTMLElement {
  const made = iconButton("pause", "Pause the program", () => engine.call("setPaused", made.ariaPressed !== "true"));
  engine.on("view", ({ isPaused }) => {
    made.ariaPressed = String(isPaused);
    setIcon(made, isPaused ? "play" : "pause");
  });
  return made;
}

/** It rewinds while it is held, by a pointer or by a key. */
export function rewindButton(engine: Engine): HTMLElement {
  let since: number | undefined;
  let ending: ReturnType<typeof setTimeout> | undefined;

  function begin(): void {
    clearTimeout(ending);
    if (since === undefined) void engine.call("rewind", true);
    since ??= performance.now();
  }

  function end(): void {
    if (since === undefined) return;
    ending = setTimeout(() => void engine.call("rewind", false), since + SHORTEST_REWIND - performance.now());
    since = undefined;
  }

  const made = iconButton("rewind", "Rewind", () => undefined);
  made.title = "Hold to rewind";
  made.classList.add("held");
  made.addEventListener("pointerdown", ({ pointerId, button }) => {
    if (button !== 0) return;
    made.setPointerCapture(pointerId);
    begin();
  });
  made.addEventListener("keydown", (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    begin();
  });
  for (const kind of ["pointerup", "pointercancel", "keyup", "blur"]) made.addEventListener(kind, end);
  made.addEventListener("contextmenu", (event) => event.preventDefault());
  made.addEventListener("click", ({ detail }) => {
    // A screen reader clicks with no pointer and no key.
    if (detail > 0) return;
    begin();
    end();
  });
  return made;
}

function speedOption(speed: string): [string, string] {
  return [speed, speed === "max" ? "Max" : `${speed}×`];
}

export function speedChoice(engine: Engine): HTMLElement {
  const made = choice("Speed", SPEEDS.map(speedOption));
  let shown = "";
  made.addEventListener("change", () => void engine.call("adjust", { speed: made.value }));
  engine.on("view", ({ settings: { speed } }) => {
    if (speed === shown) return;
    if (![...made.options].some(({ value }) => value === speed)) made.add(new Option(speedOption(speed)[1], speed));
    made.value = shown = speed;
  });
  return made;
}

export function soundButton(engine: Engine): HTMLElement {
  const made = iconButton("sound", "Sound", () => engine.call("adjust", { isMuted: made.ariaPressed === "true" }));
  made.classList.add("usually-on");
  engine.on("view", ({ settings: { isMuted } }) => {
    made.ariaPressed = String(!isMuted);
    setIcon(made, isMuted ? "silence" : "sound");
  });
  return made;
}

/** An iPhone has no full screen for a page. */
export function fullScreenButton(filling: HTMLElement): HTMLElement {
  const made = iconButton("full", "Full screen", () =>
    document.fullscreenElement ? document.exitFullscreen() : filling.requestFullscreen(),
  );
  made.hidden = !document.fullscreenEnabled;
  return made;
}
