// Pages that `zxrun convert` and `zxrun gallery` write, opened from the disk.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, statSync } from "node:fs";
import { test } from "node:test";

import { address, browse, browser, enter, path, play, press, reload, repository } from "./playing/support.js";
import { screenText, sees, shows, status, write, zxrun } from "./playing/support.js";

test("Keno is played through a round", () =>
  play(readFileSync(`${repository}/programs/keno.bas`), async (page) => {
    assert.ok(statSync(path("game.html")).size < 1_500_000);
    await sees(page, "Instructions?");
    await page.getByLabel("Speed").selectOption("max");
    await page.getByRole("application").focus();
    await enter(page, "n");
    await sees(page, "Your bet");
    await enter(page, "5");
    for (let marker = 1; marker <= 10; marker++) {
      await sees(page, `marker no.${marker}:`);
      await enter(page, `${marker * 7}`);
    }
    await sees(page, "Play again?");
  }));

test("a project's page has all its parts", async () => {
  mkdirSync(path("parts"));
  write("parts/main.bas", '#machine spectrum\n#code "answer.asm"\n10 PRINT "from code: ";USR @answer\n');
  write("parts/answer.asm", "  org 50000\nanswer: ld bc,42\n  ret\n");
  zxrun("convert", "parts", "parts.html");
  await browse(browser, /parts\.html$/, async (page) => {
    await page.goto(address("parts.html"));
    await sees(page, "from code: 42");
  });
});

test("a name and a text that look like markup stay text", async () => {
  const name = "<img src=x onerror=alert(1)>{{engine}}$&.bas";
  zxrun("convert", write(name, '10 PRINT "</script><!--<b>x"\n'), "odd.html");
  await browse(browser, /odd\.html$/, async (page) => {
    await page.goto(address("odd.html"));
    await sees(page, "</script><!--<b>x");
    assert.equal(await page.title(), name.slice(0, -4));
    assert.equal(await page.locator("img, b").count(), 0);
  });
});

test("a page starts where --start says, and keeps the variables that its program needs", async () => {
  zxrun("convert", write("a.bas", '10 PRINT "ten"\n20 PRINT "twenty"\n'), "started.html", "--start=20");
  zxrun("convert", `${repository}/tests/faults/saved-variables.p`, "saved.html");
  await browse(browser, /(started|saved)\.html$/, async (page) => {
    await page.goto(address("started.html"));
    await sees(page, "twenty");
    assert.doesNotMatch(await screenText(page).textContent(), /\bten\b/);
    await page.goto(address("saved.html"));
    await sees(page, "42");
  });
});

test("BASIC that reads the ROM's bytes waits, says why, and goes on at a key", () =>
  play('10 LET a=PEEK 1: PRINT "went on"\n', async (page) => {
    await shows(page.getByRole("log"), "stand-in bytes");
    assert.doesNotMatch(await screenText(page).textContent(), /went on/);
    await page.getByRole("application").focus();
    await page.keyboard.press("x");
    await sees(page, "went on");
  }));

