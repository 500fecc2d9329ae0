// The host's keyboard. Tab, F5, F11, F12 and the browser's shortcuts stay the browser's.

import type { Engine } from "../engine/client";
import { EDIT_KEYS, HELD_KEYS, PAUSE_KEYS } from "../engine/generated";

const SHIFTS: Record<string, string> = { ControlLeft: "CapsShift", ControlRight: "SymbolShift" };
/** What an American keyboard has on the keys that another alphabet takes for letters, without and with Shift. */
const SIGNS: Record<string, string> = {
  Comma: ",<",
  Period: ".>",
  Semicolon: ";:",
  Quote: "'\"",
  BracketLeft: "[{",
  BracketRight: "]}",
};

/** The machines have only English letters, so any other stands for the key at its place. */
function typed({ key, code, shiftKey }: KeyboardEvent): string {
  if (!/^[\p{L}\p{M}]{1,2}$/u.test(key) || /^[a-z]+$/i.test(key)) return key;
  const own = /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  const isCapital = key === key.toUpperCase() && (shiftKey || key !== key.toLowerCase());
  if (own) return isCapital ? own : own.toLowerCase();
  return (/\p{Script=Latin}/u.test(key) ? undefined : SIGNS[code]?.[Number(shiftKey)]) ?? key;
}

/** A Mac's Option key types signs such as `#`. With a letter, a digit or a named key, Alt is the browser's. */
function isShortcut({ key, metaKey, altKey, shiftKey }: KeyboardEvent): boolean {
  return metaKey || (altKey && !/^[!-/:-@[-`{-~£©]$/.test(key)) || (shiftKey && key === "Insert");
}

/** `isStray` says whether a key that went elsewhere was meant for the program. It then gives `target` the focus. */
export function takeKeys(target: HTMLElement, engine: Engine, isStray: (event: KeyboardEvent) => boolean): void {
  /** By the host's key, since the sign that it gives may have changed by the time that it comes up. */
  const down = new Map<string, string>();

  function release(code: string): void {
    const name = down.get(code);
    if (name !== undefined) void engine.call("key", "release", name);
    down.delete(code);
  }

  function nameOf(event: KeyboardEvent): string | undefined {
    const isAltGraph = event.getModifierState("AltGraph");
    const key = isAltGraph ? event.key : typed(event);
    // Windows reports AltGr as left Ctrl too.
    if (isAltGraph) release("ControlLeft");
    else if (isShortcut(event)) return undefined;
    if (event.ctrlKey && !isAltGraph && !down.has("ControlRight") && /^[a-z]$/i.test(key)) {
      const chord = `Ctrl-${key.toUpperCase()}`;
      return /[a-z]/.test(key) && EDIT_KEYS.includes(chord) ? chord : undefined;
    }
    const isKnown = [...key].length === 1 || [HELD_KEYS, EDIT_KEYS, PAUSE_KEYS].some((keys) => keys.includes(key));
    return key === "Control" ? SHIFTS[event.code] : isKnown ? key : undefined;
  }

  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || (event.target !== target && !isStray(event))) return;
    const name = nameOf(event);
    if (name === undefined) return;
    event.preventDefault();
    if (event.target !== target) {
      target.focus({ preventScroll: true });
      // It was meant to close something, and is no BREAK.
      if (name === "Escape") return;
    }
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
