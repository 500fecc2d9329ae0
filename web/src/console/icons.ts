// Buttons that show a picture, which no font need have.

import { button } from "../dom";

/** Each is stroked on a square of 24. */
const ICONS = {
  pause: "M8 5v14M16 5v14",
  play: "M8 5v14l11-7z",
  rewind: "M11 6v12l-8-6zM21 6v12l-8-6z",
  saved: "M6 4h12v17l-6-4.5L6 21z",
  keys: "M2 6h20v12H2zM6 10h.01M10 10h.01M14 10h.01M18 10h.01M8 14.5h8",
  sound: "M3 9h4l5-4v14l-5-4H3zM16 9a4.5 4.5 0 0 1 0 6M19 6a9 9 0 0 1 0 12",
  silence: "M3 9h4l5-4v14l-5-4H3zM16 9l6 6M22 9l-6 6",
  full: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  settings: "M3 7h10M19 7h2M3 17h2M11 17h10M13 7a3 3 0 1 0 6 0 3 3 0 1 0-6 0M5 17a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
};
const SVG = "http://www.w3.org/2000/svg";

export type Icon = keyof typeof ICONS;

export function setIcon(target: HTMLElement, icon: Icon): void {
  target.querySelector("path")?.setAttribute("d", ICONS[icon]);
}

export function iconButton(icon: Icon, label: string, action: () => unknown): HTMLButtonElement {
  const made = button("", action, { class: "icon", "aria-label": label, title: label });
  const picture = made.appendChild(document.createElementNS(SVG, "svg"));
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.ariaHidden = "true";
  picture.append(document.createElementNS(SVG, "path"));
  setIcon(made, icon);
  return made;
}
