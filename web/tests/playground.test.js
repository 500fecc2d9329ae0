// The playground, as `zxrun web` serves it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import {
  address,
  browse,
  drop,
  enter,
  launch,
  path,
  press,
  refusalOf,
  reload,
  sees,
  serve,
  shows,
  write,
  zxrun,
} from "./support.js";

const [browser, server] = await Promise.all([launch(), serve()]);
after(() => {
  server.stop();
  return browser.close();
});

const allowed = new RegExp(`^(${server.address}(engine.js|playground.js|player-engine.js)?|file:.*)$`);
const listing = (page) => page.getByRole("textbox", { name: /^The listing\. / });
const text = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");
const notices = (page) => page.getByRole("log");
const place = (page) => page.locator(".zx-place");
const variables = (page) => page.locator("#variables");

function visit(work) {
  return browse(browser, allowed, async (page, context) => {
    await page.goto(server.address);
    await sees(page, "0 OK");
    await work(page, context);
  });
}

async function begin(page, text) {
  await press(page, "New");
  await page.keyboard.insertText(text);
}

async function run(page, text) {
  await begin(page, text);
  await press(page, "Run");
}

async function downloaded(page, what) {
  await press(page, "Download");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, what)]);
  await download.saveAs(path(download.suggestedFilename()));
  return download.suggestedFilename();
}

test("assembler within a listing is built and called", () =>
  visit(async (page) => {
    await run(page, '#asm\nanswer: ld bc,42\nret\n#endasm\n10 PRINT "from code: ";USR @answer\n');
    await sees(page, "from code: 42");
  }));

test("by keys alone, a listing is typed and mended, and a breakpoint is hit and stepped back from", () =>
  visit(async (page) => {
    await page.getByRole("button", { name: "New" }).press("Enter");
    await page.keyboard.type('10 let a=1\n20 let a=a*7\n30 prnt "a is ";a');
    await shows(page.locator("#problems .error"), /^Row 3: /);
    await page.keyboard.press("Home");
    for (let count = 0; count < 5; count++) await page.keyboard.press("ArrowRight");
    await page.keyboard.type("i");
    await page.locator("#problems .error").waitFor({ state: "detached" });
    await shows(page.locator(".zx-keyword"), "print");
    await page.keyboard.press("F9");
    await page.keyboard.press("Control+Enter");
    await shows(place(page), 'print "a is ";a');
    await shows(variables(page), /^a7$/);
    while ((await page.evaluate("document.activeElement.id")) !== "back") await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await shows(place(page), "let a=a*7");
    await shows(variables(page), /^a1$/);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await shows(variables(page), /^a7$/);
    await page.getByRole("button", { name: "Continue" }).press("Enter");
    await sees(page, "a is 7");
  }));

test("the gutter, the slider and a click on the picture follow edits made since the run began", () =>
  visit(async (page) => {
    await run(page, '10 FOR i=0 TO 9\n20 PRINT AT i,0;i\n30 NEXT i\n40 PRINT AT 12,16;"x"\n50 PAUSE 0\n60 PRINT "end"');
    await sees(page, "x");
    await listing(page).press("Control+Home");
    await page.keyboard.type("# two\n# rows\n");
    const [canvas, row] = [
      await page.locator(".screen canvas").boundingBox(),
      await page.locator(".cm-line").last().boundingBox(),
    ];
    await page.mouse.click(10, row.y + 5);
    await page.mouse.click(canvas.x + canvas.width / 2 + 4, canvas.y + canvas.height / 2 + 4);
    await shows(place(page), 'PRINT AT 12,16;"x"');
    await page.keyboard.press("a");
    await shows(place(page), 'PRINT "end"');
    await page.getByLabel("History").fill("500");
    await shows(variables(page), /^i5 /);
    await page.getByLabel("A command for the debugger").fill("print i*11");
    await page.keyboard.press("Enter");
    await shows(page.locator("#answer"), /^55$/);
    await page.getByLabel("History").fill("1000");
    await shows(place(page), 'PRINT "end"');
  }));

test("a keyword has hover and completion", () =>
  visit(async (page) => {
    await begin(page, "10 BEEP 1,2\n20 ");
    await page.locator(".zx-keyword").hover();
    await shows(page.locator(".zx-hover"), /pitch/i);
    await page.keyboard.type("rando");
    await page.getByRole("option", { name: /randomize/i }).click();
    assert.match(await text(page), /\n20 randomize ?$/i);
  }));

