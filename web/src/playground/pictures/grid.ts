// Pixels that a pointer or the keys can draw on.

import { element, setText } from "../../dom";

export interface Surface {
  width: number;
  height: number;
  /** A rule is drawn after so many pixels. */
  cell: number;
  /** As a pixel of an ImageData. */
  colourAt(x: number, y: number): number;
  isSet(x: number, y: number): boolean;
  /** Whether a stroke that begins here sets pixels or clears them. */
  setsFrom(x: number, y: number): boolean;
  paint(x: number, y: number, isSet: boolean): void;
}

export interface Strokes {
  onBegin(): void;
  onChange(): void;
}

type Point = [number, number];

const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Grid {
  readonly element: HTMLElement;
  private readonly canvas: HTMLCanvasElement;
  private readonly cursor = element("span", { class: "cursor" });
  private readonly announcer = element("span", { class: "unseen", "aria-live": "polite" });
  private at: Point = [0, 0];
  /** What the stroke in hand does. */
  private isSetting: boolean | undefined;

  constructor(
    private readonly surface: Surface,
    private readonly strokes: Strokes,
  ) {
    const { width, height, cell } = surface;
    this.canvas = element("canvas", { width: `${width}`, height: `${height}`, "aria-hidden": "true" });
    const attributes = {
      class: "grid",
      tabindex: "0",
      role: "application",
      "aria-label": "The pixels. The arrows move, and SPACE draws",
      style: `--columns: ${width}; --rows: ${height}; --cell: ${cell}`,
    };
    this.element = element("div", attributes, this.canvas, this.cursor, this.announcer);
    this.element.addEventListener("pointerdown", (event) => {
      this.element.setPointerCapture(event.pointerId);
      this.begin(this.pointAt(event), event.button === 2 ? false : undefined);
    });
    this.element.addEventListener(
      "pointermove",
      (event) => this.isSetting !== undefined && this.drawTo(this.pointAt(event)),
    );
    for (const end of ["pointerup", "pointercancel", "blur"])
      this.element.addEventListener(end, () => (this.isSetting = undefined));
    this.element.addEventListener("contextmenu", (event) => event.preventDefault());
    this.element.addEventListener("keydown", (event) => this.press(event));
    this.element.addEventListener("keyup", ({ key }) => key === " " && (this.isSetting = undefined));
    this.redraw();
  }

  redraw(): void {
    const { width, height } = this.surface;
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let at = 0; at < pixels.length; at++) pixels[at] = this.surface.colourAt(at % width, Math.floor(at / width));
    this.canvas.getContext("2d")?.putImageData(image, 0, 0);
  }

  private within([x, y]: Point): Point {
    const clamp = (value: number, size: number): number => Math.max(0, Math.min(size - 1, Math.floor(value)));
    return [clamp(x, this.surface.width), clamp(y, this.surface.height)];
  }

  private pointAt({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return this.within([
      ((clientX - left) / width) * this.surface.width,
      ((clientY - top) / height) * this.surface.height,
    ]);
  }

  private begin(point: Point, isSetting = this.surface.setsFrom(...point)): void {
    this.strokes.onBegin();
    this.isSetting = isSetting;
    this.at = point;
    this.drawTo(point);
  }

  /** A quick pointer passes over pixels, so they are joined by a line. */
  private drawTo([x, y]: Point): void {
    const [fromX, fromY] = this.at;
    const steps = Math.max(Math.abs(x - fromX), Math.abs(y - fromY), 1);
    const between = (from: number, to: number, step: number): number => Math.round(from + ((to - from) * step) / steps);
    for (let step = 1; step <= steps; step++)
      this.surface.paint(between(fromX, x, step), between(fromY, y, step), this.isSetting ?? true);
    this.moveTo([x, y]);
    this.strokes.onChange();
  }

  private moveTo([x, y]: Point): void {
    this.at = [x, y];
    this.cursor.style.cssText = `--x: ${x}; --y: ${y}`;
  }

  /** SPACE may be held while the arrows move, and with Shift they move by a cell. */
  private press(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (event.key === " " && !event.repeat) this.begin(this.at);
    else if (arrow) {
      const far = event.shiftKey ? this.surface.cell : 1;
      const next = this.within([this.at[0] + far * arrow[0], this.at[1] + far * arrow[1]]);
      if (this.isSetting === undefined) this.moveTo(next);
      else this.drawTo(next);
      this.cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (event.key !== " ") return;
    event.preventDefault();
    setText(
      this.announcer,
      `Column ${this.at[0]}, row ${this.at[1]}: ${this.surface.isSet(...this.at) ? "ink" : "paper"}`,
    );
  }
}
