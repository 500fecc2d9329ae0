// How long a gallery of 500 programs and one of 5,000 take to build, and how soon the larger opens and answers in
// headless Chromium. It needs GNU time. A number among the arguments gives the lines in each program.

import { spawnSync } from "node:child_process";
import { mkdirSync, statSync } from "node:fs";

import { address, browse, command, launch, path, write } from "./support.js";

const COUNTS = [500, 5000];
/** That gives as much text to search as real programs have, which is 3.7 kB each. */
const LINES = Number(process.argv[2] ?? 90);
const ROUNDS = 5;
const QUERIES = ["game 4999", "poke 23609", "no such words", "e"];

/** Xorshift, so that every run has the same programs. */
function generator(seed) {
  let state = Math.imul(seed + 1, 2654435761);
  return (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % limit;
  };
}

/** Every fifth is a near version of the one before it. */
function listing(number) {
  const random = generator(number % 5 === 4 ? number - 1 : number);
  const word = () => Array.from({ length: 3 + random(6) }, () => "etaoinshrdlucmfw"[random(16)]).join("");
  const name = () => "abcde"[random(5)];
  const statements = [
    () => `PRINT AT ${random(20)},0;"${word()} ${word()} ${word()}"`,
    () => `LET ${name()}=${name()}+${random(100)}: LET ${name()}=INT (RND*${random(999)})`,
    () => `IF ${name()}<0 THEN PRINT "${word()}": GO TO ${10 * (1 + random(LINES))}`,
    () => `POKE 23609,${random(50)}: REM ${word()} ${word()} ${word()}`,
  ];
  const lines = Array.from({ length: LINES }, (_, at) => `${10 * (at + 1)} ${statements[random(4)]()}\n`);
  return `#machine spectrum\n1 LET a=0: LET b=0: LET c=0: LET d=0: LET e=${number}: PRINT e\n${lines.join("")}`;
}

for (const count of COUNTS) {
  mkdirSync(path(`archive${count}`));
  for (let number = 0; number < count; number++) write(`archive${count}/Game_${number}.bas`, listing(number));
  const parameters = ["-f", "%U %S %M", command, "gallery", path(`archive${count}`), "-o", path(`site${count}`)];
  const { status, stderr } = spawnSync("/usr/bin/time", parameters, { encoding: "utf8" });
  if (status !== 0) throw new Error(`the gallery was not built: ${stderr}`);
  const [user, system, memory] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
  const sizes = ["index.html", "search.js"].map((name) => statSync(path(`site${count}/${name}`)).size / 1e6);
  console.log(
    `${count} programs: ${(user + system).toFixed(1)} s of CPU, ${Math.round(memory / 1024)} MiB,`,
    `an index of ${sizes[0].toFixed(1)} MB and ${sizes[1].toFixed(1)} MB of text`,
  );
}

/** The time since the page was asked for, once the results are complete and painted. It types any query first. */
async function answered(query) {
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const start = query ? performance.now() : 0;
  if (query) {
    const words = document.getElementById("words");
    words.value = query;
    words.dispatchEvent(new Event("input", { bubbles: true }));
  }
  while (!/title|Nothing/.test(document.getElementById("status")?.textContent)) await painted();
  await painted();
  return performance.now() - start;
}

const times = new Map();

/** Notes the time to each answer. With it goes the CPU time of the page's process, which other work disturbs less. */
async function timerOf(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  let spent = 0;
  return async (name, query) => {
    const elapsed = await page.evaluate(answered, query);
    const { metrics } = await session.send("Performance.getMetrics");
    const total = 1000 * metrics.find((metric) => metric.name === "ProcessTime").value;
    times.set(name, [...(times.get(name) ?? []), { elapsed, cpu: total - spent }]);
    spent = total;
  };
}

const browser = await launch();
const index = address(`site${COUNTS.at(-1)}/index.html`);
for (let round = 0; round < ROUNDS; round++) {
  await browse(browser, /^file:/, async (page) => {
    const time = await timerOf(page);
    await page.goto(index, { waitUntil: "domcontentloaded" });
    await time("opening");
    await time("the first search, which loads the text", "print");
    for (const query of QUERIES) await time(`then "${query}"`, query);
  });
  await browse(browser, /^file:/, async (page) => {
    const time = await timerOf(page);
    await page.goto(`${index}?q=poke+23609`, { waitUntil: "domcontentloaded" });
    await time("opening with a search in the address");
  });
}
await browser.close();
for (const [name, all] of times) {
  const median = (field) => Math.round(all.map((time) => time[field]).sort((a, b) => a - b)[ROUNDS >> 1]);
  console.log(`${name}: a median of ${median("elapsed")} ms, and ${median("cpu")} ms of CPU`);
}
