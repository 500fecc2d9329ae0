// The page's speed in headless Chromium, beside the command's. Any arguments are games to time as well.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";

import { bareEngine, browse, repository, write, zxrun } from "./support.js";
import { browser, firstPicture, inPage } from "./timing.js";

/** Seconds for which a game is timed, after as long again to get going. */
const PLAYING_TIME = 5;
/** It never waits: it pages, writes to the sound chip and redraws the whole screen, over and over. */
const BUSY_128K = `#machine spectrum128
10 CLEAR 32767: FOR a=32768 TO 32803: READ b: POKE a,b: NEXT a: RANDOMIZE USR 32768
20 DATA 243,28,123,230,7,246,16,1,253,127,237,121,6,255,237,121,6,191,237,89
30 DATA 33,0,64,115,35,124,254,91,32,249,0,0,0,0,24,221
`;

/** Seconds of processor that the pages and their workers have had. */
async function processorTime() {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  return processInfo.filter(({ type }) => type === "renderer").reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

/** The machine's seconds and the pictures painted in one of the host's, and the processor's time in one of the machine's. */
async function pace(page) {
  const moment = async () => [...(await page.evaluate("seen.moment")), await processorTime()];
  const before = await moment();
  await page.waitForTimeout(PLAYING_TIME * 1000);
  const [seconds, real, pictures, processor] = (await moment()).map((now, at) => now - before[at]);
  return [seconds / real, pictures / real, processor / seconds];
}

async function game(file) {
  const name = `${basename(file)}.html`;
  zxrun("convert", file, name);
  await firstPicture(name);
  await inPage(name, async (page) => {
    // A key starts the sound, whose cost then counts.
    await page.keyboard.press("Shift");
    await page.waitForTimeout(PLAYING_TIME * 1000);
    const [speed, pictures, load] = await pace(page);
    await page.getByLabel("Speed").selectOption("max");
    const [most] = await pace(page);
    console.log(
      `  ${(50 * speed).toFixed(1)} frames a second, ${pictures.toFixed(1)} painted as new, ${(20 * load).toFixed(1)} ms of processor a frame; ${most.toFixed(1)}x at full speed`,
    );
  });
}

/** Microseconds for one repetition: the best of three long runs, less the start-up. */
async function perRepetition(run) {
  const timed = async (count) => {
    const start = performance.now();
    await run(`${count}`);
    return performance.now() - start;
  };
  const startUp = Math.min(await timed(1), await timed(1));
  let count = 2;
  while ((await timed(count)) - startUp < 300) count *= 2;
  return ((Math.min(await timed(count), await timed(count), await timed(count)) - startUp) * 1000) / (count - 1);
}

async function basic(page) {
  const [folder, ratios] = [join(repository, "tests/benchmarks"), []];
  await bareEngine(page);
  for (const name of readdirSync(folder)) {
    const native = await perRepetition((count) =>
      zxrun(join(folder, name), "--headless", "--machine=spectrum", `--input=${count}`),
    );
    const script = async ([text, count]) => {
      const file = { name: "a.bas", bytes: new TextEncoder().encode(text) };
      const { ending } = await globalThis.engine.call("script", file, { machine: "spectrum" }, { answers: [count] });
      if (ending !== "report") throw new Error(`it ended as ${ending}`);
    };
    const wasm = await perRepetition((count) =>
      page.evaluate(script, [readFileSync(join(folder, name), "utf8"), count]),
    );
    ratios.push(native / wasm);
    console.log(
      `${name.padEnd(16)} native ${native.toFixed(1)} µs, wasm ${wasm.toFixed(1)} µs: ${(native / wasm).toFixed(2)}`,
    );
  }
  console.log(
    `BASIC in wasm, geometric mean: ${(ratios.reduce((a, b) => a * b) ** (1 / ratios.length)).toFixed(2)} of native`,
  );
}

zxrun("convert", join(repository, "programs/keno.bas"), "keno.html");
await firstPicture("keno.html");
for (const file of [
  write("busy-128k.bas", BUSY_128K),
  ...process.argv.slice(2).map((file) => resolve(process.env.INIT_CWD ?? "", file)),
])
  await game(file);
await browse(browser, /^file:/, basic);
await browser.close();
