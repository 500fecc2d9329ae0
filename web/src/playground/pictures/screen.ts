// The editors of a screen. A Spectrum's has two colours in each cell, and a ZX81's has four blocks in each character.

import { choice, element, toggle } from "../../dom";
import { type Easel, hasBit, INK, PAPER, setBit, type Sitting } from "./easel";
import { Grid, type Surface } from "./grid";

const ATTRIBUTES = 6144;
const COLOURS = ["black", "blue", "red", "magenta", "green", "cyan", "yellow", "white"];
const BRIGHT = 0x40;
const FLASH = 0x80;
/** A ZX81's character with this bit is the inverse of the one without. */
const INVERSE = 0x80;

function pixelsAt(x: number, y: number): number {
  return ((y & 0xc0) << 5) | ((y & 7) << 8) | ((y & 0x38) << 2) | (x >> 3);
}

function cellAt(x: number, y: number): number {
  return (y >> 3) * 32 + (x >> 3);
}

function colourChoice(label: string): HTMLSelectElement {
  const options = COLOURS.map((name, number): [string, string] => [`${number}`, `${label} ${number}, ${name}`]);
  return choice(label, [["", `${label} as it is`], ...options]);
}

function easel(surface: Surface, sitting: Sitting, tools: HTMLElement[], hint: string): Easel {
  const grid = new Grid(surface, sitting.strokes);
  const frame = element("div", { class: "frame" }, grid.element);
  const zoom = choice(
    "Zoom",
    [1, 2, 4, 8].map((times) => [`${times}`, times === 1 ? "Whole" : `Zoom ${times}×`]),
  );
  zoom.addEventListener("change", () => frame.style.setProperty("--zoom", zoom.value));
  // A finger on the picture draws, so it takes this to move about in it.
  const move = toggle("Move", false, (isOn) => frame.classList.toggle("moving", isOn));
  return {
    elements: [element("div", { class: "bar" }, ...tools, zoom, move), frame, element("p", {}, hint)],
    redraw: () => grid.redraw(),
  };
}

export function spectrumEasel(sitting: Sitting): Easel {
  const { bytes, colours } = sitting;
  const tool = choice("Tool", [
    ["draw", "Draw"],
    ["rub", "Rub out"],
    ["colour", "Colour only"],
  ]);
  const ink = colourChoice("Ink");
  const paper = colourChoice("Paper");
  const lit = choice("Bright and flash", [
    ["", "Bright as it is"],
    ["0", "Plain"],
    [`${BRIGHT}`, "Bright"],
    [`${FLASH}`, "Flashing"],
    [`${BRIGHT | FLASH}`, "Bright, flashing"],
  ]);
  const isSet = (x: number, y: number): boolean => hasBit(bytes, pixelsAt(x, y), x);
  const attribute = (x: number, y: number): number => bytes[ATTRIBUTES + cellAt(x, y)] ?? 0;
  const surface: Surface = {
    width: 256,
    height: 192,
    cell: 8,
    isSet,
    colourAt(x, y) {
      const own = attribute(x, y);
      return colours[((isSet(x, y) ? own : own >> 3) & 7) | ((own & BRIGHT) >> 3)] ?? 0;
    },
    setsFrom: () => tool.value !== "rub",
    paint(x, y, isSet) {
      if (tool.value !== "colour") setBit(bytes, pixelsAt(x, y), x, isSet);
      const old = attribute(x, y);
      const field = ({ value }: HTMLSelectElement, mask: number, shift: number): number =>
        value === "" ? old & mask : Number(value) << shift;
      if (isSet)
        bytes[ATTRIBUTES + cellAt(x, y)] = field(ink, 7, 0) | field(paper, 0x38, 3) | field(lit, BRIGHT | FLASH, 0);
    },
  };
  return easel(
    surface,
    sitting,
    [tool, ink, paper, lit],
    "Each square has one ink and one paper, so a new colour spreads over all of it.",
  );
}

export function zx81Easel(sitting: Sitting): Easel {
  const { bytes, picture } = sitting;
  const isSet = (x: number, y: number): boolean => {
    const code = bytes[cellAt(x, y)] ?? 0;
    return hasBit(picture.font, 8 * (code & 0x3f) + (y & 7), x) !== code >= INVERSE;
  };
  const surface: Surface = {
    width: 256,
    height: 192,
    cell: 4,
    isSet,
    colourAt: (x, y) => (isSet(x, y) ? INK : PAPER),
    setsFrom: (x, y) => !isSet(x, y),
    // As PLOT does. The codes 0 to 7 have a bit for each of three blocks, and their inverses have the fourth.
    paint(x, y, isSet) {
      const code = bytes[cellAt(x, y)] ?? 0;
      const old = (code & ~INVERSE) > 7 ? 0 : code >= INVERSE ? 15 - (code & 7) : code;
      const block = 1 << (((x >> 2) & 1) + (y & 4) / 2);
      const blocks = isSet ? old | block : old & ~block;
      bytes[cellAt(x, y)] = blocks > 7 ? INVERSE + 15 - blocks : blocks;
    },
  };
  return easel(
    surface,
    sitting,
    [],
    "Each character has four blocks. A block that is drawn over a letter takes its place.",
  );
}
