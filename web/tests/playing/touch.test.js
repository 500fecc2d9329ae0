// The pad, the keyboard on the screen, and a gamepad.

import assert from "node:assert/strict";
import { test } from "node:test";

import { demo, fingers, inSettings, named, PHONE, PHONES, placeIn, play, press, restart } from "./support.js";
import { screenText, sees, shows, status } from "./support.js";

const PORT =
  '#controls up=up down=down left=left right=right fire=fire\n10 PRINT AT 0,0;"port ";IN 31;". ": GO TO 10\n';
const KEYS = '#controls up=q down=a left=o right=p fire=m\n10 PRINT AT 0,0;"key ";INKEY$;". ": GO TO 10\n';
const ECHO = '10 INPUT LINE a$: PRINT "got ";a$;".": GO TO 10\n';
/** Where a thumb is on the pad, and what a Kempston joystick then reads. */
const WAYS = [
  [0.35, 0, 1],
  [0.3, 0.3, 5],
  [0, 0.35, 4],
  [-0.3, 0.3, 6],
  [-0.35, 0, 2],
  [-0.3, -0.3, 10],
  [0, -0.35, 8],
  [0.3, -0.3, 9],
  [0, 0, 0],
  [0.7, 0, 1],
];

const keyboard = (page) => page.getByRole("group", { name: "The computer's keyboard" });

async function tap(page, ...names) {
  for (const name of names) await keyboard(page).getByRole("button", { name, exact: true }).tap();
}

/** What is wrong with the buttons and legends that are in sight. */
function faults(page, leastSize) {
  return page.evaluate((leastSize) => {
    const all = (selector) => [...document.querySelectorAll(selector)].filter((own) => own.checkVisibility());
    const faults = [];
    const picture = document.querySelector(".screen").getBoundingClientRect();
    if (picture.width < 200 || picture.height < 150) faults.push(`the picture has ${picture.width}x${picture.height}`);
    for (const button of all(".deck button:enabled, .tools button")) {
      const { left, top, right, bottom, width, height } = button.getBoundingClientRect();
      const isOnTop = button.contains(document.elementFromPoint(left + width / 2, top + height / 2));
      if (!isOnTop || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight)
        faults.push(`${button.ariaLabel} is out of reach`);
      if (button.closest(".deck") && Math.min(width, height) < leastSize) faults.push(`${button.ariaLabel} is small`);
      if (button.scrollWidth > width + 2 || button.scrollHeight > height + 2) faults.push(`${button.ariaLabel} spills`);
    }
    for (const legend of all(".deck [data-legend]"))
      if (parseFloat(getComputedStyle(legend).fontSize) < 11) faults.push(`${legend.dataset.legend} is in small type`);
    return faults;
  }, leastSize);
}

for (const [device, context] of Object.entries(PHONES)) {
  test(`Q5: on ${device}, a thumb slides eight ways while another fires`, () =>
    play(
      PORT,
      async (page) => {
        await sees(page, "port 0.");
        assert.deepEqual(await faults(page, 35), []);
        const hand = await fingers(page);
        for (const [across, down, port] of WAYS) {
          await hand.put(1, await placeIn(page.locator(".stick"), across, down));
          await sees(page, `port ${port}.`);
        }
        await hand.put(2, await placeIn(named(page, "Fire")));
        await sees(page, "port 17.");
        await hand.lift(1);
        await sees(page, "port 16.");
        await hand.lift(2);
        await sees(page, "port 0.");
      },
      { context },
    ));

  test(`Q5: on ${device}, every legend of the keyboard is legible, with each shift`, async () => {
    for (const [machine, shifts] of [
      ["spectrum", ["SYMBOL SHIFT", "SYMBOL SHIFT", "CAPS SHIFT", "SYMBOL SHIFT", "SYMBOL SHIFT"]],
      ["zx81", ["SHIFT", "NEW LINE"]],
    ]) {
      const visit = async (page) => {
        await named(page, "Q").waitFor();
        assert.deepEqual(await faults(page, 28), []);
        for (const shift of shifts) {
          await tap(page, shift);
          assert.deepEqual(await faults(page, 28), []);
        }
        await page.locator(".caps[data-gives^=extended]").waitFor();
        assert.deepEqual(await faults(page, 28), []);
      };
      await play(`#machine ${machine}\n10 REM\n`, visit, { context });
    }
  });

  test(`on ${device}, the program's other keys have large buttons, with a pad or without`, async () => {
    for (const [five, keys] of [
      ["", "1234qwerasdfzxcv"],
      ["left=o right=p fire=m", "1234567890yn"],
    ]) {
      const visit = async (page) => {
        await sees(page, "key .");
        const labels = await page.locator(".others button").evaluateAll((all) => all.map((own) => own.ariaLabel));
        assert.equal(labels.join(""), keys.toUpperCase());
        assert.deepEqual(await faults(page, 35), []);
        await (await fingers(page)).put(1, await placeIn(named(page, "3")));
        await sees(page, "key 3.");
      };
      await play(KEYS.replace(/.*/, `#controls ${five} buttons=${[...keys].reverse().join(",")}`), visit, { context });
    }
  });
}

