// The course: no lesson is done as it starts, and each is by its solution.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  editor,
  enter,
  isCalled,
  isKept,
  place,
  press,
  reload,
  sees,
  shows,
  status,
  variables,
  visit,
} from "./support.js";

const verdict = (page) => page.locator("#verdict");
const hasEnded = (page) => shows(status(page), /OK|STOP/);

async function answer(page, text) {
  await sees(page, /L"?\s*$/);
  await page.getByRole("application").focus();
  await enter(page, text);
}

async function holdP(page, until) {
  await page.getByRole("application").focus();
  await page.keyboard.down("p");
  await until();
  await page.keyboard.up("p");
}

/** For each lesson, what a pupil does at the machine until its program has shown what it does. */
const PLAYS = [
  hasEnded,
  hasEnded,
  hasEnded,
  (page) => answer(page, "Ada").then(() => hasEnded(page)),
  hasEnded,
  async (page, isSolved) => {
    await answer(page, "5");
    await sees(page, "Higher");
    await answer(page, "7");
    await (isSolved ? hasEnded(page) : shows(variables(page), "guess7"));
  },
  hasEnded,
  (page) => shows(page.locator("#moment"), /Step \d\d/),
  (page, isSolved) =>
    holdP(page, () => (isSolved ? shows(variables(page), /^x(2\d|30)/) : shows(page.locator("#moment"), /Step \d{3}/))),
  (page, isSolved) => sees(page, isSolved ? /Score [1-9]/ : "Score 0"),
  (page) => sees(page, /Score [1-9]/),
  async (page, isSolved) => {
    if (isSolved) return hasEnded(page);
    await press(page, "Step back from it");
    await shows(variables(page), "friends0");
    for (const statement of ["PRINT", "LET friends=newcomers-1"]) {
      await press(page, "Back");
      await shows(place(page), statement === "PRINT" ? "shared out" : statement);
    }
    await shows(variables(page), "friends3");
  },
];

test("every lesson notices its solution, and not its start", () =>
  visit(async (page) => {
    await press(page, "Debugger");
    await press(page, "Learn");
    await page.locator("#course").waitFor();
    assert.equal(await page.locator("#lesson option").count(), PLAYS.length);
    for (const [index, play] of PLAYS.entries()) {
      await isCalled(page, `Lesson ${index + 1},`);
      await play(page, false);
      assert.equal(await verdict(page).textContent(), "", `lesson ${index + 1}`);
      assert.equal(await page.locator("#problems .error").count(), 0);
      await press(page, "Prompt");
      await shows(status(page), "ready");
      await press(page, "Show me");
      await press(page, "Run");
      await play(page, true);
      await shows(verdict(page), /^Done\./);
      if (index + 1 < PLAYS.length) await press(page, "Next");
    }
  }));

test("a pupil's own words, ticks and sprite are kept", () =>
  visit(async (page) => {
    await press(page, "Learn");
    await sees(page, "Hello");
    await page.keyboard.press("Control+a");
    await page.keyboard.type('10 print "My own"');
    await page.keyboard.press("Control+Enter");
    await shows(verdict(page), "Done");
    await isKept(page);
    await reload(page);
    await shows(editor(page), "My own");
    await shows(page.locator("#lesson option:checked"), "✓ 1 of");

    await page.locator("#lesson").selectOption({ index: 7 });
    await press(page, "sprites.udg");
    await press(page, "Invert");
    await shows(verdict(page), "Done");
    await isKept(page);
    await press(page, "Next");
    await isCalled(page, "Lesson 9,");
    await press(page, "sprites.udg");
    await shows(page.locator("#studio"), "255, 255");
  }));
