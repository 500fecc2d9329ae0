// Pausing, rewinding, states and going on, and what happens when the browser's storage fails.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { address, enter, inSettings, named, path, PHONE, play, press, reload, restart } from "./support.js";
import { screenText, sees, setHidden, shows, status, write, zxrun } from "./support.js";

/** It counts the keys that are pressed. */
const TALLY = '10 LET n=0\n20 PRINT AT 0,0;"keys ";n;".": PAUSE 0: LET n=n+1: GO TO 20\n';
const CLOCK = '10 FOR n=1 TO 1e6: PRINT AT 0,0;"tick ";n;".": PAUSE 2: NEXT n\n';

const ticks = async (page) => Number(/tick (\d+)/.exec(await screenText(page).textContent())?.[1]);
const states = (page) => page.locator(".state");
const errors = (page) => page.locator(".notice.error");

async function tallyTo(page, from, to) {
  for (let count = from; count < to; count++) {
    await sees(page, `keys ${count}.`);
    await page.keyboard.press("x");
  }
  await sees(page, `keys ${to}.`);
}

async function saveState(page) {
  await press(page, "Saved");
  const count = await shown(page);
  await press(page, "Save this moment");
  await states(page).filter({ hasText: "Saved after" }).nth(count).waitFor();
  await page.keyboard.press("Escape");
}

async function shown(page) {
  await states(page).first().waitFor();
  return states(page).filter({ hasText: "Saved after" }).count();
}

/** Does any of the page's `works` to the store of states, and gives each name that is then in it, with its size. */
function stored(page, work) {
  return page.evaluate(async (work) => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const store = (await result(indexedDB.open("zxrun memory"))).transaction("files", "readwrite").objectStore("files");
    globalThis.works[work]?.(store, await result(store.getAllKeys()));
    const [names, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    return names.map((name, at) => `${name} ${values[at].length}`);
  }, work);
}

test("Q1: a hidden page pauses, and a closed one goes on from there with its settings", () =>
  play(CLOCK, async (page, context) => {
    await sees(page, /tick \d\d/);
    await page.getByLabel("Speed").selectOption("2");
    await inSettings(page, async (dialog) => {
      await dialog.getByLabel("The key for Fire").selectOption("M");
      await dialog.getByLabel("Television look").check();
    });
    await named(page, "Go on").waitFor({ state: "hidden" });
    await setHidden(page, true);
    await shows(status(page), "paused");
    const left = await ticks(page);
    await reload(page);
    await page.close();

    const next = await context.newPage();
    await next.goto(address("game.html"));
    await shows(status(next), "paused");
    assert.equal(await ticks(next), left);
    assert.equal(await next.getByLabel("Speed").inputValue(), "2");
    assert.equal(await next.getByLabel("The key for Fire").inputValue(), "m");
    assert.equal(await next.locator("canvas.television").count(), 1);
    await press(next, "Go on");
    await next.waitForFunction((left) => /tick (\d+)/.exec(document.body.textContent)[1] > left, left);
  }));

test("Q1: a page that is reloaded in play goes on from about there", () =>
  play(CLOCK, async (page) => {
    await sees(page, /tick [7-9]\d|tick \d\d\d/);
    await page.reload();
    await shows(status(page), "paused");
    assert.ok((await ticks(page)) > 20);
  }));

test("Q1: Restart can be undone, at once or from the list of states", () =>
  play(TALLY, async (page) => {
    await tallyTo(page, 0, 3);
    await restart(page);
    await sees(page, "keys 0.");
    await press(page, "Undo restart");
    await sees(page, "keys 3.");
    await tallyTo(page, 3, 4);
    await restart(page);
    await sees(page, "keys 0.");
    await press(page, "Saved");
    await states(page).filter({ hasText: "Replaced" }).first().click();
    await sees(page, "keys 4.");
  }));

test("a button and a key pause, and holding Rewind goes back", () =>
  play(CLOCK, async (page) => {
    await sees(page, /tick [4-9]\d/);
    await page.keyboard.press("Pause");
    await shows(status(page), "paused");
    await page.keyboard.press("Pause");
    await named(page, "Go on").waitFor({ state: "hidden" });
    await press(page, "Pause the program");
    await shows(status(page), "paused");
    await named(page, "Rewind").hover();
    await page.mouse.down();
    await sees(page, /^(tick \d\.)?$/);
    await page.mouse.up();
    await page.keyboard.press("x");
    await sees(page, /tick \d\d/);
  }));

