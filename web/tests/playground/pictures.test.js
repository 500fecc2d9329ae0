// The playground's editors of graphics, fonts and screens.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  choose,
  downloaded,
  drop,
  isKept,
  path,
  press,
  reload,
  run,
  sees,
  shows,
  variables,
  visit,
  write,
  writeAll,
  zxrun,
} from "./support.js";

const grid = (page) => page.getByRole("application", { name: /^The pixels/ });

/** Draws through the middles of these pixels, on a grid of some size. */
async function draw(page, [columns, rows], ...points) {
  const box = await grid(page).boundingBox();
  for (const [index, [x, y]] of points.entries()) {
    await page.mouse.move(box.x + ((x + 0.5) / columns) * box.width, box.y + ((y + 0.5) / rows) * box.height);
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

/** Waits for a pixel of the machine's screen to have red, green and blue, as in "100" for red alone. */
function hasPixel(page, x, y, wanted) {
  return page.waitForFunction(
    ([x, y, wanted]) => {
      const { data } = document
        .querySelector(".screen canvas")
        .getContext("2d")
        .getImageData(64 + 2 * x, 48 + 2 * y, 1, 1);
      return [...data.slice(0, 3)].map((level) => Number(level > 128)).join("") === wanted;
    },
    [x, y, wanted],
  );
}

test("a graphic that is drawn shows in the running program, which does not start again", () =>
  visit(async (page) => {
    await run(page, '10 LET seed=RND\n20 PRINT AT 0,0;"\\b": LET top=PEEK USR "b": GO TO 20');
    await choose(page, "Tools", "Draw graphics");
    await press(page, "Debugger");
    await press(page, "Run");
    await shows(variables(page), "top0");
    const seed = await variables(page).locator("dd").first().textContent();
    await press(page, "Cell \\b");
    await draw(page, [8, 8], [0, 0], [3, 0]);
    await shows(variables(page), `seed${seed}top240`);
    await hasPixel(page, 3, 0, "000");
    await press(page, "Mirror");
    await shows(variables(page), "top15");
    await press(page, "Undo");
    await shows(variables(page), "top240");
    await grid(page).press("ArrowRight");
    await page.keyboard.press("Space");
    await shows(variables(page), "top248");
    await isKept(page);
    await reload(page);
    await page.locator(".screen canvas").waitFor();
    await hasPixel(page, 5, 0, "111");
    await hasPixel(page, 4, 0, "000");
  }));

test("a font is drawn for each family, and what is on the screen already follows it", () =>
  visit(async (page) => {
    for (const machine of ["spectrum", "zx81", "ts2068"]) {
      await run(page, `#machine ${machine}\n10 PRINT "A"\n20 GOTO 20`);
      await choose(page, "Tools", "Draw a font");
      await grid(page).waitFor();
      await press(page, "Run");
      await sees(page, /^A/);
      await hasPixel(page, 0, 0, "111");
      await draw(page, [8, 8], [0, 0]);
      await hasPixel(page, 0, 0, "000");
    }
  }));

test("a Spectrum's screen keeps two colours to a cell, and goes onto the tape as it was drawn", () =>
  visit(async (page) => {
    await run(page, "10 PRINT AT 21,0;: PAUSE 0");
    await choose(page, "Tools", "Draw a screen");
    await page.getByLabel("Ink", { exact: true }).selectOption("2");
    await draw(page, [256, 192], [16, 9], [17, 9]);
    await hasPixel(page, 16, 9, "100");
    await page.getByLabel("Ink", { exact: true }).selectOption("1");
    await page.getByLabel("Bright and flash").selectOption({ label: "Bright" });
    await draw(page, [256, 192], [20, 12]);
    await hasPixel(page, 16, 9, "001");
    await isKept(page);
    zxrun("convert", await downloaded(page, "A tape"), "drawn.scr");
    const screen = readFileSync(path("drawn.scr"));
    assert.deepEqual([screen[0x122], screen[0x422], screen[6144 + 34]], [0xc0, 0x08, 0x79]);
  }));

test("a ZX81's screen is drawn in blocks", () =>
  visit(async (page) => {
    await run(page, "#machine zx81\n10 GOTO 10");
    await choose(page, "Tools", "Draw a screen");
    await draw(page, [64, 48], [1, 1], [3, 1]);
    await hasPixel(page, 14, 6, "000");
    await hasPixel(page, 2, 6, "111");
    await press(page, "As text");
    await shows(page.locator(".cm-line").first(), "▗▄");
  }));

test("a picture of a dropped tape is edited in place", () =>
  visit(async (page) => {
    write("title.scr", Buffer.concat([Buffer.alloc(6144, 0x0f), Buffer.alloc(768, 0x3a)]));
    writeAll({ "main.bas": '#screen "title.scr"\n10 PAUSE 0' });
    zxrun("convert", "main.bas", "titled.tap");
    await drop(page, "titled.tap");
    await page
      .locator("#parts")
      .getByRole("button", { name: /\.png$/ })
      .click();
    await hasPixel(page, 4, 80, "100");
    await draw(page, [256, 192], [0, 80]);
    await hasPixel(page, 0, 80, "100");
  }));
