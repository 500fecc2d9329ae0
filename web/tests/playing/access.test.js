// Screen readers, the focus, other keyboards, an iPhone's sound, and the television look.

import assert from "node:assert/strict";
import { test } from "node:test";

import { checkAccess, demo, enter, inSettings, PHONES, play, press, screenText, sees, shows } from "./support.js";

const ECHO = '10 INPUT LINE a$: PRINT "got ";a$;".": GO TO 10\n';
const GUESS = `10 INPUT "Guess? ";g
20 PRINT "Too low" AND g<50;"Too high" AND g>50: GO TO 10
`;

/** Notes all that is added to the live region. */
function listen(page) {
  return page.addInitScript(() => {
    globalThis.heard = [];
    const note = ({ target, addedNodes }) =>
      target.ariaLive &&
      addedNodes.forEach((added) => globalThis.heard.push(...[...added.childNodes].map((own) => own.textContent)));
    new MutationObserver((changes) => changes.forEach(note)).observe(document, { childList: true, subtree: true });
  });
}

async function heardUntil(page, last, count = 1) {
  const isOver = ([last, count]) => globalThis.heard.filter((phrase) => phrase.includes(last)).length >= count;
  await page.waitForFunction(isOver, [last, count], { timeout: 120_000 });
  return page.evaluate("heard.splice(0)");
}

const hasFocus = (page) => page.evaluate("document.activeElement.role === 'application'");

test("Q2: each reply is heard, in order", () =>
  play(
    GUESS,
    async (page) => {
      await sees(page, "Guess?");
      for (const guess of [10, 90, 20, 80, 30]) await enter(page, `${guess}`);
      const replies = (await heardUntil(page, "Too", 5)).filter((phrase) => phrase !== "Guess?");
      assert.deepEqual(replies, ["Too low", "Too high", "Too low", "Too high", "Too low"]);
    },
    { prepare: listen },
  ));

test("Q2: Keno's twenty numbers are heard, and none of its graphics", () =>
  play(
    demo("keno"),
    async (page) => {
      assert.ok((await heardUntil(page, "Instructions?")).includes("The casino number game"));
      await page.getByLabel("Speed").selectOption("10");
      await page.getByRole("application").focus();
      await enter(page, "n");
      await sees(page, "Your bet");
      await enter(page, "1");
      for (let marker = 1; marker <= 10; marker++) {
        await heardUntil(page, `marker no.${marker}:`);
        await enter(page, `${marker}`);
      }
      const heard = await heardUntil(page, /* Either it asks to play again, or the player is broke. */ "You ");
      const drawn = heard.slice(1).filter((phrase) => /^\d+$/.test(phrase));
      assert.equal(new Set(drawn).size, 20, heard.join("|"));
      assert.doesNotMatch(heard.join("") + (await screenText(page).textContent()), /[^ -~\n]/);
    },
    { prepare: listen },
  ));

test("Q2: all ninety numbers of Bingo's card are heard", () =>
  play(
    demo("bingo"),
    async (page) => {
      await heardUntil(page, "ENTER to start");
      await enter(page, "");
      const heard = (await heardUntil(page, "S: skip")).join(" ");
      const numbers = new Set(heard.match(/\d+/g).map(Number));
      assert.deepEqual(
        Array.from({ length: 90 }, (_, index) => index + 1).filter((own) => !numbers.has(own)),
        [],
      );
    },
    { prepare: listen },
  ));

test("Q4: after any control, keys go to the program, and a frame shows that they do", () =>
  play(ECHO, async (page) => {
    const frame = () => page.evaluate("getComputedStyle(document.querySelector('.screen'), '::after').borderTopWidth");
    const uses = {
      button: () => press(page, "Sound"),
      dialog: () => inSettings(page, () => undefined),
      closed: () => press(page, "Saved").then(() => press(page, "Close")),
      list: () =>
        page
          .getByLabel("Speed")
          .click()
          .then(() => page.keyboard.press("Escape")),
      nothing: () => page.locator(".status").click(),
      tab: async () => {
        await page.keyboard.press("Tab");
        assert.equal(await frame(), "0px");
      },
    };
    await sees(page, "L");
    for (const [name, use] of Object.entries(uses)) {
      await use();
      await enter(page, name);
      await sees(page, `got ${name}.`);
      assert.ok(await hasFocus(page));
      assert.equal(await frame(), "2px");
    }
  }));