test("a damaged page says so", async () => {
  zxrun("convert", write("a.bas", "10 PRINT 1\n"), "whole.html");
  write(
    "damaged.html",
    readFileSync(path("whole.html"), "utf8").replace(/(zxrunProgram=\["[^"]*","[^"]{20})[^"]*/, "$1"),
  );
  await browse(browser, /damaged\.html$/, async (page) => {
    await page.goto(address("damaged.html"));
    await shows(page.getByRole("log"), "the program in this page is damaged");
  });
});

test("a listing in another country's encoding reads as it does in the command", () => {
  // In code page 866, where 0xDB is a solid block. Its row of Russian tells the encoding.
  const russian = Buffer.from("9de2a020afe0aea3e0a0acaca020afa5e7a0e2a0a5e220aaaea420a7ada0aaa020", "hex").toString(
    "latin1",
  );
  const listing = `# ${russian}\n10 PRINT "the code of the block that fills a whole cell is ";CODE "\xdb"\n`;
  return play(Buffer.from(listing, "latin1"), (page) => sees(page, "is 143"));
});

test("it starts in silence, and a BEEP has its pitch after the first key", () => {
  const prepare = (page) =>
    page.addInitScript(() => {
      const { start } = AudioBufferSourceNode.prototype;
      globalThis.heard = [];
      AudioBufferSourceNode.prototype.start = function (when) {
        globalThis.heard.push(this.buffer);
        start.call(this, when);
      };
    });
  return play(
    '10 PRINT "playing"\n20 BEEP 5,9: GO TO 20\n',
    async (page) => {
      await sees(page, "playing");
      assert.equal(await page.evaluate("heard.length"), 0);
      await page.keyboard.press("a");
      await page.waitForFunction(() => globalThis.heard.length > 40);
      const hertz = await page.evaluate(() => {
        const samples = globalThis.heard.flatMap((buffer) => [...buffer.getChannelData(0)]);
        const rises = samples.flatMap((sample, at) => (sample > 0 && samples[at - 1] <= 0 ? [at] : []));
        const periods = rises
          .slice(1)
          .map((at, count) => at - rises[count])
          .sort((a, b) => a - b);
        return globalThis.heard[0].sampleRate / periods[periods.length >> 1];
      });
      assert.ok(Math.abs(hertz - 440) < 6, `${hertz} Hz`);
    },
    { prepare },
  );
});

test("it fills the screen, and what it saves outlasts a reload", () =>
  play(
    '10 INPUT a: IF a THEN POKE 40000,a: SAVE "kept" CODE 40000,1: STOP\n20 LOAD "kept" CODE: PRINT "peek ";PEEK 40000\n',
    async (page) => {
      await sees(page, "L");
      await press(page, "Full screen");
      await page.waitForFunction(() => document.fullscreenElement && document.activeElement.role === "application");
      await enter(page, "77");
      await sees(page, /Start tape|STOP/);
      await page.keyboard.press("Enter");
      await shows(status(page), "saved kept.tap");
      await sees(page, "STOP");
      await reload(page);
      await sees(page, "L");
      await enter(page, "0");
      await sees(page, "peek 77");
    },
  ));

test("a program that needs a ROM says so, with no word of the command's flags", () =>
  play("10 PRINT USR 5001\n", (page) => shows(status(page), /needs a ROM: .*: this page has none/)));

test("the printer's paper is shown, and downloaded as text and as a picture", () =>
  play('10 LPRINT "<b>paper": PLOT 3,175: COPY\n', async (page) => {
    await press(page, "Printer (23)");
    await shows(page.getByRole("group", { name: "Paper" }), /^<b>paper/);
    const reds = await page.locator(".paper canvas").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 8, 6, 1);
      return [...data.filter((_, at) => at % 4 === 0)];
    });
    assert.deepEqual(reds, [255, 255, 255, 0, 255, 255]);
    const saved = async (what) => {
      const [download] = await Promise.all([page.waitForEvent("download"), press(page, `Download the ${what}`)]);
      return readFileSync(await download.path());
    };
    zxrun("game.bas", "--headless", "--printer", "paper.txt");
    assert.deepEqual(await saved("text"), readFileSync(path("paper.txt")));
    assert.equal((await saved("picture")).readUInt32BE(20), 23 * 8);
  }));

test("a click in the gallery plays that program of its file", async () => {
  mkdirSync(path("archive"));
  const tapes = ["first", "second"].map((name) => {
    zxrun("convert", write(`${name}.bas`, `10 PRINT "the ${name}": STOP\n`), `${name}.tap`);
    return readFileSync(path(`${name}.tap`));
  });
  write("archive/both.tap", Buffer.concat(tapes));
  zxrun("gallery", "archive", "-o", "gallery");
  await browse(browser, /^file:.*\/gallery\//, async (page) => {
    await page.goto(address("gallery/index.html"));
    await page.getByAltText("The screen of second").click();
    await sees(page, "the second");
    assert.doesNotMatch(await screenText(page).textContent(), /the first/);
  });
});
