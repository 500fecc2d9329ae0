// Writing a listing in the playground, and running it.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  address,
  begin,
  browse,
  browser,
  choose,
  drop,
  editor,
  enter,
  isCalled,
  notices,
  place,
  press,
  reload,
  run,
  sees,
  server,
  shows,
  status,
  text,
  variables,
  visit,
  write,
  zxrun,
} from "./support.js";

const offers = (page) => page.getByRole("option").and(page.locator(".cm-tooltip li"));

test("a newcomer sees an editor, a screen and Run, and no panel", () =>
  visit(async (page) => {
    for (const id of ["run", "editor", "computer"]) assert.ok(await page.locator(`#${id}`).isVisible(), id);
    for (const id of ["parts", "steps", "debugger", "explanation", "reference", "course"])
      assert.ok(await page.locator(`#${id}`).isHidden(), id);
  }));

test("by keys alone, a listing is typed and mended, and a breakpoint is hit and stepped back from", () =>
  visit(async (page) => {
    await page.getByRole("button", { name: "New" }).press("Enter");
    await page.keyboard.type('10 let a=1\n20 let a=a*7\n30 prnt "a is ";a');
    await shows(page.locator("#problems .error"), /^Line 30: /);
    await page.keyboard.press("Home");
    for (let count = 0; count < 5; count++) await page.keyboard.press("ArrowRight");
    await page.keyboard.type("i");
    await page.locator("#problems .error").waitFor({ state: "detached" });
    await shows(page.locator(".zx-keyword"), "print");
    await page.keyboard.press("F9");
    await page.keyboard.press("Control+Enter");
    await shows(place(page), 'print "a is ";a');
    await shows(variables(page), /^a7$/);
    while ((await page.evaluate("document.activeElement.id")) !== "back") await page.keyboard.press("Shift+Tab");
    await page.keyboard.press("Enter");
    await shows(place(page), "let a=a*7");
    await shows(variables(page), /^a1$/);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await shows(variables(page), /^a7$/);
    await page.getByRole("button", { name: "Continue" }).press("Enter");
    await sees(page, "a is 7");
  }));

test("hover, a refused line and a report each link to the reference", () =>
  visit(async (page) => {
    const first = page.locator("#entries dt").first();
    await begin(page, "10 BEEP 1,2");
    await page.locator(".zx-keyword").hover();
    await shows(page.locator(".zx-hover"), /pitch/i);
    await press(page, "BEEP in the reference");
    await shows(first, "BEEP seconds,pitch");
    await begin(page, "10 PLOT 1");
    await press(page, "PLOT in the reference");
    await shows(first, /^PLOT/);
    await run(page, "10 PRINT nothing");
    await press(page, "This report in the reference");
    await shows(first, "2 Variable not found");
  }));

test("P18: Tab completes, two words make one keyword, and a ZX81 is offered its own", () =>
  visit(async (page) => {
    await begin(page, "10 ");
    await page.keyboard.type("go t");
    await shows(offers(page).first(), "GO TO");
    await page.keyboard.press("Tab");
    await shows(editor(page), /^10 GO TO$/);
    assert.ok(await editor(page).evaluate((own) => own === document.activeElement));
    // Tab need not wait for the list.
    await page.keyboard.type(" 10: go s");
    await page.keyboard.press("Tab");
    await shows(editor(page), /^10 GO TO 10: GO SUB$/);
    await press(page, "New");
    await page.locator("#machine").selectOption("zx81");
    await shows(status(page), "ready");
    await editor(page).press("Control+Space");
    await shows(offers(page), "FAST");
    assert.equal(await offers(page).filter({ hasText: "BEEP" }).count(), 0);
  }));

test("a Tab that has waited for completions leaves the editor if there are none", () =>
  visit(async (page) => {
    await begin(page, "10 ");
    await editor(page).evaluate((own) => {
      // Both in one task, so that the answer cannot come between them.
      document.execCommand("insertText", false, "qqq");
      own.dispatchEvent(new KeyboardEvent("keydown", { key: " ", code: "Space", ctrlKey: true, bubbles: true }));
      globalThis.isTaken = !own.dispatchEvent(
        new KeyboardEvent("keydown", { key: "Tab", bubbles: true, cancelable: true }),
      );
    });
    assert.ok(await page.evaluate("isTaken"));
    await page.waitForFunction(() => document.activeElement.role === "application");
  }));

