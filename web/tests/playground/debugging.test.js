// The playground's debugger.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  begin,
  command,
  drop,
  editor,
  enter,
  mixedTape,
  PHONE,
  place,
  press,
  reload,
  run,
  sees,
  select,
  setBreakpoint,
  shows,
  status,
  variables,
  visit,
  writeAll,
  zxrun,
} from "./support.js";

const COUNT = "10 FOR i=1 TO 3\n20 LET t=i*2\n30 PRINT t\n40 NEXT i\n50 STOP\n";
const dots = (page) => page.locator(".zx-breakpoint");
const reason = (page) => page.locator("#reason");

async function debug(page, text, first) {
  await begin(page, text);
  await press(page, "Debug");
  await shows(place(page), first);
}

test("the gutter, the slider and a click on the picture follow edits made since the run began", () =>
  visit(async (page) => {
    await run(page, '10 FOR i=0 TO 9\n20 PRINT AT i,0;i\n30 NEXT i\n40 PRINT AT 12,16;"x"\n50 PAUSE 0\n60 PRINT "end"');
    await sees(page, "x");
    await editor(page).press("Control+Home");
    await page.keyboard.type("# two\n# rows\n");
    const canvas = await page.locator(".screen canvas").boundingBox();
    await page.mouse.click(10, (await page.locator(".cm-line").last().boundingBox()).y + 5);
    await page.mouse.click(canvas.x + canvas.width / 2 + 4, canvas.y + canvas.height / 2 + 4);
    await shows(place(page), 'PRINT AT 12,16;"x"');
    await page.keyboard.press("a");
    await shows(place(page), 'PRINT "end"');
    await page.getByLabel("History").fill("500");
    await shows(variables(page), /^i5 /);
    await command(page, "print i*11");
    await shows(page.locator("#log pre"), /^55$/);
    await page.getByLabel("History").fill("1000");
    await shows(place(page), 'PRINT "end"');
  }));

test("P8: watches follow the run, and nothing stale stands as though it were now", () =>
  visit(async (page) => {
    await begin(page, COUNT);
    await setBreakpoint(page, "30 PRINT");
    await press(page, "Run");
    await shows(reason(page), "Breakpoint");
    await command(page, "display i*100");
    await page.getByLabel("An expression to watch").fill("t+1");
    await page.keyboard.press("Enter");
    await shows(page.locator("#watches"), /^i\*100100×t\+13×$/);
    await command(page, "print t");
    assert.equal(await page.locator("#log .past").count(), 0);
    await press(page, "Continue");
    await shows(page.locator("#watches"), /^i\*100200×t\+15×$/);
    await shows(page.locator("#log .past"), /print tat step 2/);
    await press(page, "Step");
    await shows(place(page), "NEXT i");
    assert.equal(await reason(page).textContent(), "");
    await press(page, "Stop watching i*100");
    await press(page, "Run");
    await shows(page.locator("#watches"), /^t\+13×$/);
  }));

test("P9: the log scrolls by itself, and arrays open as tables", () =>
  visit(async (page) => {
    await debug(page, '10 DIM b(100): DIM m(2,3): DIM n$(2,4)\n20 LET m(2,3)=7: LET n$(2)="<b>"\n30 STOP', "DIM b");
    await press(page, "Over");
    await shows(page.locator("#arrays"), "n$()");
    const before = await page.locator("#state").boundingBox();
    await command(page, "help");
    assert.deepEqual(await page.locator("#state").boundingBox(), before);
    assert.ok(await page.locator("#log").evaluate((log) => log.scrollHeight > log.clientHeight));
    for (const name of ["b()", "m()", "n$()"]) await page.locator("summary", { hasText: name }).click();
    await shows(page.getByRole("table", { name: "b()" }).getByRole("row").nth(99), "b(100)0");
    await press(page, "Over");
    await shows(page.getByRole("table", { name: "m()" }).getByRole("row").nth(2), "m(2,…)007");
    await shows(page.getByRole("table", { name: "n$()" }), '"<b> "');
  }));

test("P10: the gutter and the commands have one set of breakpoints", () =>
  visit(async (page) => {
    await debug(page, COUNT, "FOR i");
    await setBreakpoint(page, "20 LET");
    await command(page, "break 30 if i=2");
    await dots(page).nth(1).waitFor();
    await command(page, "delete 1");
    await dots(page).nth(1).waitFor({ state: "detached" });
    await press(page, "Run");
    await shows(variables(page), /^i2 .*t4$/);
    await setBreakpoint(page, "50 STOP");
    await select(page, "30 PRINT");
    await page.keyboard.press("Control+Shift+k");
    await dots(page).nth(1).waitFor({ state: "detached" });
    await command(page, "info");
    await shows(page.locator("#log pre").last(), /^\d break 50:1 .*\nAt step/);
    await command(page, "delete");
    await dots(page).waitFor({ state: "detached" });
  }));

