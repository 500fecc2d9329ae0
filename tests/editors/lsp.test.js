// Drives `zxrun lsp` with Microsoft's JSON-RPC client. tests/tools/lsp.rs runs this, with the binary's path in ZXRUN.

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { test } = require("node:test");
const rpc = require("vscode-jsonrpc/node");

const uri = "file:///game.bas";
const GAME = `#machine spectrum
@top:
5 LET score=0: PRINT "£…";scroe: rem Subscript wrong
6 POKE 23658,8: beep 1,2
7 GO SUB 9: GO TO @top
8 DATA 24,60,126,255,24,24,24,24
9 LET score=score+1: RETURN
`;

async function start(text) {
  const server = spawn(process.env.ZXRUN, ["lsp"]);
  const connection = rpc.createMessageConnection(server.stdout, server.stdin);
  connection.listen();
  const { capabilities } = await connection.sendRequest("initialize", { capabilities: {} });
  assert.ok(capabilities.hoverProvider);
  let version = 0;
  const notify = (method, params) =>
    new Promise((resolve) => {
      connection.onNotification("textDocument/publishDiagnostics", ({ diagnostics }) => resolve(diagnostics));
      connection.sendNotification(`textDocument/${method}`, params);
    });
  const editor = {
    diagnostics: await notify("didOpen", { textDocument: { uri, languageId: "basic", version, text } }),
    async change(changed) {
      text = changed;
      return notify("didChange", { textDocument: { uri, version: ++version }, contentChanges: [{ text }] });
    },
    /** Asks at the first place where `near` is, or `shift` units after it. */
    ask(method, near, more = {}, shift = 0) {
      const rows = text.slice(0, text.indexOf(near) + shift).split("\n");
      const position = { line: rows.length - 1, character: rows.at(-1).length };
      return connection.sendRequest(`textDocument/${method}`, { textDocument: { uri }, position, ...more });
    },
    offset: ({ line, character }) => text.split("\n", line).reduce((sum, row) => sum + row.length + 1, character),
    shown: ({ start, end }) => text.slice(editor.offset(start), editor.offset(end)),
    edited: (edits) =>
      edits.reduceRight(
        (all, { range, newText }) => all.slice(0, editor.offset(range.start)) + newText + all.slice(editor.offset(range.end)),
        text,
      ),
    async end() {
      assert.deepEqual(await notify("didClose", { textDocument: { uri } }), []);
      await connection.sendRequest("shutdown");
      connection.sendNotification("exit");
      assert.deepEqual(await once(server, "exit"), [0, null]);
      connection.dispose();
    },
  };
  return editor;
}

function session(name, text, steps) {
  test(name, { timeout: 20000 }, async () => {
    const editor = await start(text);
    try {
      await steps(editor);
    } finally {
      await editor.end();
    }
  });
}

session("a warning has a fix, and a half-typed line an error", GAME, async (editor) => {
  const [{ code, range }] = editor.diagnostics;
  assert.deepEqual([editor.diagnostics.length, code, editor.shown(range)], [1, "unset", "scroe"]);
  const [fix] = await editor.ask("codeAction", "", { range, context: { diagnostics: [], only: ["quickfix"] } });
  assert.deepEqual(await editor.change(editor.edited(fix.edit.changes[uri])), []);
  const [error] = await editor.change('10 PRINT "£𝄞";(');
  assert.deepEqual([error.severity, editor.shown(error.range)], [1, '𝄞";(']);
  assert.deepEqual(await editor.change(""), []);
  assert.match((await editor.change("@a:\n@a: CLS"))[0].message, /defined twice/);
});

session("hover knows keywords, addresses, reports, lines and pictures", GAME, async (editor) => {
  const said = async (near) => (await editor.ask("hover", near))?.contents.value;
  assert.match(await said("beep"), /semitones/);
  assert.match(await said("23658"), /FLAGS2[^]*caps lock/);
  assert.match(await said("Subscript"), /Report 3/);
  assert.match(await said("9: GO"), /score=score\+1/);
  assert.match(await said("126"), /······████······ 24\n {4}····████████···· 60/);
  await editor.change("#machine zx81\n10 PLOT PEEK 16436,0");
  assert.match(await said("PLOT"), /0 to 63/);
  assert.match(await said("16436"), /FRAMES[^]*down/);
});

session("keywords, numbers, strings and comments have colours", '10 PRINT "£";5\n# note\n', async (editor) => {
  const { data } = await editor.ask("semanticTokens/full", "");
  assert.deepEqual(data, [0, 0, 2, 4, 0, 0, 3, 5, 0, 0, 0, 6, 3, 2, 0, 0, 4, 1, 1, 0, 1, 0, 6, 3, 0]);
});

session("completion and signatures follow what is being typed", GAME, async (editor) => {
  const typing = async (method, line) => {
    await editor.change(GAME + line);
    return editor.ask(method, line, {}, line.length);
  };
  const offers = async (line) => (await typing("completion", line)).map((item) => item.textEdit.newText);
  assert.ok((await offers("20 PRI")).includes("PRINT") && !(await offers("20 PRI")).includes("SIN"));
  assert.ok((await offers("20 PRINT sc")).includes("score"));
  assert.ok((await offers("20 POKE FRA")).includes("23672"));
  assert.deepEqual(await offers("20 GO TO @"), ["@top"]);
  assert.deepEqual(await offers('20 PRINT "a'), []);
  for (const [line, form, active] of [
    ["20 BEEP 1,", "BEEP seconds,pitch", 1],
    ["20 PRINT AT ", "AT row,column", 0],
    ["20 CIRCLE 1,ATTR (1,", "ATTR (row,column)", 1],
    ["20 CIRCLE 1,ATTR (1,2),", "CIRCLE x,y,radius", 2],
  ]) {
    const help = await typing("signatureHelp", line);
    assert.deepEqual([help.signatures[0].label, help.activeParameter], [form, active]);
  }
});

session("names and lines are found and renamed", GAME, async (editor) => {
  const rowOf = async (near) => (await editor.ask("definition", near)).range.start.line;
  assert.deepEqual([await rowOf("score+1"), await rowOf("9: GO"), await rowOf("@top\n")], [2, 6, 1]);
  assert.equal((await editor.ask("references", "score", { context: { includeDeclaration: false } })).length, 2);
  assert.equal(editor.shown(await editor.ask("prepareRename", "score+1")), "score");
  const renamed = async (near, newName) => editor.edited((await editor.ask("rename", near, { newName })).changes[uri]);
  assert.equal(await renamed("score", "points"), GAME.replaceAll("score", "points"));
  assert.equal(await renamed("top", "@again"), GAME.replaceAll("top", "again"));
  await assert.rejects(renamed("score", "scroe"), /already in use/);
  assert.deepEqual((await editor.ask("documentSymbol", "")).map(({ name }) => name), ["@top", "score", "GO SUB 9"]);
});

session("the listing is formatted and renumbered", GAME, async (editor) => {
  const tidy = editor.edited(await editor.ask("formatting", "", { options: { tabSize: 2, insertSpaces: true } }));
  assert.equal(tidy, GAME.replace("rem", "REM").replace("beep", "BEEP"));
  const range = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };
  const [renumber] = await editor.ask("codeAction", "", { range, context: { diagnostics: [], only: ["source"] } });
  assert.match(editor.edited(renumber.edit.changes[uri]), /^30 GO SUB 50: GO TO @top\n40 DATA 24/m);
});
