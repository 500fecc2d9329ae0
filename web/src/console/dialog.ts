// A dialog over the computer, which holds the program still while it is open.

import { element, setText } from "../dom";
import type { Engine } from "../engine/client";

export class Dialog {
  readonly element: HTMLDialogElement;
  private readonly complaint = element("p", { class: "error", role: "alert" });
  private wasPaused = false;

  /** `actions` stand beside Close. */
  constructor(
    private readonly engine: Engine,
    heading: string,
    content: HTMLElement[],
    actions: HTMLElement[] = [],
  ) {
    const form = element("form", { method: "dialog" }, ...actions, element("button", {}, "Close"));
    this.element = element("dialog", { "aria-label": heading }, element("h2", {}, heading));
    this.element.append(this.complaint, ...content, form);
    this.element.addEventListener("close", () => this.wasPaused || void engine.call("setPaused", false));
    this.element.addEventListener("click", (event) => this.isOnBackdrop(event) && this.element.close());
  }

  async open(): Promise<void> {
    if (this.element.open) return;
    setText(this.complaint, "");
    this.element.showModal();
    this.wasPaused = await this.engine.call("setPaused", true);
  }

  /** Returns whether the work was done. A failure is told here, since a notice would be behind the dialog. */
  async attempt(work: Promise<unknown>): Promise<boolean> {
    const failure = await work.then(
      () => "",
      (error: Error) => error.message,
    );
    setText(this.complaint, failure);
    if (failure) this.complaint.scrollIntoView({ block: "nearest" });
    return !failure;
  }

  /** The program goes on, even if it was paused before. */
  closeAndPlay(): void {
    this.wasPaused = false;
    this.element.close();
  }

  private isOnBackdrop({ target, clientX, clientY }: MouseEvent): boolean {
    const { left, right, top, bottom } = this.element.getBoundingClientRect();
    return target === this.element && (clientX < left || clientX > right || clientY < top || clientY > bottom);
  }
}