test("work survives a reload, a second tab and a link, and its own link holds it", () =>
  visit(async (page, context) => {
    const mine = '10 PRINT "mine </script> £"';
    await begin(page, mine);
    await reload(page);
    await sees(page, "mine </script> £");
    const second = await context.newPage();
    await second.goto(server.address);
    await sees(second, "mine");
    await listing(second).press("Control+End");
    await second.keyboard.type(";2");
    await shows(listing(page), ";2");

    await press(page, "Link");
    const link = await page.getByRole("textbox", { name: "The link" }).inputValue();
    await browse(browser, allowed, async (stranger) => {
      await stranger.goto(link);
      await sees(stranger, "mine </script> £2");
      await stranger.reload();
      await sees(stranger, "mine");
      assert.equal(await text(stranger), `${mine};2`);
    });

    await second.keyboard.type(";3");
    await second.goto(link);
    await sees(second, "£2");
    await listing(second).press("Control+End");
    await second.keyboard.type(";4");
    await reload(page);
    await sees(page, "£23");
    await press(page, "My work");
    assert.equal(await page.getByRole("button", { name: "Open untitled.bas" }).count(), 2);
  }));

test("work that the browser will not keep is not given up for a link unasked", () =>
  visit(async (page) => {
    await page.evaluate(() => localStorage.setItem("ballast", "x".repeat(5 * 2 ** 20 - 20)));
    await begin(page, "10 REM at risk");
    await shows(notices(page), "this browser will not keep your work");
    const question = new Promise((resolve) =>
      page.once("dialog", (dialog) => dialog.dismiss().then(() => resolve(dialog.message()))),
    );
    await page.evaluate(
      (listing) => void (location.hash = `listing=${listing}`),
      gzipSync("10 CLS").toString("base64url"),
    );
    assert.match(await question, /has not kept untitled.bas/);
    assert.equal(await text(page), "10 REM at risk");
  }));

test("a .p, a .tzx and a snapshot are dropped in, and a tape's listing takes breakpoints", () =>
  visit(async (page) => {
    for (const [machine, name] of [
      ["zx81", "A.p"],
      ["spectrum128", "C.szx"],
      ["spectrum", "B.tzx"],
    ]) {
      zxrun("convert", write("a.bas", `#machine ${machine}\n10 LET A=6\n20 PRINT "FILE ${name[0]}";A*7\n`), name);
      await drop(page, name);
      await sees(page, `FILE ${name[0]}42`);
      await shows(listing(page), `"FILE ${name[0]}"`);
    }
    await listing(page).press("Control+End");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("F9");
    await press(page, "Run");
    await shows(place(page), 'PRINT "FILE B"');
  }));

test("a reload runs a dropped tape whole, until its listing is edited", () =>
  visit(async (page) => {
    zxrun("convert", write("loader.bas", '10 PRINT "loader": LOAD "second"\n'), "loader.tap");
    zxrun("convert", write("second.bas", '#autostart 10\n10 PRINT "second part"\n'), "second.tap");
    write("parts.tap", Buffer.concat(["loader.tap", "second.tap"].map((name) => readFileSync(path(name)))));
    await drop(page, "parts.tap");
    await sees(page, "second part");
    await reload(page);
    await sees(page, "second part");
    await listing(page).press("Control+End");
    await page.keyboard.insertText('5 PRINT "edited": STOP');
    await reload(page);
    await sees(page, "edited");
  }));

test("a damaged file or link gets the command's message, and the work stays", () =>
  visit(async (page) => {
    await begin(page, "10 REM mine");
    write("cut.z80", Buffer.alloc(9));
    write("huge.bas", "10 REM x\n".repeat(500_000));
    for (const name of ["cut.z80", "huge.bas"]) {
      await drop(page, name);
      await shows(notices(page), refusalOf(name));
    }
    const linked = (bytes) => `${server.address}#name=huge.bas&listing=${gzipSync(bytes).toString("base64url")}`;
    await page.goto(linked("10 PRINT 1").slice(0, -9));
    await shows(notices(page), "the listing in this link is damaged");
    await page.goto("about:blank");
    await page.goto(linked(Buffer.alloc(1 << 26, "10 REM x\n")));
    await shows(notices(page), refusalOf("huge.bas"));
    assert.equal(await text(page), "10 REM mine");
  }));

