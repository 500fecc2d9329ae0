// The picture, and its text for a screen reader.

import { element, setText } from "../dom";
import type { Engine } from "../engine/client";
import { televise } from "./television";

const [WIDTH, HEIGHT] = [640, 480];
const [ROWS, COLUMNS, CELL] = [24, 32, 16];
/** Unicode's block elements, which stand for graphics in the screen's text. */
const GRAPHICS = /[\u2580-\u259f\u{1fb00}-\u{1fbff}]/gu;
/** Older announcements leave the page. */
const MOST_ANNOUNCEMENTS = 50;

export class Screen {
  readonly canvas = element("canvas", { width: `${WIDTH}`, height: `${HEIGHT}`, "aria-hidden": "true" });
  /** It takes the keys while it has the focus. */
  readonly element = element(
    "div",
    {
      class: "screen",
      tabindex: "0",
      role: "application",
      "aria-label": "The computer. Keys go to it, and Tab leaves it",
    },
    this.canvas,
  );
  readonly text = element("pre", { class: "unseen", role: "region", "aria-label": "The screen's text" });
  readonly announcer = element("div", {
    class: "unseen announcer",
    "aria-live": "polite",
    "aria-relevant": "additions",
  });
  /** Each colour number as a pixel of an ImageData. */
  readonly colours = new Uint32Array(256);
  private readonly image = new ImageData(WIDTH, HEIGHT);
  private numbers: Uint8Array = new Uint8Array();
  private isPaintDue = false;
  private hasTelevisionLook = false;

  constructor(engine: Engine, palette: Uint8Array) {
    const channels = new Uint8Array(this.colours.buffer).fill(255);
    for (let number = 0; 3 * number < palette.length; number++)
      channels.set(palette.subarray(3 * number, 3 * number + 3), 4 * number);
    engine.on("picture", (numbers) => {
      this.numbers = numbers;
      this.paintSoon();
    });
    engine.on("view", ({ screen, settings }) => {
      setText(this.text, screen.join("\n").replaceAll(GRAPHICS, " ").replaceAll(/ +$/gm, "").trimEnd());
      if (settings.hasTelevisionLook === this.hasTelevisionLook) return;
      this.hasTelevisionLook = this.canvas.classList.toggle("television", settings.hasTelevisionLook);
      this.paintSoon();
    });
    engine.on("speech", (phrases) => this.announce(phrases));
    document.addEventListener("visibilitychange", () => void engine.call("setSeen", !document.hidden));
  }

  private paintSoon(): void {
    if (!this.isPaintDue) requestAnimationFrame(() => this.paint());
    this.isPaintDue = true;
  }

  private paint(): void {
    const { numbers, colours } = this;
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let at = 0; at < numbers.length; at++) pixels[at] = colours[numbers[at] ?? 0] ?? 0;
    if (this.hasTelevisionLook) televise(pixels, WIDTH);
    this.canvas.getContext("2d")?.putImageData(this.image, 0, 0);
    this.isPaintDue = false;
  }

  /** Each is a new element, so that a reply is heard though it is the same as the last. */
  private announce(phrases: string[]): void {
    this.announcer.append(element("div", {}, ...phrases.map((phrase) => element("p", {}, phrase))));
    if (this.announcer.children.length > MOST_ANNOUNCEMENTS) this.announcer.firstElementChild?.remove();
  }

  /** The row and column under the pointer, unless that is on the border. */
  cellAt({ clientX, clientY }: MouseEvent): [number, number] | undefined {
    const box = this.canvas.getBoundingClientRect();
    const cell = Math.min(box.width / WIDTH, box.height / HEIGHT) * CELL;
    const row = Math.floor((clientY - box.top - box.height / 2) / cell + ROWS / 2);
    const column = Math.floor((clientX - box.left - box.width / 2) / cell + COLUMNS / 2);
    return row >= 0 && row < ROWS && column >= 0 && column < COLUMNS ? [row, column] : undefined;
  }
}
