// What the command would write to standard error. Any failure that nothing has caught comes here.

import { button, element } from "../dom";

const MOST_NOTICES = 4;
/** Milliseconds for which a notice stays, unless it is an error. */
const LIFETIME = 15_000;

export class Notices {
  readonly element = element("div", { class: "notices", role: "log" });

  constructor() {
    addEventListener("unhandledrejection", (event) => {
      event.preventDefault();
      this.say(event.reason instanceof Error ? event.reason.message : String(event.reason), true);
    });
  }

  say(text: string, isError = false): void {
    const notice = element("div", { class: isError ? "notice error" : "notice" }, element("pre", {}, text));
    notice.append(button("×", () => notice.remove(), { "aria-label": "Dismiss" }));
    this.element.append(notice);
    if (!isError) setTimeout(() => notice.remove(), LIFETIME);
    if (this.element.children.length > MOST_NOTICES) this.element.firstElementChild?.remove();
  }

  clear(): void {
    this.element.replaceChildren();
  }
}