test("several states are kept with their pictures, and can be restored and deleted", () =>
  play(`5 BORDER 2\n${TALLY}`, async (page) => {
    await tallyTo(page, 0, 1);
    await saveState(page);
    await tallyTo(page, 1, 2);
    await saveState(page);
    await tallyTo(page, 2, 3);
    await reload(page);
    await press(page, "Saved");
    assert.equal(await shown(page), 2);
    const older = states(page).filter({ hasText: "Saved after" }).last();
    const [red, green] = await older
      .locator("canvas")
      .evaluate((own) => [...own.getContext("2d").getImageData(1, 1, 1, 1).data]);
    assert.ok(red > 150 && green < 50);
    await older.click();
    await tallyTo(page, 1, 2);
    await press(page, "Saved");
    page.on("dialog", (dialog) => dialog.accept());
    await page.getByRole("button", { name: "Delete: Saved" }).last().click();
    await states(page).filter({ hasText: "Saved after" }).nth(1).waitFor({ state: "detached" });
    await reload(page);
    await press(page, "Saved");
    assert.equal(await shown(page), 1);
    await states(page).filter({ hasText: "Saved after" }).click();
    await sees(page, "keys 2.");
  }));

/** While `isFull` is set, the browser takes no state, and no earlier version of a file. */
function prepare(page) {
  return page.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, name) {
      if (globalThis.isFull && /\.zxs$|\.\d+\.tap$/.test(name)) throw new DOMException("full", "QuotaExceededError");
      return put.call(this, value, name);
    };
    const latest = (names) => names.filter((name) => name.endsWith("left.zxs")).at(-1);
    globalThis.works = { damage: (store, names) => store.put("no state", latest(names)) };
  });
}

test("a full storage is told of once, loses nothing, and takes all once it has room", () =>
  play(
    TALLY,
    async (page) => {
      await tallyTo(page, 0, 1);
      await saveState(page);
      // So many states of this kind that each new one makes the session delete another.
      for (let count = 0; count < 4; count++) {
        await restart(page);
        await tallyTo(page, 0, 1);
      }
      await press(page, "Pause the program");
      await shows(status(page), "paused");
      const before = await stored(page);
      await page.evaluate("isFull = true");
      for (let count = 0; count < 3; count++) {
        await restart(page);
        await tallyTo(page, 0, 2);
      }
      await saveState(page);
      await shows(errors(page), "storage is full");
      assert.equal(await errors(page).count(), 1);
      assert.deepEqual(await stored(page), before);

      await page.evaluate("isFull = false");
      await press(page, "Saved");
      await page.getByText("not keeping new states").waitFor({ state: "hidden" });
      await reload(page);
      await press(page, "Saved");
      assert.equal(await shown(page), 2);
    },
    { prepare },
  ));

test("a SAVE whose earlier version cannot be put aside does not replace it", () =>
  play(
    '10 INPUT a: IF a THEN POKE 40000,a: PRINT a: SAVE "hi" CODE 40000,1: PRINT "saved ";a: GO TO 10\n20 LOAD "hi" CODE: PRINT "best ";PEEK 40000\n',
    async (page) => {
      await sees(page, "L");
      for (const score of [1, 2, 3]) {
        await enter(page, `${score}`);
        await sees(page, new RegExp(`${score}\\s+Start tape`));
        await page.keyboard.press("x");
        await sees(page, `saved ${score}`);
        await page.evaluate("isFull = true");
      }
      await shows(errors(page), "storage is full, and will not keep");
      assert.equal(await errors(page).filter({ hasText: ".tap" }).count(), 1);
      await reload(page);
      await shows(status(page), /./);
      await restart(page);
      await sees(page, /^\s*L$/);
      await enter(page, "0");
      await sees(page, "best 1");
    },
    { prepare },
  ));

test("a damaged state is told of, and the one before it serves", () =>
  play(
    TALLY,
    async (page) => {
      for (const count of [1, 2]) {
        await tallyTo(page, count - 1, count);
        await setHidden(page, true);
        await shows(status(page), "paused");
        await reload(page);
        await shows(status(page), "paused");
      }
      await page.goto("about:blank");
      await page.route(address("game.html"), (route) => route.fulfill({ contentType: "text/html", body: "" }), {
        times: 1,
      });
      await page.goto(address("game.html"));
      await stored(page, "damage");
      await page.reload();
      await shows(page.getByRole("log"), /cannot be restored/);
      await sees(page, /keys [12]\./);
      assert.equal(await page.locator(".notice").count(), 1);
    },
    { prepare },
  ));

