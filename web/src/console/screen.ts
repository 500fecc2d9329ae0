// The picture, and its text for a screen reader.

import { element, setText } from "../dom";
import type { Engine } from "../engine/client";

const [WIDTH, HEIGHT] = [640, 480];
const [ROWS, COLUMNS, CELL] = [24, 32, 16];
/** Milliseconds between announcements, so that a moving picture does not drown the reader. */
const ANNOUNCING_INTERVAL = 1000;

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
  readonly announcer = element("p", { class: "unseen", "aria-live": "polite" });
  /** Each colour number as a pixel of an ImageData. */
  readonly colours = new Uint32Array(256);
  private readonly image = new ImageData(WIDTH, HEIGHT);
  private waiting: Uint8Array | undefined;
  private rows: string[] = [];
  private announced: string[] = [];

  constructor(engine: Engine, palette: Uint8Array) {
    const channels = new Uint8Array(this.colours.buffer).fill(255);
    for (let number = 0; 3 * number < palette.length; number++)
      channels.set(palette.subarray(3 * number, 3 * number + 3), 4 * number);
    engine.on("picture", (numbers) => {
      if (!this.waiting) requestAnimationFrame(() => this.paint(this.colours));
      this.waiting = numbers;
    });
    engine.on("view", ({ screen }) => setText(this.text, (this.rows = screen).join("\n").trimEnd()));
    setInterval(() => this.announce(), ANNOUNCING_INTERVAL);
    document.addEventListener("visibilitychange", () => void engine.call("setSeen", !document.hidden));
  }

  private paint(colours: Uint32Array): void {
    const [numbers, pixels] = [this.waiting ?? new Uint8Array(), new Uint32Array(this.image.data.buffer)];
    for (let at = 0; at < numbers.length; at++) pixels[at] = colours[numbers[at] ?? 0] ?? 0;
    this.canvas.getContext("2d")?.putImageData(this.image, 0, 0);
    this.waiting = undefined;
  }

  /** A row that has only scrolled is no news. */
  private announce(): void {
    const news = this.rows.filter((row) => row.trim() !== "" && !this.announced.includes(row));
    if (news.length > 0) setText(this.announcer, news.join("\n"));
    this.announced = this.rows;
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
