// A gallery's index and pages, opened from the disk.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, renameSync } from "node:fs";
import { after, test } from "node:test";

import { address, browse, launch, path, repository, sees, shows, write, zxrun } from "./support.js";

const MARKUP = `</script><img src=x onerror=alert(1)> '#%41`;
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

mkdirSync(path("archive"));
for (let number = 1; number <= 150; number++) {
  write(`archive/Quiz_${number}.bas`, `10 PRINT "question ${number}"\n20 STOP\n`);
}
write("archive/Café_Wall.bas", '#machine zx81\n10 PRINT "BRICKS"\n20 GOTO 40\n40 PRINT 6*7*1000\n');
write("archive/Bricks.bas", "10 PRINT 1/0\n");
write(`archive/<b>"#%.bas`, `10 REM ${MARKUP}\n20 PRINT "<i>"\n`);
// Its name must neither end the index's data nor pass for the start of a card.
write("archive/A<!--<script>\n<li .bas", "10 STOP\n");
write("archive/keno.bas", readFileSync(`${repository}/programs/keno.bas`));
zxrun("convert", "archive/keno.bas", "archive/Lottery.tap");
zxrun("gallery", "archive", "-o", "site", "--seconds=2");

const browser = await launch();
after(() => browser.close());

const visit = (use, options) =>
  browse(
    browser,
    /^file:.*\/site\//,
    async (page) => {
      await page.goto(address("site/index.html"));
      await use(page);
    },
    options,
  );
const link = (page, name) => page.getByRole("link", { name, exact: true });
const titles = (page) => page.locator("#cards h2").allTextContents();

async function search(page, words) {
  await page.getByRole("searchbox").fill(words);
  await shows(page.getByRole("status"), /title|version|Nothing/);
  return titles(page);
}

/** Waits until the window shows it. */
async function inView(locator) {
  const isInView = (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight && bottom > 0;
  };
  await locator.page().waitForFunction(isInView, await locator.elementHandle());
}

test("the search finds names first, and then listings and screens", () =>
  visit(async (page) => {
    assert.deepEqual(await search(page, "bricks"), ["Bricks", "Café Wall"]);
    assert.deepEqual(await search(page, "cafe wall"), ["Café Wall"]);
    assert.deepEqual(await search(page, "42000"), ["Café Wall"]);
    assert.deepEqual(await search(page, '"go to 40" bricks'), ["Café Wall"]);
    assert.deepEqual(await search(page, '"40 go to"'), []);
    assert.deepEqual(await search(page, "6*7*"), ["Café Wall"]);
    await page.locator(".found").click();
    assert.equal(await page.locator(":target").textContent(), "40 PRINT 6*7*1000");
  }));

test("the filters narrow it, and versions share a card until they are asked for", () =>
  visit(async (page) => {
    await page.getByLabel("Outcome").selectOption("Failed");
    assert.deepEqual(await titles(page), ["Bricks"]);
    await page.getByRole("button", { name: "Show all" }).click();
    await page.getByLabel("Computer").selectOption("ZX81");
    assert.deepEqual(await titles(page), ["Café Wall"]);
    await page.getByLabel("Computer").selectOption("");
    assert.deepEqual(await search(page, "marker"), ["Lottery"]);
    assert.deepEqual(await search(page, "keno.bas"), ["Keno"]);
    await page.getByLabel("Every version").check();
    assert.deepEqual(await search(page, "marker"), ["Lottery", "Keno"]);
  }));

test("every way back from the player keeps the search and the place", () =>
  visit(async (page) => {
    await search(page, "question");
    await page.getByRole("button", { name: "Show more" }).click();
    const isBack = async () => {
      await inView(link(page, "Quiz 100"));
      assert.equal(await page.getByRole("searchbox").inputValue(), "question");
    };
    await link(page, "Play Quiz 100").click();
    await sees(page, "question 100");
    await page.goBack();
    await isBack();
    await link(page, "Quiz 100").click();
    await link(page, "Play").click();
    await sees(page, "question 100");
    await link(page, "← All programs").click();
    await isBack();
    await link(page, "Play Quiz 100").click();
    await link(page, "About this program").click();
    await link(page, "Back to archive").click();
    await isBack();
  }));

test("with no scripts, every program has a card, a page and a way back", () =>
  visit(
    async (page) => {
      assert.equal((await titles(page)).length, 156);
      assert.equal(await page.getByRole("searchbox").count(), 0);
      await link(page, "Quiz 150").click();
      await shows(page.locator("#L10"), "question 150");
      await link(page, "Back to archive").click();
      await shows(page.locator(":target h2"), "Quiz 150");
    },
    { javaScriptEnabled: false },
  ));

test("a program's text stays text in the results and on its page", () =>
  visit(async (page) => {
    assert.deepEqual(await search(page, "<img src=x"), ['<b>"#%']);
    assert.equal(await page.locator("mark").textContent(), "<img src=x");
    await page.reload();
    await page.locator(".found").click();
    assert.equal(await page.locator("#L10").textContent(), `10 REM ${MARKUP}`);
    assert.equal(await page.getByRole("heading", { level: 1 }).textContent(), '<b>"#%');
    await link(page, "Play").click();
    await sees(page, "<i>");
  }));

test("on a phone, nothing is wider than the screen, and a variable leads to its row", () =>
  visit(async (page) => {
    const width = () => page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(await width(), PHONE.viewport.width);
    await link(page, "Lottery").click();
    await page.locator(".listing a[href='#array-m']").first().click();
    await inView(page.locator("tr:target"));
    assert.equal(await width(), PHONE.viewport.width);
  }, PHONE));

test("names are still searched if the texts are missing", async () => {
  renameSync(path("site/search.js"), path("search.js"));
  await visit(async (page) => {
    assert.deepEqual(await search(page, "bricks"), ["Bricks"]);
    await shows(page.getByRole("status"), "Only names were searched");
  });
  renameSync(path("search.js"), path("site/search.js"));
});
