// A person's whole job in Firefox and in WebKit, by their drivers, which give real keys and clicks.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after, test } from "node:test";

import { By, Key, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

import { path, serve, write, zxrun } from "./support.js";

const PATIENCE = 60_000;
const server = await serve();
// WebKit's browser cannot do without a display.
const display = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24"], {
  stdio: ["ignore", "pipe", "ignore"],
});
const DISPLAY = `:${String((await once(display.stdout, "data"))[0]).trim()}`;
after(() => {
  display.kill();
  return server.stop();
});

const firefox = execFileSync("sh", ["-c", "command -v firefox-esr"], { encoding: "utf8" }).trim();
const BROWSERS = {
  Firefox: ["geckodriver", { "moz:firefoxOptions": { binary: firefox, args: ["-headless"] } }],
  WebKit: ["WebKitWebDriver", {}],
};

/** Lends a browser with a new profile. */
async function browse([program, capabilities], visit) {
  const port = await findFreePort("127.0.0.1");
  // GTK does not start without the system's own data.
  const env = {
    ...process.env,
    DISPLAY,
    XDG_DATA_DIRS: "/usr/share",
    HOME: path(""),
    XDG_CACHE_HOME: path("cache"),
    XDG_DATA_HOME: path("data"),
  };
  const own = spawn(program, [`--port=${port}`], { env, stdio: "ignore" });
  try {
    const address = `http://127.0.0.1:${port}`;
    await waitForServer(address, PATIENCE);
    const driver = WebDriver.createSession(new Executor(new HttpClient(address)), capabilities);
    try {
      await driver.manage().window().setRect({ width: 1280, height: 900 });
      await visit(verbs(driver));
    } finally {
      await driver.quit();
    }
  } finally {
    own.kill();
  }
}

function verbs(driver) {
  const find = (selector) => driver.findElement(By.css(selector));
  const textOf = (selector) =>
    driver.executeScript("return document.querySelector(arguments[0])?.textContent ?? ''", selector);
  async function shows(selector, wanted) {
    const isShown = async () => wanted.test(await textOf(selector));
    await driver
      .wait(isShown, PATIENCE)
      .catch(async () => assert.fail(`wanted ${wanted} in ${await textOf(selector)}: ${await textOf(".notices")}`));
  }
  return {
    driver,
    find,
    shows,
    sees: (wanted) => shows(".console pre.unseen", wanted),
    click: (selector) => find(selector).click(),
    type: (...keys) =>
      driver
        .actions()
        .sendKeys(...keys)
        .perform(),
    control: (key) => driver.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform(),
    isKept: () => shows("#keeping[data-keeping=kept]", /Kept/),
  };
}

async function writeAndRun({ click, type, control, shows, sees }) {
  await click("#new");
  await type("10 input a", Key.ENTER, "20 let b=a*7", Key.ENTER, '30 prnt "is ";b');
  await shows("#problems", /Line 30: .*did you mean PRINT/s);
  await type(Key.HOME, ...Array(5).fill(Key.ARROW_RIGHT), "i");
  await shows("#problems", /^$/);
  await control(Key.ENTER);
  await sees(/^\s*L\s*$/);
  await type("6", Key.ENTER);
  await sees(/is 42/);
}

async function debug({ click, type, control, shows, sees }) {
  await click(".cm-content");
  await control(Key.END);
  await type(Key.F9);
  await click("#run");
  await sees(/^\s*L\s*$/);
  await type("3", Key.ENTER);
  await shows(".zx-place", /^print/);
  await shows("#variables", /^a3b21$/);
  await click("#back");
  await shows(".zx-place", /^let b/);
  await shows("#variables", /^a3$/);
  await click("#command");
  await type("print a+1", Key.ENTER);
  await shows("#log pre", /^4$/);
}

async function openEditAndDraw({ find, click, type, control, shows, sees }) {
  write("code.asm", " org 40000\n ld bc,42\n ret\n");
  zxrun("convert", write("main.bas", '#code "code.asm"\n10 PRINT "ANSWER ";USR 40000\n'), "mix.tap");
  await find("#opened").sendKeys(path("mix.tap"));
  await sees(/ANSWER 42/);
  await click("#new");
  await type('10 print "dots ";peek (usr "a"+4)');
  await click("[popovertarget=tools]");
  await click("#add-graphics");
  await shows("#studio", /Its bytes are 0/);
  await click(".grid");
  await shows("#studio", /Its bytes are (0, )*(8|16)/);
  await control("z");
  await shows("#studio", /are 0, 0, 0, 0, 0, 0, 0, 0/);
  await click(".one-cell .bar button:nth-child(2)");
  await sees(/dots 255/);
}

for (const [name, browser] of Object.entries(BROWSERS)) {
  test(`in ${name}, a program is written, run, debugged, drawn for, kept and shared`, async () => {
    let link;
    await browse(browser, async (page) => {
      await page.driver.get(server.address);
      await page.sees(/0 OK/);
      await writeAndRun(page);
      await debug(page);
      await openEditAndDraw(page);
      await page.isKept();
      await page.driver.navigate().refresh();
      await page.sees(/dots 255/);
      await page.click("#share");
      await page.shows("#sharing[open]", /link/);
      link = await page.find("#link").getProperty("value");
    });
    await browse(browser, async (stranger) => {
      await stranger.driver.get(link);
      await stranger.sees(/dots 255/);
      await stranger.shows("#parts", /graphics.png/);
    });
  });
}
