// The host's keyboard. Tab, F5, F11, F12 and the browser's shortcuts stay the browser's.

import type { Engine } from "../engine/client";

const HELD = new Set(["Enter", "Backspace", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Escape", "F2"]);
/** The prompt's own keys, which act once for each repeat of the host's. */
const EDITS = new Set(["Home", "End", "Delete", "PageUp", "PageDown", "F3", "F4", "F6", "Insert"]);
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
      return event.key === "s" ? "F6" : undefined;
    }
    const isKnown = [...event.key].length === 1 || HELD.has(event.key) || EDITS.has(event.key);
    return event.key === "Control" ? SHIFTS[event.code] : isKnown ? event.key : undefined;
  }

  target.addEventListener("keydown", (event) => {
    const name = nameOf(event);
    if (name === undefined) return;
    event.preventDefault();
    if (event.repeat && !EDITS.has(name)) return;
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
