// Whole programs in the playground: dropped in, edited, and taken away again.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { zipSync } from "fflate";

import {
  address,
  allowed,
  begin,
  browse,
  browser,
  choose,
  downloaded,
  drop,
  editor,
  isKept,
  linkOf,
  mixedTape,
  notices,
  path,
  press,
  refusalOf,
  reload,
  replace,
  run,
  sees,
  server,
  shows,
  status,
  text,
  visit,
  write,
  writeAll,
  zxrun,
} from "./support.js";

const bytesOf = (name) => readFileSync(path(name));
const tabs = (page) => page.locator("#parts button").allTextContents();

test("P1: a dropped tape is unpacked, and runs whole after its BASIC and its code are edited", () =>
  visit(async (page) => {
    await drop(page, mixedTape("mix.tap"));
    await sees(page, "ANSWER 42");
    assert.deepEqual(await tabs(page), ["main.bas", "code.asm"]);
    await replace(page, "ANSWER", "REPLY");
    await press(page, "Run");
    await sees(page, "REPLY 42");
    await press(page, "code.asm");
    await editor(page).press("Control+End");
    await page.keyboard.press("Control+a");
    await page.keyboard.insertText(" org 40000\n ld bc,6*9\n ret\n");
    await press(page, "Run");
    await sees(page, "REPLY 54");
    await isKept(page);
    await reload(page);
    await sees(page, "REPLY 54");
  }));

test("P2: from a .zip, a recording or a snapshot, every download is the whole edited program, and opens again", async () => {
  write("zipped.zip", zipSync({ "mix.tap": bytesOf(mixedTape("mix.tap")) }));
  for (const name of ["zipped.zip", mixedTape("heard.wav")]) {
    await visit(async (page) => {
      await drop(page, name);
      await sees(page, "ANSWER 42");
      await replace(page, "ANSWER", "REPLY");
      await press(page, "Run");
      await sees(page, "REPLY 42");
      const forms = ["The project, as a .zip", "A tape", "Sound for a real computer", "A snapshot of this moment"];
      const names = [];
      for (const form of forms) names.push(await downloaded(page, form));
      const [link, exported] = [await linkOf(page), await downloaded(page, "A page that plays it")];
      for (const name of [...names, exported]) assert.match(zxrun(name, "--headless"), /REPLY 42/, name);
      for (const name of names) {
        await press(page, "Prompt");
        await shows(status(page), "ready");
        await drop(page, name);
        await sees(page, "REPLY 42");
      }
      await browse(browser, allowed, async (stranger) => {
        await stranger.goto(link);
        await sees(stranger, "REPLY 42");
        await stranger.goto(address(exported));
        await sees(stranger, "REPLY 42");
      });
    });
  }
});

test("an untouched tape is downloaded with the same bytes, on every computer", () =>
  visit(async (page) => {
    for (const [machine, name] of [
      ["zx81", "A.p"],
      ["spectrum", "B.tap"],
      ["spectrum128", "C.tzx"],
      ["ts2068", "D.tzx"],
    ]) {
      zxrun("convert", write("a.bas", `#machine ${machine}\n10 LET A=6\n20 PRINT "FILE ${name[0]}";A*7\n`), name);
      const original = bytesOf(name);
      await drop(page, name);
      await sees(page, `FILE ${name[0]}42`);
      assert.deepEqual(bytesOf(await downloaded(page, "A tape")), original, name);
    }
  }));

test("P2, P3: a listing's downloads keep its text and its computer, and an empty one is refused", () =>
  visit(async (page) => {
    await press(page, "New");
    await choose(page, "Download", "The listing");
    await shows(notices(page), "the listing is empty");
    await run(page, '10 PRINT "TAKEN </SCRIPT> AWAY"\n');
    await sees(page, "0 OK, 10:1");
    assert.equal(bytesOf(await downloaded(page, "The listing")).toString(), '10 PRINT "TAKEN </SCRIPT> AWAY"\n');
    await page.getByLabel("The listing's name").fill("<b>{{program}}.bas");
    await page.locator("#machine").selectOption("zx81");
    await sees(page, "0/10");
    for (const form of ["The listing", "A tape"])
      assert.equal(JSON.parse(zxrun(await downloaded(page, form), "--json")).hardware, "zx81");
    assert.equal(bytesOf(await downloaded(page, "The picture")).readUInt32BE(16), 640);
    await page.goto(address(await downloaded(page, "A page that plays it")));
    await sees(page, /TAKEN <\/SCRIPT> AWAY.*0\/10/s);
    assert.equal(await page.title(), "<b>{{program}}");
  }));