test("a page that is refused its storage plays, says so once, and keeps states until it is left", () =>
  play(
    TALLY,
    async (page) => {
      await tallyTo(page, 0, 1);
      await saveState(page);
      await tallyTo(page, 1, 2);
      await press(page, "Saved");
      await page.getByText("not keeping new states").waitFor();
      await states(page).filter({ hasText: "Saved after" }).click();
      await sees(page, "keys 1.");
      assert.match((await errors(page).allTextContents()).join("|"), /^[^|]*refuses its storage[^|]*$/);
    },
    {
      prepare: (page) =>
        page.addInitScript(() => {
          IDBFactory.prototype.open = () => {
            throw new DOMException("denied", "SecurityError");
          };
        }),
    },
  ));

test("Q3: thirty SAVEs leave a quiet mark, and one file whose earlier versions can be put back or imported", () =>
  play(
    `#speed max
10 INPUT a: IF NOT a THEN LOAD "hi" CODE: PRINT "best ";PEEK 40000;".": GO TO 10
20 FOR i=1 TO a: POKE 40000,i: PRINT AT 0,0;"save ";i;".": SAVE "hi" CODE 40000,1: NEXT i: PRINT "done": GO TO 10
`,
    async (page) => {
      await sees(page, "L");
      await enter(page, "30");
      for (let count = 1; count <= 30; count++) {
        await sees(page, new RegExp(`save ${count}\\.\\s+Start tape`));
        await page.keyboard.press("x");
      }
      await sees(page, "done");
      await shows(status(page), "saved hi.tap");
      assert.equal(await page.locator(".notice").count(), 0);
      await page.locator(".marked").tap();
      assert.deepEqual(await page.locator(".shelf span").allTextContents(), ["hi.tap"]);
      await page.getByText("29 earlier versions").tap();
      await shows(page.locator(".shelf span"), "hi.1.tap");
      const versions = Array.from({ length: 29 }, (_, index) => `hi.${29 - index}.tap`);
      assert.deepEqual(await page.locator(".shelf span").allTextContents(), ["hi.tap", ...versions]);
      const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download hi.12.tap")]);
      await press(page, "Put back hi.7.tap");
      await page.getByText("30 earlier versions").waitFor();
      await press(page, "Restart now");
      await sees(page, /^\s*L$/);
      await enter(page, "0");
      await sees(page, "best 7.");

      await press(page, "Saved");
      await page.locator("input[type=file]").setInputFiles(write("notes.txt", "no tape"));
      await shows(page.getByRole("alert"), "notes.txt is not a file that SAVE writes");
      await page.locator("input[type=file]").setInputFiles(write("hi (1).tap", readFileSync(await download.path())));
      await page.getByText("31 earlier versions").waitFor();
      await press(page, "Restart now");
      await sees(page, /^\s*L$/);
      await enter(page, "0");
      await sees(page, "best 12.");
    },
    { context: PHONE },
  ));

for (const machine of ["zx81", "spectrum", "spectrum128", "ts2068"]) {
  test(`a replay from the page of a ${machine} plays to the same end in the command, also from a state`, () =>
    play(
      `#machine ${machine}\n10 LET N=0\n20 IF INKEY$="" THEN GO TO 20\n30 LET N=N+1\n40 PRINT "KEYS ";N;". ";RND\n50 IF INKEY$<>"" THEN GO TO 50\n60 GO TO 20\n`,
      async (page) => {
        for (const count of [1, 2]) {
          await shows(status(page), /./);
          await page.keyboard.down("x");
          await sees(page, `KEYS ${count}.`);
          await page.keyboard.up("x");
          await press(page, "Settings");
          const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download a replay")]);
          assert.equal(download.suggestedFilename(), "game.zxr");
          await download.saveAs(path("game.zxr"));
          const shownInPage = await screenText(page).textContent();
          assert.equal(zxrun("game.bas", "--replay", "game.zxr", "--headless").trim(), shownInPage.trim());
          await reload(page);
          await shows(status(page), "paused");
        }
      },
    ));
}