test("P18: mistakes are told as a beginner would expect, by their lines", () =>
  visit(async (page) => {
    await begin(page, "# one\n280 IF 1 THN STOP");
    await shows(page.locator("#problems"), /^Line 280: .*did you mean THEN\?/s);
    assert.equal(await page.locator(".cm-lineNumbers").count(), 0);
    await begin(page, '10 STOP\n#code "none.asm"');
    await shows(page.locator("#problems"), /^Row 2: /);
    await shows(page.locator(".cm-lineNumbers"), "2");
    await run(page, "10 PRINT 1/0");
    await shows(page.locator("#failure .words"), /^Line 10 has stopped with 6 Number too big: it divides by 0$/);
  }));

test("P18: a listing may have any name, and a link may be to an empty one", () =>
  visit(async (page) => {
    await begin(page, '10 PRINT "named"');
    await page.getByLabel("The listing's name").fill("game.z80");
    await press(page, "Run");
    await sees(page, "named");
    await press(page, "New");
    await press(page, "Link");
    await page.getByRole("dialog").waitFor();
    await page.goto(await page.getByLabel("The link").inputValue());
    await shows(status(page), "ready");
    assert.deepEqual(await notices(page).allInnerTexts(), [""]);
  }));

test("a scanned line is mended from its problem, and by the tool", () =>
  visit(async (page) => {
    await begin(page, "10 F0R i=1 TO 3\n20 PRlNT i\n30 NEXT i");
    await page
      .locator("#problems .problem")
      .first()
      .getByRole("button", { name: /FOR i=1 TO 3/ })
      .click();
    await shows(editor(page), "10 FOR i");
    await choose(page, "Tools", "Mend a scanned listing");
    await shows(editor(page), "20 PRINT i");
  }));

