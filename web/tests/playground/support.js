// The playground, as `zxrun web` serves it, and a person's verbs in it.

import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { after } from "node:test";

import { browse, launch, path, press, sees, serve, write, zxrun } from "../support.js";

export { address, browse, drop, enter, path, press, refusalOf, reload, sees, shows, write, zxrun } from "../support.js";

export const [browser, server] = await Promise.all([launch(), serve()]);
after(() => {
  server.stop();
  return browser.close();
});

export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
export const allowed = new RegExp(`^(${server.address}(index.html|(engine|player-engine|offline).js)?|file:.*)$`);

export const editor = (page) => page.locator(".cm-content");
export const text = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");
export const notices = (page) => page.getByRole("log");
export const place = (page) => page.locator(".zx-place");
export const variables = (page) => page.locator("#variables");
export const status = (page) => page.locator(".status");
export const isKept = (page) => page.locator("#keeping[data-keeping=kept]").waitFor();

export const isCalled = (page, name) => page.waitForFunction((name) => document.title.startsWith(name), name);

export function visit(work, options) {
  const begin = async (page, context) => {
    await page.goto(server.address);
    await sees(page, "0 OK");
    await work(page, context);
  };
  return browse(browser, allowed, begin, options);
}

export async function begin(page, text) {
  await press(page, "New");
  await page.keyboard.insertText(text);
}

export async function run(page, text) {
  await begin(page, text);
  await press(page, "Run");
}

export async function choose(page, menu, item) {
  await press(page, menu);
  await press(page, item);
}

export async function saved(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  await download.saveAs(path(download.suggestedFilename()));
  return download.suggestedFilename();
}

export const downloaded = (page, what) => saved(page, () => choose(page, "Download", what));

export async function linkOf(page) {
  await press(page, "Link");
  await page.getByRole("dialog", { name: "Link" }).waitFor();
  const link = await page.getByRole("textbox", { name: "The link" }).inputValue();
  await page.keyboard.press("Escape");
  return link;
}

/** Finds some text with the editor's own search, and types over it. */
export async function replace(page, old, typed) {
  await select(page, old);
  await page.keyboard.type(typed);
}

export async function select(page, wanted) {
  await editor(page).press("Control+Home");
  await page.keyboard.press("Control+f");
  await page.keyboard.type(wanted);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
}

export async function setBreakpoint(page, wanted) {
  await select(page, wanted);
  await page.keyboard.press("F9");
}

export async function command(page, line) {
  await page.getByLabel("A command for the debugger").fill(line);
  await page.keyboard.press("Enter");
  await page
    .locator("#log .entry", { hasText: `> ${line}` })
    .last()
    .waitFor();
}

export function writeAll(files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    write(name, content);
  }
}

/** A tape whose BASIC loads some code and calls it. It prints `ANSWER 42`. */
export function mixedTape(name) {
  writeAll({
    "mix/main.bas":
      '#autostart 10\n10 CLEAR 39999: LOAD ""CODE\n20 PRINT "ANSWER ";USR 40000\n#tape code "code.asm" name "code"\n',
    "mix/code.asm": " org 40000\n ld bc,42\n ret\n",
  });
  zxrun("convert", "mix", name);
  return name;
}
