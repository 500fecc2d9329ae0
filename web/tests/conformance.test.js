// Each case in cases.json has how it ends natively, and a hash of all 64K.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { bareEngine, browse, launch } from "./support.js";

test("every case leaves the same bytes in wasm", async (context) => {
  const [cases, browser] = [JSON.parse(readFileSync("cases.json", "utf8")), await launch()];
  context.after(() => browser.close());
  assert.ok(cases.length > 1000);
  await browse(browser, /^file:/, async (page) => {
    await bareEngine(page);
    const outcomes = await page.evaluate(async (cases) => {
      const all = [];
      for (const { listing, machine, script } of cases) {
        const file = { name: "a.bas", bytes: new TextEncoder().encode(listing) };
        const outcome = globalThis.engine.call("script", file, { machine }, script).then(async ({ ending, memory }) => {
          const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", memory));
          return `${ending} ${btoa(String.fromCharCode(...hash))}`;
        });
        all.push(await outcome.catch((error) => error.message));
      }
      return all;
    }, cases);
    const differences = cases.flatMap(({ label, outcome }, at) =>
      outcome === outcomes[at] ? [] : `${label}: ${outcomes[at]}, natively ${outcome}`,
    );
    assert.deepEqual(differences, []);
    console.log(`${cases.length} cases are the same`);
  });
});
