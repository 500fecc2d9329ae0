// What the benchmarks of the pages share.

import { address, browse, launch } from "./support.js";

export const browser = await launch();
export const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/** Notes when the first picture is painted, how many are, and the machine's time. */
function observe() {
  const seen = (globalThis.seen = { pictures: 0 });
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...parameters) {
    putImageData.apply(this, parameters);
    seen.first ??= performance.now();
    seen.pictures++;
  };
  globalThis.Worker = class extends Worker {
    constructor(script) {
      super(script);
      this.addEventListener("message", ({ data }) => {
        globalThis.onAnswer?.(data);
        if (data.kind === "view") seen.moment = [data.news.seconds, performance.now() / 1000, seen.pictures];
      });
    }
  };
}

/** In a new profile, which has nothing cached. */
export async function inPage(name, measure) {
  let result;
  await browse(browser, /^file:/, async (page) => {
    await page.addInitScript(observe);
    await page.goto(address(name));
    await page.waitForFunction(() => globalThis.seen.first);
    result = await measure(page);
  });
  return result;
}

export async function firstPicture(name) {
  const times = [];
  for (let run = 0; run < 5; run++) times.push(await inPage(name, (page) => page.evaluate("seen.first")));
  console.log(`first picture, ${name}: median ${median(times).toFixed(0)} ms, slowest ${times.at(-1).toFixed(0)} ms`);
}
