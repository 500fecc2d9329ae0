// The host's keyboard. Tab, F5, F11, F12 and the browser's shortcuts stay the browser's.

import type { Engine } from "../engine/client";
import { EDIT_KEYS, HELD_KEYS } from "../engine/generated";

const SHIFTS: Record<string, string> = { ControlLeft: "CapsShift", ControlRight: "SymbolShift" };

export function takeKeys(target: HTMLElement, engine: Engine): void {
  /** By the host's key, since the sign that it gives may have changed by the time that it comes up. */
  const down = new Map<string, string>();

  function release(code: string): void {
    const name = down.get(code);
    if (name !== undefined) void engine.call("key", "release", name);
    down.delete(code);
  }

  function nameOf(event: KeyboardEvent): string | undefined {
    const isAltGraph = event.getModifierState("AltGraph");
    // Windows reports AltGr as left Ctrl too.
    if (isAltGraph) release("ControlLeft");
    else if (event.metaKey || event.altKey || (event.shiftKey && event.key === "Insert")) return undefined;
    if (event.ctrlKey && !isAltGraph && !down.has("ControlRight") && /^[a-z]$/i.test(event.key)) {
      const chord = `Ctrl-${event.key.toUpperCase()}`;
      return /[a-z]/.test(event.key) && EDIT_KEYS.includes(chord) ? chord : undefined;
    }
    const isKnown = [...event.key].length === 1 || HELD_KEYS.includes(event.key) || EDIT_KEYS.includes(event.key);
    return event.key === "Control" ? SHIFTS[event.code] : isKnown ? event.key : undefined;
  }

  target.addEventListener("keydown", (event) => {
    const name = nameOf(event);
    if (name === undefined || event.defaultPrevented) return;
    event.preventDefault();
    if (event.repeat && !EDIT_KEYS.includes(name)) return;
    release(event.code);
    down.set(event.code, name);
    void engine.call("key", "press", name);
  });
  target.addEventListener("keyup", (event) => release(event.code));
  target.addEventListener("blur", () => [...down.keys()].forEach(release));
  document.addEventListener("paste", (event) => {
    if (document.activeElement === target) void engine.call("paste", event.clipboardData?.getData("text") ?? "");
  });
}