test("P11: the editor follows the program that runs, and tells where a tape has failed", () =>
  visit(async (page) => {
    writeAll({
      "two/main.bas": '#autostart 10\n10 PRINT "loader"\n20 LOAD ""\n#tape program "second.bas"\n',
      "two/second.bas": '#autostart 10\n10 PRINT "second"\n20 PRINT missing\n',
    });
    zxrun("convert", "two", "two.tap");
    await drop(page, "two.tap");
    await shows(page.locator("#failure"), /Line 20 has stopped with 2 Variable not found: .*missing/);
    await shows(place(page), "PRINT missing");
    await press(page, "main.bas");
    await setBreakpoint(page, "20 LOAD");
    await press(page, "Run");
    await shows(place(page), 'LOAD ""');
    await press(page, "Continue");
    await shows(page.locator("#failure"), "Variable not found");
    await shows(page.locator("#parts [aria-current=true]"), "second.bas");
  }));

test("machine code is stepped by its source, both ways, and the profile is in both gutters", () =>
  visit(async (page) => {
    await drop(page, mixedTape("mix.tap"));
    await sees(page, "ANSWER 42");
    await press(page, "code.asm");
    await setBreakpoint(page, "ret");
    await press(page, "main.bas");
    await press(page, "Run");
    await shows(place(page), /^ret/);
    await shows(page.locator("#code"), /BC.{1,3}002A/i);
    await press(page, "Back");
    await shows(place(page), /ld\s+bc/);
    await press(page, "Back");
    await shows(place(page), 'PRINT "ANSWER ";USR');
    await command(page, "delete");
    await press(page, "Profile");
    await shows(page.locator(".zx-cost"), /^1× /);
    await press(page, "code.asm");
    await page.locator(".zx-cost").nth(1).waitFor();
    await run(page, COUNT);
    await shows(page.locator(".zx-cost").nth(2), /^3× \d+%$/);
  }));

test("P16: the buttons stay put at an error, and an INPUT takes the keys and gives them back", () =>
  visit(async (page) => {
    await run(page, "10 LET a=1\n20 LET b=2\n30 LET c=3\n40 PRINT a\n50 PRINT 1/(a-1)");
    await press(page, "Step back from it");
    const back = await page.locator("#back").boundingBox();
    for (const statement of ["PRINT a", "LET c", "LET b", "LET a"]) {
      await page.mouse.click(back.x + 9, back.y + 9);
      await shows(place(page), statement);
    }
    await debug(page, "10 INPUT a\n20 PRINT a\n30 STOP", "INPUT a");
    await page.keyboard.press("Enter");
    await page.locator(".screen:focus").waitFor();
    await enter(page, "12");
    await shows(variables(page), /^a12$/);
    await page.locator("#step:focus").waitFor();
  }));

test("P17: on a phone the row and Step are in view together, with Undo", () =>
  visit(async (page) => {
    await debug(page, COUNT, "FOR i");
    const boxes = await Promise.all(
      [place(page), page.locator("#step"), page.locator("#undo")].map((own) => own.boundingBox()),
    );
    assert.ok(
      boxes.every(({ y, height }) => y >= 0 && y + height <= PHONE.viewport.height),
      JSON.stringify(boxes),
    );
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }, PHONE));

test("P17: the slider is wide, and each of its keys moves by a step", () =>
  visit(async (page) => {
    await run(page, "10 FOR i=1 TO 20000: NEXT i\n20 PRINT 1/0");
    await page.getByLabel("Speed").selectOption("max");
    await press(page, "Step back from it");
    await shows(page.locator("#moment"), "Step 20,001,");
    assert.ok((await page.getByLabel("History").boundingBox()).width > 350);
    for (let count = 0; count < 10; count++) await page.getByLabel("History").press("ArrowLeft");
    await shows(page.locator("#moment"), "Step 19,991,");
  }));

test("a run is paused, saved and restored by hand, and starts afresh after a reload", () =>
  visit(async (page) => {
    const restore = () => press(page, "Saved").then(() => page.locator(".state", { hasText: "Saved after" }).click());
    await run(page, '10 LET n=0\n20 PRINT AT 0,0;"keys ";n;".": PAUSE 0: LET n=n+1: GO TO 20');
    await sees(page, "keys 0.");
    await page.keyboard.press("x");
    await sees(page, "keys 1.");
    await press(page, "Saved");
    await press(page, "Save this moment");
    await page.locator(".state").waitFor();
    await press(page, "Close");
    await press(page, "Pause the program");
    await shows(status(page), "paused");
    await page.keyboard.press("x");
    await sees(page, "keys 2.");
    await restore();
    await sees(page, "keys 1.");
    await reload(page);
    await sees(page, "keys 0.");
    await restore();
    await sees(page, "keys 1.");
    await press(page, "Pause the program");
    await press(page, "Debugger");
    await press(page, "Back");
    await page.locator(".zx-place").waitFor();
  }));