test("P16: Ctrl-Z undoes Renumber, and Ctrl-Enter runs again from the screen", () =>
  visit(async (page) => {
    await begin(page, '1 PRINT "first"\n2 PAUSE 0: PRINT "second"');
    await choose(page, "Tools", "Renumber the lines");
    await shows(editor(page), "20 PAUSE");
    await page.keyboard.press("Control+z");
    await shows(editor(page), /"2 PAUSE/);
    await page.keyboard.press("Control+Enter");
    await sees(page, "first");
    await page.keyboard.press("a");
    await sees(page, "second");
    await page.keyboard.press("Control+Enter");
    await sees(page, /^first\s*$/);
  }));

test("P13: advice names the page's own controls", () =>
  visit(async (page) => {
    await run(page, '10 PLAY "c"');
    await shows(notices(page), "the list of machines chooses another");
    await begin(page, "#machine zx81\n10 BEEP 1,1");
    await shows(page.locator("#problems"), "(#machine spectrum)");
  }));

test("a dropped ROM is kept, and runs what is for it when it is chosen", () =>
  visit(async (page) => {
    // LD A,2; OUT (254),A; HALT
    write("red.rom", Buffer.concat([Buffer.from([0x3e, 2, 0xd3, 0xfe, 0x76])], 16384));
    write("short.rom", Buffer.alloc(100));
    await drop(page, "short.rom");
    await shows(notices(page), "short.rom: it ends at offset 100");
    await drop(page, "red.rom");
    await shows(notices(page), "red.rom is with your files. It is a ROM for the");
    await reload(page);
    await sees(page, "0 OK");
    await press(page, "New");
    await page.getByLabel("ROM", { exact: true }).selectOption("red.rom");
    await page.waitForFunction(() => {
      const [red, green] = document.querySelector(".screen canvas").getContext("2d").getImageData(5, 5, 1, 1).data;
      return red > 150 && green === 0;
    });
    // P12
    zxrun("convert", write("a.bas", '#machine zx81\n10 PRINT "OTHER"'), "a.p");
    await drop(page, "a.p");
    await sees(page, "OTHER");
    await shows(notices(page), "the chosen ROM is for another computer");
  }));

test("a program that needs a ROM says how to give it one, and never moves to an unknown one", () =>
  visit(async (page) => {
    await run(page, "10 PRINT USR 5001");
    await shows(notices(page), /needs a ROM: .*: drop in a .rom that you own/);
    await shows(status(page), /needs a ROM: .*: drop in a .rom that you own/);
    write("halt.rom", Buffer.alloc(16384, 0x76));
    await drop(page, "halt.rom");
    await shows(notices(page), /halt.rom is with your files.* does not know: to use it, choose it/);
    await press(page, "Run");
    await notices(page).filter({ hasText: "halt.rom" }).waitFor({ state: "detached" });
    await shows(notices(page), "needs a ROM");
  }));

test("P3, P4: the prompt is the work's computer, and its program is copied as a person would write it", () =>
  visit(async (page) => {
    await choose(page, "Examples", "dice");
    await shows(editor(page), "#machine zx81");
    await press(page, "Prompt");
    await shows(status(page), "ready");
    await enter(page, "10 let a=7");
    await enter(page, "run");
    await sees(page, "0/10");
    await choose(page, "Tools", "Edit the program that is in the machine");
    await shows(editor(page), "10 LET A=7");
    assert.equal(await text(page), "#machine zx81\n10 LET A=7\n");

    await run(page, "#machine spectrum128\n10 LET a=1");
    await sees(page, "0 OK");
    await choose(page, "Tools", "Edit the program that is in the machine");
    await isCalled(page, "from the machine 2");
    await editor(page).press("Control+End");
    await page.keyboard.insertText('30 print "more"');
    assert.equal(await text(page), '#machine spectrum128\n10 LET a=1\n30 print "more"');
    await press(page, "Run");
    await sees(page, "more");
  }));

test("an endless loop at full speed leaves the editor, BREAK and the examples working", () =>
  visit(async (page) => {
    await page.getByLabel("Speed").selectOption("max");
    await press(page, "Debugger");
    await run(page, "10 LET a=0\n20 LET a=a+1: GO TO 20");
    await shows(variables(page), /^a(\d{6}|.*E)/);
    await editor(page).press("Control+End");
    await page.keyboard.type("\n30 nonsense");
    await shows(page.locator("#problems .error"), "Line 30");
    await page.getByRole("application").press("Escape");
    await sees(page, "BREAK");
    await choose(page, "Examples", "keno");
    await sees(page, "Instructions?");
  }));

test("the analysis is a tab, whose lines lead into the editor", () =>
  visit(async (page) => {
    await run(page, "10 GO SUB 100\n20 STOP\n100 REM <b>bold</b>\n110 LET lives=3\n120 RETURN");
    await press(page, "Explain");
    const panel = page.locator("#explanation");
    await shows(panel.getByRole("row"), /^lives/);
    assert.equal(await panel.locator("b").count(), 0);
    assert.ok(await panel.locator("img").evaluate((image) => image.decode().then(() => image.naturalWidth > 0)));
    await panel
      .getByRole("row", { name: /^lives/ })
      .getByRole("button", { name: "110" })
      .click();
    await shows(page.locator(".cm-activeLine"), "110 LET");
    await page.keyboard.type("LET score=0: ");
    await press(page, "The program has changed: explain it again");
    await shows(panel.getByRole("row"), /^score/);
  }));

test("the folder for a static host works from the disk", () =>
  browse(browser, /^file:.*\/site\//, async (page) => {
    zxrun("web", "-o", "site");
    await page.goto(address("site/index.html"));
    await sees(page, "Sinclair BASIC, with no ROM");
    await press(page, "New");
    await choose(page, "Download", "The listing");
    await shows(notices(page), "the listing is empty");
  }));

// It must be the last, since it ends the server.
test("once opened, it works with no server", () =>
  visit(async (page) => {
    await page.evaluate(() => navigator.serviceWorker.ready);
    await server.stop();
    await page.reload();
    await sees(page, "Sinclair BASIC, with no ROM");
    await run(page, '10 PRINT "offline"');
    await sees(page, "offline");
  }));
