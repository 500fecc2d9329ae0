// What the pages keep in the browser: that of each program apart, and all that the release of tests/format-2 kept.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";

import { zipSync } from "fflate";

import {
  address,
  browse,
  enter,
  launch,
  press,
  reload,
  repository,
  sees,
  serve,
  shows,
  write,
  path,
  zxrun,
} from "./support.js";

const [browser, server] = await Promise.all([launch(), serve()]);
after(() => {
  server.stop();
  return browser.close();
});

const released = (name) => readFileSync(`${repository}/tests/format-2/browser/${name}`, "utf8");
/** It saves a score that is typed in, or for 0 shows the saved one. */
const GAME = released("game.bas");

/** Gives the page's origin the storage that was recorded. */
function restore(page, name) {
  return page.evaluate(async (json) => {
    const revive = (_, value) =>
      value?.base64 ? Uint8Array.from(atob(value.base64), (it) => it.charCodeAt(0)) : value;
    const recorded = JSON.parse(json, revive);
    Object.assign(localStorage, recorded.localStorage);
    Object.assign(sessionStorage, recorded.sessionStorage);
    for (const [name, entries] of Object.entries(recorded.databases)) {
      const opening = indexedDB.open(name);
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const transaction = opening.result.transaction("files", "readwrite");
      for (const [key, value] of entries) transaction.objectStore("files").put(value, key);
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    }
  }, released(name));
}

/** A page made from a `game.bas`, which `remark` makes a program of its own. */
function exported(name, remark) {
  zxrun("convert", write("game.bas", `${GAME}30 REM ${remark}\n`), name);
  return address(name);
}

async function answer(page, url, number) {
  await page.goto("about:blank");
  await page.goto(url);
  await sees(page, /^\s*L\s*$/);
  await enter(page, `${number}`);
}

async function score(page, url, number) {
  await answer(page, url, number);
  await sees(page, /Start tape|STOP/);
  await page.keyboard.press("Enter");
  await shows(page.locator(".status"), "saved hi.tap");
  await shows(page.locator(".shelf"), "hi.tap");
  // A page that is left sooner goes on from there.
  await sees(page, "STOP");
  await reload(page);
}

/** With no number, there must be no score. */
async function hasBest(page, url, number) {
  await answer(page, url, 0);
  await (number ? sees(page, `best ${number}`) : shows(page.locator(".status"), 'found no "hi"'));
}

async function keepScoresApart(page, first, second) {
  await score(page, first, 11);
  await hasBest(page, second);
  await score(page, second, 22);
  await hasBest(page, first, 11);
  await hasBest(page, second, 22);
}

test("two pages from files of one name have files of their own", () =>
  browse(browser, /^file:/, (page) => keepScoresApart(page, exported("one.html", 1), exported("two.html", 2))));

test("so do two programs of one .zip, as pages and in a gallery", async () => {
  mkdirSync(path("archive"));
  write("archive/both.zip", zipSync({ "a.bas": Buffer.from(`${GAME}30 REM a`), "b.bas": Buffer.from(GAME) }));
  zxrun("convert", "archive/both.zip", "a.html", "--program=1");
  zxrun("convert", "archive/both.zip", "b.html", "--program=2");
  await browse(browser, /^file:/, (page) => keepScoresApart(page, address("a.html"), address("b.html")));
  zxrun("gallery", "archive", "-o", "gallery");
  const { programs } = JSON.parse(readFileSync(path("gallery/gallery.json"), "utf8"));
  const plays = programs.map(({ play }) => `${address("gallery")}/${play}`);
  await browse(browser, /^file:/, (page) => keepScoresApart(page, ...plays));
});

test("a page keeps its files when it is moved, and when its program is changed", () =>
  browse(browser, /^file:/, async (page) => {
    await score(page, exported("here.html", 1), 33);
    await hasBest(page, exported("there.html", 1), 33);
    await hasBest(page, exported("there.html", 2), 33);
  }));

test("a page finds the files that the release kept, and a deleted one stays deleted", () =>
  browse(browser, /^file:/, async (page) => {
    write("empty.html", "");
    await page.goto(address("empty.html"));
    await restore(page, "page.json");
    const url = exported("game.html", 1);
    await hasBest(page, url, 77);
    await press(page, "Saved");
    await page.getByText("1 earlier version").click();
    await shows(page.locator(".shelf"), "hi.1.tap");
    page.on("dialog", (dialog) => dialog.accept());
    await press(page, "Delete hi.1.tap");
    await press(page, "Delete hi.tap");
    await reload(page);
    await hasBest(page, url);
  }));

const playground = new RegExp(`^${server.address}`);
/** The name, the machine, the text and the output of each listing that the release kept and made a link to. */
const LISTINGS = [
  ["sums £.bas", "zx81", '10 PRINT "SUM ";6*7', "SUM 42"],
  ["tune.bas", "spectrum128", '10 PRINT "tune £ </b>"', "tune £ </b>"],
  ["timex.bas", "ts2068", '10 PRINT "timex"', "timex"],
  ["plain.bas", "", '10 print "plain"', "plain"],
];

async function isOpen(page, [name, machine, text, printed]) {
  await sees(page, printed);
  assert.equal(await page.getByLabel("The listing's name").inputValue(), name);
  assert.equal(await page.locator("#machine").inputValue(), machine);
  assert.equal(await page.locator(".cm-content").textContent(), text);
}

test("the release's links open whole", () =>
  browse(browser, playground, async (page) => {
    for (const [index, link] of released("links.txt").trim().split("\n").entries()) {
      await page.goto("about:blank");
      await page.goto(server.address + link);
      await isOpen(page, LISTINGS[index]);
    }
  }));

test("the playground finds the release's listings, dropped tape, saved file and unsaved lines", () =>
  browse(browser, playground, async (page) => {
    await page.goto(`${server.address}nothing`);
    await restore(page, "playground.json");
    await page.goto(server.address);
    await sees(page, "second part");

    await press(page, "Prompt");
    await shows(page.locator(".status"), "RECOVER");
    await enter(page, "recover");
    await sees(page, '"unsaved"');
    await press(page, "My work");
    await press(page, "Open one.tap");
    await sees(page, "saved42");
    for (const listing of LISTINGS) {
      await press(page, "My work");
      await press(page, `Open ${listing[0]}`);
      await isOpen(page, listing);
    }
  }));
