// Several fingers at once on a group of buttons, each of which may slide from one to another.

import { Held } from "../held";

/** The buttons that a finger holds, from where it is and from the element on which it came down. */
export type Reach = (event: PointerEvent, start: Element) => HTMLElement[];

export function buttonUnder({ clientX, clientY }: PointerEvent, within: Element): HTMLElement[] {
  const found = document.elementFromPoint(clientX, clientY)?.closest("button");
  return found && !found.disabled && within.contains(found) ? [found] : [];
}

export function takeFingers(
  area: HTMLElement,
  reach: Reach,
  onChange: (button: HTMLElement, isDown: boolean) => void,
): void {
  const fingers = new Map<number, { start: Element; buttons: HTMLElement[] }>();
  const held = new Held(onChange);
  const update = (): void => held.set([...fingers.values()].flatMap(({ buttons }) => buttons));

  function move(event: PointerEvent): void {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    finger.buttons = reach(event, finger.start);
    update();
  }

  function lift({ pointerId }: PointerEvent): void {
    if (fingers.delete(pointerId)) update();
  }

  area.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    // The screen keeps the focus.
    event.preventDefault();
    fingers.set(event.pointerId, { start: event.target as Element, buttons: [] });
    move(event);
  });
  // On the window, since a button may be gone before its finger is lifted.
  addEventListener("pointermove", move);
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
  addEventListener("blur", () => {
    fingers.clear();
    update();
  });
  area.addEventListener("contextmenu", (event) => event.preventDefault());
  area.addEventListener("click", ({ target, detail, pointerType }) => {
    // A screen reader, Enter and Space click with no pointer.
    const button = detail === 0 && !pointerType && (target as Element).closest("button");
    if (!button) return;
    onChange(button, true);
    onChange(button, false);
  });
}
