// After a control has been used, the next key is meant for the program. Someone who came by Tab goes on by Tab.

/** The keys with which a control is worked, by someone who has come to it by Tab. */
const CONTROLS_KEYS: Record<string, RegExp> = {
  BUTTON: /^( |Enter)$/,
  A: /^Enter$/,
  SELECT: /^( |Enter|Arrow.*|Home|End|Page.*)$/,
};

/** Keys anywhere in `area` are the program's. Returns whether a key that has gone to another element is such a one. */
export function keepFocus(area: HTMLElement, screen: HTMLElement): (event: KeyboardEvent) => boolean {
  let isPointing = false;
  const isOurs = (target: EventTarget | null): target is Element =>
    target instanceof Element && area.contains(target) && !document.querySelector("dialog[open]");
  const focus = (): void => screen.focus({ preventScroll: true });
  addEventListener("pointerdown", () => (isPointing = true), true);
  addEventListener("keydown", ({ key }) => key === "Tab" && (isPointing = false), true);
  area.addEventListener("change", ({ target }) => isPointing && isOurs(target) && focus());
  area.addEventListener("click", ({ target }) => {
    // A control that has hidden itself has let go of the focus.
    const isLost = document.activeElement === document.body;
    if (isOurs(target) && (isPointing || isLost) && !target.closest("select, .notice pre")) focus();
  });
  area.addEventListener("close", focus, true);
  return ({ target, key }) =>
    isOurs(target) && key !== "Control" && (isPointing || !CONTROLS_KEYS[target.tagName]?.test(key));
}
