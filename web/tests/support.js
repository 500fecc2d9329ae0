// Chromium, the command, and a user's verbs. ZXRUN names the command, and CHROMIUM a browser that is not on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import axe from "axe-core";
import { buildSync } from "esbuild";
import { chromium } from "playwright-core";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const command = process.env.ZXRUN ?? join(repository, "target/release/zxrun");
const folder = mkdtempSync(join(tmpdir(), "zxrun-web-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

export const path = (name) => join(folder, name);
export const address = (name) => pathToFileURL(path(name)).href;

export function write(name, content) {
  writeFileSync(path(name), content);
  return path(name);
}

export function zxrun(...parameters) {
  return execFileSync(command, parameters, { cwd: folder, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
}

/** What the command says of a file that it refuses. */
export function refusalOf(name) {
  const { status, stderr } = spawnSync(command, [name, "--headless"], { cwd: folder, encoding: "utf8" });
  assert.equal(status, 2);
  return stderr.replace(/^zxrun: /, "").trim();
}

export async function serve() {
  const server = spawn(command, ["web", "--port", "0", "--no-open"], { stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => server.kill());
  const [line] = await once(server.stdout, "data");
  return { address: String(line).trim(), stop: () => server.kill() && once(server, "exit") };
}

export function launch() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Lends a new profile. Its pages may ask for nothing but the files in `allowed`, may throw nothing, and may not run
 * into their own content policy, which would hide a request.
 */
export async function browse(browser, allowed, visit, options = {}) {
  const [context, faults] = [await browser.newContext(options), []];
  context.setDefaultTimeout(30_000);
  context.on("request", (request) => {
    if (!request.url().startsWith("blob:") && !allowed.test(request.url())) faults.push(`asked for ${request.url()}`);
  });
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  try {
    await visit(await context.newPage(), context);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

export const screenText = (page) => page.getByRole("region", { name: "The screen's text" });

export async function shows(locator, text) {
  try {
    await locator.filter({ hasText: text }).first().waitFor({ state: "attached" });
  } catch {
    assert.fail(`wanted ${text} in ${JSON.stringify(await locator.allTextContents())}`);
  }
}

export const sees = (page, text) => shows(screenText(page), text);

export async function enter(page, text) {
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** No person reloads within the millisecond that a file takes to be stored. A read waits for any such write. */
export async function reload(page) {
  await page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    for (const { name } of await indexedDB.databases()) {
      await result((await result(indexedDB.open(name))).transaction("files").objectStore("files").count());
    }
  });
  await page.reload();
}

/** Fails if axe finds anything serious. */
export async function checkAccess(page, what) {
  await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate("axe.run()");
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.ok(passes.length > 10);
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${what}: ${id} at ${nodes.map(({ target }) => target).join(", ")}`),
    [],
  );
}

export async function drop(page, ...names) {
  const files = names.map((name) => [name, readFileSync(path(name), "base64")]);
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files)
      dataTransfer.items.add(new File([Uint8Array.from(atob(bytes), (it) => it.charCodeAt(0))], name));
    document
      .querySelector(".cm-content")
      .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

/** Gives a page the bundle's engine, as `engine`, with nothing around it. */
export async function bareEngine(page) {
  zxrun("web", "-o", "site");
  const client = join(repository, "web/src/engine/client.ts");
  buildSync({ entryPoints: [client], bundle: true, globalName: "client", outfile: path("site/client.js") });
  write("site/bare.html", '<script src="engine.js"></script><script src="client.js"></script>');
  await page.goto(address("site/bare.html"));
  await page.evaluate(
    async () => void (globalThis.engine = await globalThis.client.Engine.start(globalThis.zxrunEngine)),
  );
}
