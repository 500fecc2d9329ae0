// A cell of 8 by 8 pixels, as a small picture.

import { element } from "../../dom";

export function drawGlyph(canvas: HTMLCanvasElement, rows: ArrayLike<number>): void {
  const image = new ImageData(8, 8);
  const pixels = new Uint32Array(image.data.buffer);
  for (let at = 0; at < 64; at++) pixels[at] = ((rows[at >> 3] ?? 0) << (at & 7)) & 0x80 ? 0xff000000 : 0xffffffff;
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

export function glyph(rows: ArrayLike<number>): HTMLCanvasElement {
  const canvas = element("canvas", { class: "glyph", width: "8", height: "8", "aria-hidden": "true" });
  drawGlyph(canvas, rows);
  return canvas;
}
