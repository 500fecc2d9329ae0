// The panels under the screen. None is open until it is wanted.

import { find } from "../dom";

export type Panel = "debugger" | "explanation" | "reference";

const PANELS: Panel[] = ["debugger", "explanation", "reference"];

export class Panels {
  private open: Panel | undefined;
  private readonly listeners: [Panel, () => unknown][] = [];

  constructor() {
    for (const panel of PANELS)
      find(`show-${panel}`, HTMLButtonElement).addEventListener("click", () =>
        this.show(this.open === panel ? undefined : panel),
      );
  }

  onOpen(panel: Panel, listener: () => unknown): void {
    this.listeners.push([panel, listener]);
  }

  show(panel: Panel | undefined): void {
    if (panel === this.open) return;
    // The buttons that step stay while another panel is looked at, and go when the debugger is closed.
    if (panel === "debugger" || (!panel && this.open === "debugger")) find("steps", HTMLElement).hidden = !panel;
    this.open = panel;
    document.body.classList.toggle("has-panel", panel !== undefined);
    for (const own of PANELS) {
      find(own, HTMLElement).hidden = own !== panel;
      find(`show-${own}`, HTMLElement).ariaExpanded = String(own === panel);
    }
    for (const [own, listener] of this.listeners) if (own === panel) listener();
  }
}
