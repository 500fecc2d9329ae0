// axe finds nothing serious in any panel or dialog, on a desktop or a phone.

import { test } from "node:test";

import { checkAccess } from "../support.js";
import { choose, command, PHONE, place, press, run, shows, visit } from "./support.js";

const SCENES = {
  "the first sight": () => undefined,
  "the course": (page) => press(page, "Learn").then(() => page.locator("#course").waitFor()),
  "a problem and a failure": async (page) => {
    await run(page, "10 DIM a(2,2): LET b=1\n20 PRINT c");
    await shows(page.locator("#failure"), "not found");
    await shows(page.locator("#problems"), "never set");
  },
  "the debugger": async (page) => {
    await press(page, "Step back from it");
    await shows(place(page), "PRINT c");
    await command(page, "display b");
    await page.locator("#arrays summary").click();
    await page.getByRole("table").waitFor();
  },
  "the profile": (page) => press(page, "Profile").then(() => page.locator(".zx-cost").first().waitFor()),
  "the analysis": (page) => press(page, "Explain").then(() => page.locator("#explanation table").first().waitFor()),
  "the reference": (page) => press(page, "Reference").then(() => page.locator("#entries dl").waitFor()),
  graphics: (page) => choose(page, "Tools", "Draw graphics").then(() => page.locator(".sheet").waitFor()),
  "a screen": (page) => choose(page, "Tools", "Draw a screen").then(() => page.locator(".frame").waitFor()),
  assembler: (page) => choose(page, "Tools", "Add a file of assembler"),
  "a menu": (page) => press(page, "Tools"),
  ...Object.fromEntries(
    ["My work", "Link", "Help", "Saved", "Settings"].map((name) => [
      name,
      async (page) => {
        await page.keyboard.press("Escape");
        await press(page, name);
        await page.getByRole("dialog").waitFor();
      },
    ]),
  ),
};

for (const [device, options] of [
  ["a desktop", {}],
  ["a phone", PHONE],
]) {
  test(`on ${device}`, () =>
    visit(async (page) => {
      for (const [what, prepare] of Object.entries(SCENES)) {
        await prepare(page);
        await checkAccess(page, what);
      }
    }, options));
}