test("a project is made from its parts, renamed, and opened again from its files", () =>
  visit(async (page) => {
    await begin(page, '10 PRINT "from code: ";USR @answer\n');
    await choose(page, "Tools", "Add a file of assembler");
    await replace(page, "42", "nothing");
    await shows(page.locator("#problems"), /^code.asm, Row 2: /);
    await press(page, "Undo");
    await page.locator("#problems .problem").waitFor({ state: "detached" });
    page.once("dialog", (dialog) => dialog.accept("sums"));
    await choose(page, "Tools", "Rename this file");
    await choose(page, "Tools", "Add a file of BASIC");
    await page.keyboard.insertText('20 PRINT "included"');
    assert.deepEqual(await tabs(page), ["main.bas", "more.bas", "sums.asm"]);
    await press(page, "Run");
    await sees(page, /from code: 42\s+included/);
    page.once("dialog", (dialog) => dialog.accept());
    await choose(page, "Tools", "Delete this file");
    assert.equal(await text(page), '#code "sums.asm"\n10 PRINT "from code: ";USR @answer\n');

    write("main.bas", Buffer.from('\ufeff#code "two.asm"\r\n10 PRINT USR @two;" £"\r\n', "utf16le"));
    write("two.asm", "two: ld bc,222\r\n ret\r\n");
    await drop(page, "two.asm", "main.bas");
    await sees(page, "222 £");
  }));

test("P12: a .zip of many programs offers a choice, and a listing loads the tape that came with it", () =>
  visit(async (page) => {
    const programs = Array.from({ length: 30 }, (_, n) => [`game${n}.bas`, Buffer.from(`10 PRINT "number ${n}"`)]);
    write("many.zip", zipSync(Object.fromEntries(programs)));
    await drop(page, "many.zip");
    await press(page, "game17.bas");
    await sees(page, "number 17");

    const taped = (n) => zxrun("convert", write("a.bas", `10 PRINT "taped ${n}"`), `side${n}.tap`) + `side${n}.tap`;
    write("side.tap", Buffer.concat([1, 2, 3, 4].map((n) => bytesOf(taped(n)))));
    await drop(page, "side.tap");
    await press(page, "side3");
    await sees(page, "taped 3");
    await drop(page, "side.tap");
    await press(page, "The whole tape");
    await shows(page.locator("#parts"), "side4");

    mixedTape("mix.tap");
    zxrun("convert", "mix.tap", "other.tap", "--block", "3");
    write("loader.bas", '10 CLEAR 39999: LOAD ""CODE : PRINT "loaded ";USR 40000');
    await drop(page, "other.tap", "loader.bas");
    await sees(page, "loaded 42");
    assert.match(zxrun(await downloaded(page, "A tape"), "--headless"), /loaded 42/);
    await page.goto(address(await downloaded(page, "A page that plays it")));
    await sees(page, "loaded 42");
  }));

test("a damaged tape says where it is hurt, and runs once it is mended", () =>
  visit(async (page) => {
    zxrun("convert", write("a.bas", '#autostart 10\n10 PRINT "WHOLE"'), "hurt.tap");
    write("hurt.tap", Buffer.from(bytesOf("hurt.tap").toString("latin1").replace("WHOLE", "WH?LE"), "latin1"));
    await drop(page, "hurt.tap");
    await shows(notices(page), /block 2, offset 21: the checksum is wrong.*delete checksum-error/s);
    await sees(page, "Tape loading error");
    await replace(page, /checksum-error \d+/.exec(await text(page))[0], " ");
    await replace(page, "?", "O");
    await press(page, "Run");
    await sees(page, "WHOLE");
  }));

test("Rocks, with every kind of part, runs from the examples", () =>
  visit(async (page) => {
    await choose(page, "Examples", "rocks");
    await press(page, "sprites.png");
    await page.getByRole("application", { name: /^The pixels/ }).waitFor();
    assert.equal(await page.locator("#problems .problem").count(), 0);
    assert.equal(zxrun("check", await downloaded(page, "The project, as a .zip")), "");
  }));

test("a damaged file or link gets the command's message, and the work stays", () =>
  visit(async (page) => {
    await begin(page, "10 REM mine");
    writeAll({ "cut.z80": Buffer.alloc(9), "huge.bas": "10 REM x\n".repeat(500_000), "cut.zip": "PK\x03\x04" });
    for (const name of ["cut.z80", "huge.bas", "cut.zip"]) {
      await drop(page, name);
      await shows(notices(page), refusalOf(name));
    }
    const linked = (bytes) => `${server.address}#name=huge.bas&listing=${gzipSync(bytes).toString("base64url")}`;
    await page.goto(linked("10 PRINT 1").slice(0, -9));
    await shows(notices(page), "the listing in this link is damaged");
    await isKept(page);
    await page.goto("about:blank");
    await page.goto(linked(Buffer.alloc(1 << 26, "10 REM x\n")));
    await shows(notices(page), refusalOf("huge.bas"));
    assert.equal(await text(page), "10 REM mine");
  }));