test("Q7: signs typed with Option, and letters of other alphabets, reach the program", () =>
  play(ECHO, async (page) => {
    await sees(page, "L");
    const events = [
      { key: "#", code: "Digit3", altKey: true },
      { key: "@", code: "KeyL", altKey: true },
      // This is the browser's, for its address bar.
      { key: "d", code: "KeyD", altKey: true },
      { key: "й", code: "KeyQ" },
      { key: "Ф", code: "KeyA", shiftKey: true },
      { key: "б", code: "Comma" },
      { key: "λ", code: "KeyL" },
      { key: "ש", code: "KeyA" },
      { key: "é", code: "Digit2" },
    ];
    await page.evaluate((events) => {
      for (const event of events)
        for (const type of ["keydown", "keyup"])
          document.activeElement.dispatchEvent(new KeyboardEvent(type, { ...event, bubbles: true, cancelable: true }));
    }, events);
    await page.keyboard.press("Enter");
    await sees(page, "got #@qA,la2.");
  }));

test("Q7: the page asks to play through an iPhone's silent switch, unless its own sound is off", () =>
  play(
    ECHO,
    async (page) => {
      await sees(page, "L");
      await page.keyboard.press("a");
      await page.waitForFunction(() => navigator.audioSession.type === "playback");
      await press(page, "Sound");
      await page.waitForFunction(() => navigator.audioSession.type === "ambient");
    },
    {
      prepare: (page) =>
        page.addInitScript(() => Object.defineProperty(navigator, "audioSession", { value: { type: "auto" } })),
    },
  ));

test("pixels are crisp, until the television look gives them scan lines and soft edges", () =>
  play("10 BORDER 0: PAUSE 0\n", async (page) => {
    /** The red of two rows of three pixels, across the paper's left edge. */
    const hasReds = (reds) =>
      page.waitForFunction((reds) => {
        const { data } = document.querySelector(".screen canvas").getContext("2d").getImageData(63, 100, 3, 2);
        const paper = data[8];
        return paper > 150 && reds.every((part, at) => Math.abs(data[4 * at] / paper - part) < 0.03);
      }, reds);
    await page.locator(".screen canvas").waitFor();
    await hasReds([0, 1, 1, 0, 1, 1]);
    await inSettings(page, (dialog) => dialog.getByLabel("Television look").check());
    await hasReds([0.25, 0.75, 1, 0.19, 0.56, 0.75]);
  }));

for (const [device, context] of [["a desktop", {}], ...Object.entries(PHONES)]) {
  test(`axe finds nothing serious on ${device}`, () =>
    play(
      `#controls up=q down=a left=o right=p fire=space
10 FOR i=1 TO 2: POKE 40000,i: PRINT i: SAVE "hi" CODE 40000,1: NEXT i: PRINT "on"
20 IF INKEY$<>"e" THEN GO TO 20
`,
      async (page) => {
        for (const count of [1, 2]) {
          await sees(page, new RegExp(`${count}\\s+Start tape`));
          await page.keyboard.press("x");
        }
        await sees(page, "on");
        await checkAccess(page, "a game");
        await press(page, "Keys");
        await press(page, "Pause the program");
        await shows(page.locator(".status"), "paused");
        await checkAccess(page, "the keyboard, in a pause");
        await inSettings(page, () => checkAccess(page, "the settings"));
        await press(page, "Saved");
        await page.getByText("1 earlier version").click();
        await page.locator(".state").first().waitFor();
        await checkAccess(page, "what is saved");
      },
      { context },
    ));
}
