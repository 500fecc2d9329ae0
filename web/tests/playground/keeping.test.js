// What the playground keeps of a person's work, and how its tabs share that.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  allowed,
  begin,
  browse,
  browser,
  choose,
  drop,
  editor,
  enter,
  isCalled,
  isKept,
  linkOf,
  mixedTape,
  notices,
  press,
  reload,
  run,
  saved,
  sees,
  server,
  shows,
  status,
  text,
  visit,
} from "./support.js";

async function namesIn(page, list) {
  await press(page, "My work");
  await page.getByRole("dialog").waitFor();
  const labels = await page
    .locator(`${list} [aria-label^="Open "]`)
    .evaluateAll((all) => all.map((own) => own.ariaLabel));
  await page.keyboard.press("Escape");
  return labels.map((label) => label.replace("Open ", "")).sort();
}

async function secondTab(context, printed) {
  const second = await context.newPage();
  await second.goto(server.address);
  await sees(second, printed);
  return second;
}

test("work survives a reload, and its link holds it", () =>
  visit(async (page) => {
    const mine = '10 PRINT "mine </script> £"';
    await begin(page, mine);
    await isKept(page);
    await reload(page);
    await sees(page, "mine </script> £");
    const link = await linkOf(page);
    await browse(browser, allowed, async (stranger) => {
      await stranger.goto(link);
      await sees(stranger, "mine </script> £");
      await stranger.reload();
      await sees(stranger, "mine");
      assert.equal(await text(stranger), mine);
    });
  }));

test("P5, P15: links and copies are kept once, and every piece of work has a name of its own", () =>
  visit(async (page) => {
    await run(page, '10 PRINT "linked"');
    const link = await linkOf(page);
    await browse(browser, allowed, async (other) => {
      for (let visits = 0; visits < 2; visits++) {
        await other.goto("about:blank");
        await other.goto(link);
        await sees(other, "linked");
      }
      for (const remark of ["one", "two"]) {
        await choose(other, "Examples", "keno");
        await sees(other, "Instructions?");
        await editor(other).press("Control+End");
        await other.keyboard.insertText(`# ${remark}`);
        await isKept(other);
      }
      await choose(other, "Tools", "Edit the program that is in the machine");
      await isCalled(other, "from the machine");
      await choose(other, "Examples", "dice");
      assert.deepEqual(await namesIn(other, "#works"), [
        "from the machine.bas",
        "keno 2.bas",
        "keno.bas",
        "untitled.bas",
      ]);
    });
  }));

test("P6: two tabs agree, and each undoes only its own typing", () =>
  visit(async (page, context) => {
    await begin(page, '10 PRINT "A"');
    await isKept(page);
    const second = await secondTab(context, "A");
    await editor(second).press("Control+End");
    await second.keyboard.type(";2");
    await shows(editor(page), ";2");
    await editor(page).press("Control+End");
    await page.keyboard.type(";1");
    await shows(editor(second), ";2;1");
    await second.keyboard.press("Control+z");
    await shows(editor(page), /^10 PRINT "A";1$/);

    await page.locator("#machine").selectOption("zx81");
    await second.waitForFunction(() => document.getElementById("machine").value === "zx81");
    page.on("dialog", (dialog) => dialog.accept());
    await choose(page, "My work", "Delete untitled.bas");
    await shows(notices(second), "untitled.bas was deleted in another tab");
    assert.equal(await second.locator(".cm-placeholder").count(), 1);
  }));

test("P7: work that the browser refuses is on show as such, is not lost in the tab, and is kept when there is room", () =>
  visit(async (page) => {
    const keeping = page.locator("#keeping");
    await shows(keeping, "Kept once you change it");
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...parameters) {
        if (globalThis.isFull) throw new DOMException("full", "QuotaExceededError");
        return put.apply(this, parameters);
      };
      navigator.storage.persist = async () => (globalThis.isPersisted = true);
      globalThis.isFull = true;
    });
    await run(page, '10 PRINT "at risk"');
    await sees(page, "at risk");
    await editor(page).press("End");
    await page.keyboard.type(";1");
    await shows(keeping, /^Not kept/);
    await choose(page, "Examples", "keno");
    await shows(keeping, /^Not kept/);
    await choose(page, "My work", "Open untitled.bas");
    await sees(page, "at risk1");
    await page.evaluate("globalThis.isFull = false");
    await editor(page).press("End");
    await page.keyboard.type(";2");
    await shows(keeping, "Kept in this browser");
    assert.ok(await page.evaluate("globalThis.isPersisted"));
    await reload(page);
    await sees(page, "at risk12");
  }));

async function saveAtPrompt(page, name) {
  await enter(page, `save "${name}"`);
  await sees(page, /Start tape|0 OK/);
  await page.keyboard.press("Enter");
  await shows(status(page), `saved ${name}.tap`);
  await sees(page, /0 OK|10 ?>?PRINT/);
}

async function typeAtPrompt(page, line) {
  await press(page, "Prompt");
  await shows(status(page), /ready|recover/i);
  await enter(page, line);
  await sees(page, /10 ?>?PRINT/);
}

test("P7: all the work is exported, and imported into another browser", () =>
  visit(async (page) => {
    await drop(page, mixedTape("mix.tap"));
    await sees(page, "ANSWER 42");
    await begin(page, '10 PRINT "ONE"');
    await page.locator("#machine").selectOption("ts2068");
    await typeAtPrompt(page, '10 print "typed"');
    await saveAtPrompt(page, "solo");
    const backup = await saved(page, () => choose(page, "My work", "Export all"));
    await visit(async (other) => {
      await drop(other, backup);
      await shows(notices(other), "Pieces of work: 2");
      await press(other, "Open mix");
      await sees(other, "ANSWER 42");
      await choose(other, "My work", "Open untitled.bas");
      await sees(other, "ONE");
      assert.equal(await other.locator("#machine").inputValue(), "ts2068");
      assert.ok((await namesIn(other, "#files")).includes("solo.tap"));
    });
  }));

test('P14: after a reload, LOAD "" finds what was saved', () =>
  visit(async (page) => {
    await typeAtPrompt(page, '10 print "typed";6*7');
    await saveAtPrompt(page, "solo");
    await reload(page);
    await sees(page, "0 OK");
    await press(page, "Prompt");
    await shows(status(page), "ready");
    await enter(page, 'load ""');
    await shows(status(page), "loading from solo.tap");
    await sees(page, "0 OK");
    await enter(page, "run");
    await sees(page, "typed42");
  }));

test("P15: there is one recovery file, which goes once its lines are saved, and no typing is lost", () =>
  visit(async (page) => {
    for (const word of ["one", "two", "three"]) await typeAtPrompt(page, `10 print "${word}"`);
    await press(page, "My work");
    await shows(page.locator("#works"), /"two".*"one"/);
    await page.locator("#files li").nth(1).waitFor({ state: "detached" });
    await page.keyboard.press("Escape");
    await press(page, "Run");
    await sees(page, "no ROM");
    await press(page, "Run");
    await notices(page)
      .getByText(/recover/i)
      .waitFor({ state: "detached" });
    await press(page, "Prompt");
    await shows(status(page), "RECOVER");
    await enter(page, "recover");
    await sees(page, '"three"');
    await saveAtPrompt(page, "three");
    await press(page, "My work");
    await shows(page.locator("#files"), /^three.tap[^.]*$/);
  }));
