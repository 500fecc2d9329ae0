// The editor of graphics, a font or sprites: one cell of 8 by 8 pixels at a time.

import { button, element, setText } from "../../dom";
import { type Easel, hasBit, INK, PAPER, setBit, type Sitting } from "./easel";
import { drawGlyph, glyph } from "./glyph";
import { Grid } from "./grid";

const HINTS: Record<string, (name: string) => string> = {
  graphics: (name) => `PRINT "${name}" shows this one.`,
  font: (name) => `This is the character "${name}".`,
  cells: (name) => `This is cell ${name}.`,
};

function mirrored(byte: number): number {
  return parseInt([...byte.toString(2).padStart(8, "0")].reverse().join(""), 2);
}

const CHANGES: [string, (rows: number[]) => number[]][] = [
  ["Clear", (rows) => rows.map(() => 0)],
  ["Invert", (rows) => rows.map((row) => ~row)],
  ["Mirror", (rows) => rows.map(mirrored)],
  ["Flip", (rows) => rows.toReversed()],
];

export function cellsEasel({ picture, bytes, strokes }: Sitting): Easel {
  let chosen = picture.medium === "font" ? Math.max(0, picture.names.indexOf("A")) : 0;
  const rowsOf = (index: number): number[] => [...bytes.subarray(8 * index, 8 * index + 8)];
  const isSet = (x: number, y: number): boolean => hasBit(bytes, 8 * chosen + y, x);
  const grid = new Grid(
    {
      width: 8,
      height: 8,
      cell: 1,
      isSet,
      colourAt: (x, y) => (isSet(x, y) ? INK : PAPER),
      setsFrom: (x, y) => !isSet(x, y),
      paint: (x, y, isSet) => setBit(bytes, 8 * chosen + y, x, isSet),
    },
    strokes,
  );
  const hint = element("p");
  const cells = picture.names.map((name, index) => {
    const canvas = glyph(rowsOf(index));
    const choose = (): void => {
      chosen = index;
      redraw();
    };
    const made = button(name, choose, { "aria-label": `Cell ${name === " " ? "space" : name}` });
    made.prepend(canvas);
    return { made, canvas, drawn: rowsOf(index).join() };
  });
  const tools = CHANGES.map(([label, change]) =>
    button(label, () => {
      strokes.onBegin();
      bytes.set(change(rowsOf(chosen)), 8 * chosen);
      strokes.onChange();
    }),
  );
  function redraw(): void {
    grid.redraw();
    setText(
      hint,
      `${HINTS[picture.medium]?.(picture.names[chosen] ?? "")} Its bytes are ${rowsOf(chosen).join(", ")}.`,
    );
    for (const [index, cell] of cells.entries()) {
      cell.made.ariaPressed = String(index === chosen);
      if (cell.drawn !== rowsOf(index).join()) drawGlyph(cell.canvas, rowsOf(index));
      cell.drawn = rowsOf(index).join();
    }
  }
  redraw();
  const one = element("div", { class: "one-cell" }, grid.element, element("div", { class: "bar" }, ...tools), hint);
  const sheet = element(
    "div",
    { class: "sheet", role: "group", "aria-label": "Cells" },
    ...cells.map(({ made }) => made),
  );
  // A sprite of several cells is seen whole only as its PNG lays them out.
  if (picture.medium === "cells" && picture.columns) sheet.style.setProperty("--columns", `${picture.columns}`);
  sheet.classList.toggle("joined", picture.medium === "cells");
  return { elements: [one, sheet], redraw };
}
