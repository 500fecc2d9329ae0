// An exported page, and a player's verbs in it.

import { readFileSync } from "node:fs";
import { after } from "node:test";

import { address, browse, launch, press, repository, write, zxrun } from "../support.js";

export * from "../support.js";

export const browser = await launch();
after(() => browser.close());

const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
export const PHONE = phone(390, 740);
export const PHONES = {
  "a phone": PHONE,
  "a small phone": phone(320, 568),
  "a phone on its side": phone(844, 390),
  "a small phone on its side": phone(568, 320),
};

export const demo = (name) => readFileSync(`${repository}/programs/${name}.bas`);

/** Such a page may ask for nothing but itself. */
export function play(listing, visit, options) {
  zxrun("convert", write("game.bas", listing), "game.html");
  const open = async (page, context) => {
    await options?.prepare?.(page);
    await page.goto(address("game.html"));
    await visit(page, context);
  };
  return browse(browser, /^file:.*\/game\.html$/, open, options?.context);
}

export const status = (page) => page.locator(".status");
export const named = (page, name) => page.getByRole("button", { name, exact: true });

export async function inSettings(page, work) {
  await press(page, "Settings");
  await work(page.getByRole("dialog", { name: "Settings" }));
  await page.keyboard.press("Escape");
}

export const restart = (page) =>
  press(page, "Settings").then(() => page.getByRole("dialog").getByRole("button", { name: "Restart" }).click());

/** A headless browser never hides a tab by itself. */
export function setHidden(page, isHidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, isHidden);
}

/** A place in an element, in fractions of its size from its middle. */
export async function placeIn(locator, across = 0, down = 0) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width * (0.5 + across), y: y + height * (0.5 + down) };
}

/** Fingers on the glass, each known by a number. */
export async function fingers(page) {
  const session = await page.context().newCDPSession(page);
  const down = new Map();
  const send = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  return {
    async put(id, place) {
      const type = down.has(id) ? "touchMove" : "touchStart";
      down.set(id, { id, ...place });
      await send(type, [...down.values()]);
    },
    async lift(id) {
      await send("touchEnd", [down.get(id)]);
      down.delete(id);
    },
  };
}
