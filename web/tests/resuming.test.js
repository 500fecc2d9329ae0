// programs.json has a name, bytes in base64 and perhaps a machine for each program.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { bareEngine, browse, launch } from "./support.js";

/** When the states are saved. Many programs are soon over, so the first come close together. */
const TICKS = [1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233];
const FRAMES = 100;

test("a state saved at any moment in wasm goes on to the same 64K as an unbroken run", async (context) => {
  const [programs, browser] = [JSON.parse(readFileSync("programs.json", "utf8")), await launch()];
  context.after(() => browser.close());
  await browse(browser, /^file:/, async (page) => {
    await bareEngine(page);
    const compare = async ([{ name, bytes, machine }, ...moments]) => {
      const file = { name, bytes: Uint8Array.from(atob(bytes), (sign) => sign.charCodeAt(0)) };
      const pairs = await globalThis.engine.call("resumed", file, { machine }, ...moments);
      return pairs.map(([unbroken, resumed]) => unbroken.findIndex((byte, address) => byte !== resumed[address]));
    };
    const differences = [];
    let count = 0;
    for (const program of programs) {
      for (const [index, address] of (await page.evaluate(compare, [program, TICKS, FRAMES])).entries()) {
        count++;
        if (address >= 0) differences.push(`${program.name}, saved at tick ${TICKS[index]}, differs at ${address}`);
      }
    }
    assert.deepEqual(differences, []);
    assert.ok(count > 2 * programs.length);
    console.log(`${count} states go on exactly`);
  });
});
