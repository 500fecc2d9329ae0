// How soon the playground shows its first picture, and answers a key in a project of 2,000 lines.

import { drop, press, write, zxrun } from "./support.js";
import { browser, firstPicture, inPage, median } from "./timing.js";

const LINES = 2000;
const TYPED = {
  "main.bas": "9000 FOR n=1 TO 9: PRINT n: NEXT n: STOP",
  "draw.asm": "more: ld de,16384 ; the top of the screen",
};

/** They are short, since they must all fit in a Spectrum. */
function line(index) {
  const kinds = [
    `LET a=b+${index}`,
    "IF a>b THEN GO TO a",
    `PRINT "row ${index}";a`,
    "RANDOMIZE USR @draw0",
    "LET b=a*a",
  ];
  return `${4 * index + 4} ${kinds[index % kinds.length]}\n`;
}

/** Milliseconds from each key to the frame that shows it, and to the colours of the text with that key in it. */
function watchKeys() {
  const times = (globalThis.times = { shown: [], coloured: [] });
  let pressed;
  const onKey = ({ timeStamp }) => {
    pressed = timeStamp;
    requestAnimationFrame(() => setTimeout(() => times.shown.push(performance.now() - timeStamp)));
  };
  addEventListener("keydown", onKey, true);
  globalThis.onAnswer = ({ result }) => {
    if (result instanceof Uint32Array && pressed) times.coloured.push(performance.now() - pressed);
    if (result instanceof Uint32Array) pressed = undefined;
  };
}

async function typing(page, file, typed) {
  const lines = Array.from({ length: LINES }, (_, index) => line(index));
  write(
    "main.bas",
    `#machine spectrum\n#code "draw.asm"\n#include "more.bas"\n1 STOP\n${lines.slice(0, 0.9 * LINES).join("")}`,
  );
  write("more.bas", lines.slice(0.9 * LINES).join(""));
  write(
    "draw.asm",
    Array.from({ length: 40 }, (_, n) => `draw${n}: ld hl,${n}\n ld (hl),a\n inc hl\n djnz draw${n}\n ret\n`).join(""),
  );
  await drop(page, "main.bas", "more.bas", "draw.asm");
  await press(page, file);
  await page.locator(".cm-content").press("Control+End");
  await page.waitForTimeout(3000);
  await page.evaluate(watchKeys);
  // A brisk typist's pace.
  await page.keyboard.type(typed, { delay: 150 });
  for (const [what, times] of Object.entries(await page.evaluate("times")))
    console.log(
      `a key in ${file} is ${what}: median ${median(times).toFixed(0)} ms, slowest ${times.at(-1).toFixed(0)} ms, of ${times.length}`,
    );
}

zxrun("web", "-o", "site");
await firstPicture("site/index.html");
for (const [file, typed] of Object.entries(TYPED)) await inPage("site/index.html", (page) => typing(page, file, typed));
await browser.close();