test("Q6: nothing on Spinner's pad stops it, and its own keys are there", () =>
  play(
    demo("spinner"),
    async (page) => {
      await sees(page, "EACH KEY SPINS");
      await page.locator(".pad [data-legend=W]").waitFor();
      const hand = await fingers(page);
      const places = await Promise.all(
        (await page.locator(".pad button:visible:enabled").all()).map((own) => placeIn(own)),
      );
      for (const place of places) {
        await hand.put(1, place);
        await hand.lift(1);
      }
      await page.keyboard.press("Pause");
      await shows(status(page), "paused");
    },
    { context: PHONE },
  ));

test("the pad is labelled with the program's keys, and the player can set any of them", () =>
  play(
    KEYS,
    async (page) => {
      await sees(page, "key .");
      assert.equal(await named(page, "Left").getAttribute("data-legend"), "O");
      await inSettings(page, async (dialog) => {
        await shows(dialog, "The program's author has chosen these");
        await dialog.getByLabel("The key for Left").selectOption("Z");
      });
      await page.locator(".left[data-legend=Z]").waitFor();
      const hand = await fingers(page);
      await hand.put(1, await placeIn(named(page, "Left")));
      await sees(page, "key z.");
      await hand.put(1, await placeIn(named(page, "Right")));
      await sees(page, "key p.");
    },
    { context: PHONE },
  ));

test("Q5: in a game, a finger slides from one key of the keyboard to another", () =>
  play(
    KEYS,
    async (page) => {
      await sees(page, "key .");
      await named(page, "Keys").tap();
      const hand = await fingers(page);
      for (const key of ["G", "H"]) {
        await hand.put(1, await placeIn(named(page, key)));
        await sees(page, `key ${key.toLowerCase()}.`);
      }
      await hand.lift(1);
      await sees(page, "key .");
    },
    { context: PHONE },
  ));

test("the keyboard comes for INPUT, its shifts wait for the next key, and it gives way to the pad", () =>
  play(
    `#controls left=o right=p\n10 PAUSE 0: INPUT LINE a$: PRINT "got ";a$\n20 IF INKEY$<>"p" THEN GO TO 20\n`,
    async (page) => {
      await named(page, "Left").tap();
      await tap(page, "A", "CAPS SHIFT", "B", "SYMBOL SHIFT", "K", "C", "Delete", "7", "ENTER");
      await sees(page, "got aB+7");
      await named(page, "Left").waitFor();
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    },
    { context: PHONE },
  ));

test("Q5: Restart lets go of a shift", () =>
  play(
    ECHO,
    async (page) => {
      await tap(page, "CAPS SHIFT");
      await page.locator(".key.pressed").waitFor();
      await restart(page);
      await page.locator(".key.pressed").waitFor({ state: "detached" });
      await tap(page, "A", "ENTER");
      await sees(page, "got a.");
    },
    { context: PHONE },
  ));

test("Q5: Tab reaches the keys, and Enter presses them", () =>
  play(ECHO, async (page) => {
    await sees(page, "L");
    for (const name of ["Keys", "3", "ENTER"]) {
      while ((await page.evaluate("document.activeElement.ariaLabel")) !== name) await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
    }
    await sees(page, "got 3.");
  }));

test("Q6: a touch cannot stop Keno's question, and Continue goes on after a key that has", () =>
  play(
    demo("keno"),
    async (page) => {
      await sees(page, "Instructions?");
      await page.locator("[data-key=ArrowDown]:disabled").waitFor();
      await page.keyboard.press("Control+6");
      await sees(page, "STOP in INPUT");
      await tap(page, "X", "SPACE");
      await named(page, "Continue the program").tap();
      await sees(page, "Instructions?");
    },
    { context: PHONE },
  ));

for (const machine of ["zx81", "spectrum", "spectrum128", "ts2068"]) {
  test(`Q6: a ${machine} goes on after BREAK, and starts again after its end`, () =>
    play(
      `#machine ${machine}\n10 PRINT "BEGUN"\n20 IF INKEY$<>"E" AND INKEY$<>"9" THEN GO TO 20\n30 PRINT "ENDED"\n`,
      async (page) => {
        await sees(page, "BEGUN");
        await page.keyboard.press("Escape");
        await press(page, "Continue the program");
        await named(page, "Restart").waitFor({ state: "hidden" });
        await page.keyboard.press("9");
        await sees(page, "ENDED");
        await named(page, "Restart").waitFor();
        assert.ok(await named(page, "Continue the program").isHidden());
        await press(page, "Restart");
        await sees(page, /^BEGUN$/);
        assert.doesNotMatch(await screenText(page).textContent(), /ENDED/);
      },
    ));
}

test("a gamepad works the controls in force, or the keys that are chosen, and pauses", () =>
  play(PORT.replace(';". "', ';" key ";INKEY$;". "'), async (page) => {
    const hold = (pad) => page.evaluate((pad) => void (navigator.getGamepads = () => [null, pad]), pad);
    await sees(page, "port 0");
    await hold({ axes: [1, 0], buttons: [{ pressed: true }] });
    await page.evaluate(() => void dispatchEvent(new Event("gamepadconnected")));
    await sees(page, "port 17");
    await hold(null);
    await sees(page, "port 0");
    await inSettings(page, (dialog) => dialog.getByLabel("What the arrows").selectOption("Q A O P"));
    await shows(page.locator(".legend"), "↑Q↓A←O→PSpace");
    await hold({ axes: [], buttons: { 12: { pressed: true } } });
    await sees(page, "key q.");
    await hold({ axes: [], buttons: { 8: { pressed: true } } });
    await shows(status(page), "paused");
  }));