test("a dropped ROM is kept, and runs when it is chosen", () =>
  visit(async (page) => {
    // LD A,2; OUT (254),A; HALT
    write("red.rom", Buffer.concat([Buffer.from([0x3e, 2, 0xd3, 0xfe, 0x76])], 16384));
    write("short.rom", Buffer.alloc(100));
    await drop(page, "short.rom");
    await shows(notices(page), "short.rom: it ends at offset 100");
    await drop(page, "red.rom");
    await shows(notices(page), "red.rom is with your files. It is a ROM for the");
    await reload(page);
    await sees(page, "0 OK");
    await press(page, "New");
    await page.getByLabel("ROM", { exact: true }).selectOption("red.rom");
    await page.waitForFunction(() => {
      const [red, green] = document.querySelector("canvas").getContext("2d").getImageData(5, 5, 1, 1).data;
      return red > 150 && green === 0;
    });
  }));

test("a program that needs a ROM says how to give it one, and never moves to an unknown one", () =>
  visit(async (page) => {
    await run(page, "10 PRINT USR 5001");
    await shows(notices(page), /needs a ROM: .*: drop in a .rom that you own/);
    await shows(page.locator(".status"), /needs a ROM: .*: drop in a .rom that you own/);
    write("halt.rom", Buffer.alloc(16384, 0x76));
    await drop(page, "halt.rom");
    await shows(notices(page), /halt.rom is with your files.* does not know: to use it, choose it/);
    await press(page, "Run");
    await notices(page).filter({ hasText: "halt.rom" }).waitFor({ state: "detached" });
    await shows(notices(page), "needs a ROM");
  }));

test("the prompt saves and loads, and its lines outlast a reload", () =>
  visit(async (page) => {
    await press(page, "Prompt");
    await shows(page.locator(".status"), "ready");
    await enter(page, '10 print "typed";6*7');
    await enter(page, 'save "one"');
    await sees(page, /Start tape|0 OK/);
    await page.keyboard.press("Enter");
    await shows(notices(page), "saved one.tap");
    await sees(page, /0 OK|10 ?>?PRINT/);
    await reload(page);
    await sees(page, "0 OK");
    await press(page, "Prompt");
    await shows(page.locator(".status"), "recover");
    await enter(page, 'load "one"');
    await sees(page, "0 OK");
    await enter(page, "run");
    await sees(page, "typed42");
    await press(page, "Tools");
    await press(page, "Edit the program that is in the machine");
    await shows(listing(page), '10 PRINT "typed";6*7');
  }));

test("the listing, the tape, the picture and the page are downloaded", () =>
  visit(async (page) => {
    await run(page, '10 PRINT "taken </script> away"\n');
    await sees(page, "0 OK, 10:1");
    await page.getByLabel("The listing's name").fill("<b>{{program}}.bas");
    await page.keyboard.press("Enter");
    assert.equal(
      readFileSync(path(await downloaded(page, "The listing")), "utf8"),
      '10 PRINT "taken </script> away"\n',
    );
    assert.match(zxrun(await downloaded(page, "A tape"), "--headless"), /taken <\/script> away/);
    assert.equal(readFileSync(path(await downloaded(page, "The picture"))).readUInt32BE(16), 640);
    await page.goto(address(await downloaded(page, "A page that plays it")));
    await sees(page, "taken </script> away");
    assert.equal(await page.title(), "<b>{{program}}");
  }));

test("a tape that is downloaded keeps a computer that its program does not give away", () =>
  visit(async (page) => {
    await run(page, "#machine spectrum128\n10 PRINT 1\n");
    await sees(page, "0 OK, 10:1");
    assert.equal(JSON.parse(zxrun(await downloaded(page, "A tape"), "--json")).hardware, "spectrum128");
  }));

test("an endless loop at full speed leaves the editor, BREAK and the demos working", () =>
  visit(async (page) => {
    await page.getByLabel("Speed").selectOption("max");
    await run(page, "10 LET a=0\n20 LET a=a+1: GO TO 20");
    await shows(variables(page), /^a(\d{6}|.*E)/);
    await listing(page).press("Control+End");
    await page.keyboard.type("\n30 nonsense");
    await shows(page.locator("#problems .error"), "Row 3");
    await page.getByRole("application").press("Escape");
    await sees(page, "BREAK");
    await press(page, "keno");
    await sees(page, "Instructions?");
  }));

test("the folder for a static host works from the disk", () =>
  browse(browser, /^file:.*\/site\//, async (page) => {
    zxrun("web", "-o", "site");
    await page.goto(address("site/index.html"));
    await sees(page, "Sinclair BASIC, with no ROM");
  }));
