// Drives `zxrun dap` with Microsoft's test client. tests/tools/dap.rs runs this, with the binary's path in ZXRUN.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const { DebugClient } = require("@vscode/debugadapter-testsupport");

const ZXRUN = process.env.ZXRUN;
const thread = { threadId: 1 };

const SQUARES = `#machine spectrum
10 DIM a(2,3): LET t=0: LET n$="sum"

20 FOR i=1 TO 3
30 GO SUB 100
40 NEXT i
50 PRINT n$;t
60 STOP
# The subroutine
100 LET a(2,i)=i*i
110 LET t=t+a(2,i)
120 RETURN
`;

class Editor extends DebugClient {
  constructor(context, listing) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "zxrun-dap-"));
    super(ZXRUN, "dap", "zxrun", { cwd: folder });
    this.defaultTimeout = 30000;
    this.program = path.join(folder, "a.bas");
    this.printed = "";
    fs.writeFileSync(this.program, listing);
    this.on("output", (event) => (this.printed += event.body.output));
    context.after(() => this.stop().then(() => fs.rmSync(folder, { recursive: true })));
  }

  /** The client's own waitForEvent leaves a timer behind, which would hold the process. */
  waitForEvent(name) {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`no ${name} event`)), this.defaultTimeout).unref();
      this.once(name, (event) => (clearTimeout(timer), resolve(event)));
    });
  }

  async open(options = {}) {
    await this.start();
    await this.initializeRequest();
    const launch = { program: this.program, headless: true, ...options };
    await Promise.all([this.waitForEvent("initialized"), this.launchRequest(launch)]);
    return this;
  }

  async breakAt(breakpoints, source = { path: this.program }) {
    return (await this.setBreakpointsRequest({ source, breakpoints })).body.breakpoints;
  }

  /** Sends a request, and checks why and on which row the program then stops. */
  async go(command, reason, line, args = thread) {
    const [stack] = await Promise.all([this.assertStoppedLocation(reason, { line }), this.send(command, args)]);
    return stack.body.stackFrames;
  }

  async finish(command, args = thread) {
    const events = [this.waitForEvent("exited"), this.waitForEvent("terminated")];
    return (await Promise.all([...events, this.send(command, args)]))[0].body.exitCode;
  }

  async value(expression, context = "watch") {
    return (await this.evaluateRequest({ expression, context })).body.result;
  }

  async scope(name) {
    const { scopes } = (await this.scopesRequest({ frameId: 1 })).body;
    return scopes.find((scope) => scope.name === name).variablesReference;
  }

  async children(variablesReference, page = {}) {
    const { variables } = (await this.variablesRequest({ variablesReference, ...page })).body;
    return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
  }
}

test("the client's own breakpoint scenario, on the first statement", async (context) => {
  const editor = new Editor(context, SQUARES);
  await editor.start();
  await editor.hitBreakpoint({ program: editor.program, headless: true }, { path: editor.program, line: 2 });
  assert.equal((await editor.threadsRequest()).body.threads.length, 1);
  await editor.go("next", "step", 4);
});

test("steps go both ways, and GO SUB makes frames", async (context) => {
  const editor = await new Editor(context, SQUARES).open({ stopOnEntry: true });
  await editor.go("configurationDone", "entry", 2);
  assert.equal((await editor.go("stepIn", "step", 2))[0].name, "10:2 LET t=0");
  await editor.go("next", "step", 4);
  await editor.go("next", "step", 5);
  const frames = await editor.go("stepIn", "step", 10);
  assert.deepEqual(frames.map((frame) => [frame.line, frame.source.path]), [[10, editor.program], [5, editor.program]]);
  await editor.go("stepOut", "step", 6);
  assert.equal(await editor.value("t"), "1");
  await editor.go("stepBack", "step", 12);
  await editor.go("stepBack", "step", 11);
  assert.equal(await editor.value("t"), "0");
  await editor.go("reverseContinue", "entry", 2);
  assert.equal(await editor.finish("continue"), 0);
  assert.match(editor.printed, /sum14[^]*9 STOP statement, 60:1/);
});

test("breakpoints move to a line, take conditions, and stop either way", async (context) => {
  const editor = await new Editor(context, SQUARES).open();
  await editor.setExceptionBreakpointsRequest({ filters: [] });
  const set = await editor.breakAt([{ line: 9, condition: "i>1" }, { line: 4, condition: "i>" }, { line: 99 }]);
  assert.deepEqual(set.map((point) => point.verified), [true, false, false]);
  assert.equal(set[0].line, 10);
  assert.equal((await editor.breakAt([{ line: 2 }], { path: "other.bas" }))[0].verified, false);
  for (const [command, i] of [["configurationDone", "2"], ["continue", "3"], ["reverseContinue", "2"]]) {
    await editor.go(command, "breakpoint", 10);
    assert.equal(await editor.value("i"), i);
  }
  await editor.breakAt([]);
  assert.equal(await editor.finish("continue"), 0);
});

test("variables are shown and set", async (context) => {
  const editor = await new Editor(context, SQUARES).open({ seed: 7 });
  await editor.breakAt([{ line: 7 }]);
  await editor.go("configurationDone", "breakpoint", 7);
  const own = await editor.scope("Variables");
  const variables = await editor.children(own);
  assert.deepEqual([variables.t.value, variables.n$.value, variables["a()"].indexedVariables], ["14", '"sum"', 6]);
  const array = variables["a()"].variablesReference;
  assert.deepEqual(Object.keys(await editor.children(array, { start: 4, count: 1 })), ["a(2,2)"]);
  const set = async (variablesReference, name, value) =>
    (await editor.setVariableRequest({ variablesReference, name, value })).body.value;
  assert.equal(await set(array, "a(2,3)", "6*7"), "42");
  assert.equal(await set(own, "n$", '"£"'), '"£"');
  await editor.value("let t=a(2,3)", "repl");
  await assert.rejects(set(own, "t", '"text"'));
  await assert.rejects(set(own, "a()", "1"), /array/);
  await assert.rejects(editor.value("missing"), /Variable not found/);
  assert.equal(await editor.value("RND"), await editor.value("RND"));
  assert.equal((await editor.children(await editor.scope("System variables"))).SEED.value, "7");
  await editor.go("next", "step", 8);
  assert.equal((await editor.children(await editor.scope("Screen")))["00"].value.trim(), "£42");
});

test("an error report stops with the state intact", async (context) => {
  const editor = await new Editor(context, "10 LET d=2\n20 LET d=d-2\n30 PRINT 1/d\n40 STOP\n").open();
  await editor.go("configurationDone", "exception", 3);
  assert.match((await editor.exceptionInfoRequest(thread)).body.description, /6 Number too big, 30:1/);
  assert.equal(await editor.value("d"), "0");
  await editor.go("stepBack", "step", 3);
  await editor.go("stepBack", "step", 2);
  assert.equal(await editor.value("d"), "2");
  await editor.go("continue", "exception", 3);
  assert.equal(await editor.finish("continue"), 1);
});

for (const headless of [true, false]) {
  test(`pause breaks into an endless loop (headless: ${headless})`, async (context) => {
    const editor = await new Editor(context, "10 GO TO 10\n").open({ headless });
    await editor.configurationDoneRequest();
    await editor.go("pause", "pause", 1);
    await editor.continueRequest(thread);
    await editor.finish("terminate");
  });
}

test("answers and keys come from the launch, then from the debug console", async (context) => {
  const listing = "10 INPUT a\n20 INPUT b$\n30 PAUSE 0: LET k$=INKEY$\n40 PAUSE 0\n50 PRINT a;b$;k$;INKEY$\n";
  const editor = await new Editor(context, listing).open({ inputs: ["5"], keys: "x" });
  await editor.go("configurationDone", "pause", 2);
  assert.match(editor.printed, /input TEXT/);
  await editor.go("evaluate", "pause", 4, { expression: "input Ada", context: "repl" });
  assert.equal(await editor.finish("evaluate", { expression: "key y", context: "repl" }), 0);
  assert.match(editor.printed, /5Adaxy/);
});

for (const [machine, tape] of [["zx81", "a.p"], ["ts2068", "a.tap"]]) {
  test(`${tape} is debugged in its listing`, async (context) => {
    const editor = new Editor(context, `#machine ${machine}\n#autostart 10\n10 LET A=1\n20 LET A=A+1\n30 PRINT A\n`);
    const program = path.join(path.dirname(editor.program), tape);
    execFileSync(ZXRUN, ["convert", editor.program, program], { stdio: "pipe" });
    await editor.open({ program, machine, stopOnEntry: true });
    const [{ source }] = await editor.go("configurationDone", "entry", 1);
    const { content } = (await editor.sourceRequest({ source, sourceReference: source.sourceReference })).body;
    assert.equal(content, "  10 LET A=1\n  20 LET A=A+1\n  30 PRINT A\n");
    await editor.breakAt([{ line: 3 }], source);
    await editor.go("continue", "breakpoint", 3);
    assert.equal(await editor.value("A"), "2");
  });
}

test("noDebug runs past breakpoints and errors", async (context) => {
  const editor = await new Editor(context, "10 PRINT 6*7\n20 RETURN\n").open({ noDebug: true, stopOnEntry: true });
  await editor.breakAt([{ line: 1 }]);
  assert.equal(await editor.finish("configurationDone"), 1);
  assert.match(editor.printed, /42[^]*7 RETURN without GO ?SUB/);
});

test("a bad request is refused with its cause, and changes nothing", async (context) => {
  const editor = new Editor(context, SQUARES);
  const { program } = editor;
  await editor.start();
  await assert.rejects(editor.stackTraceRequest(thread), /launch/);
  for (const [args, cause] of [
    [{}, /program/],
    [{ program: "absent.bas" }, /absent\.bas/],
    [{ program, machine: "c64" }, /c64/],
    [{ program, seed: 70000 }, /seed/],
    [{ program, inputs: [1] }, /inputs/],
    [{ program, keys: "\\{home}" }, /keys/],
  ]) {
    await assert.rejects(editor.launchRequest(args), cause);
  }
  await Promise.all([editor.waitForEvent("initialized"), editor.launchRequest({ program, headless: true })]);
  await assert.rejects(editor.launchRequest({ program }), /already/);
  await assert.rejects(editor.customRequest("fly"), /fly/);
  await assert.rejects(editor.variablesRequest({ variablesReference: 999 }), /999/);
  await assert.rejects(editor.sourceRequest({ sourceReference: 999 }), /999/);
  await assert.rejects(editor.breakAt([{ line: -1 }]), /line/);
  await assert.rejects(editor.value("input 1", "repl"), /INPUT/);
  assert.equal(await editor.finish("configurationDone"), 0);
  assert.match(editor.printed, /sum14/);
});

test("the extension names files that exist and patterns that compile", () => {
  const folder = path.join(__dirname, "../../editors/vscode");
  const { main, contributes } = require(path.join(folder, "package.json"));
  assert.ok(fs.existsSync(path.join(folder, main)));
  assert.ok(require(path.join(folder, contributes.languages[0].configuration)).comments);
  const rules = require(path.join(folder, contributes.grammars[0].path)).patterns.filter((rule) => rule.match);
  const colour = (text) => rules.find((rule) => new RegExp(`^(${rule.match.replace("(?i)", "")})$`).test(text)).name;
  const expected = ["keyword.control", "support.function", "variable.other", "comment.line.rem"];
  assert.deepEqual(["GO TO", "INKEY$", "TOTAL", "REM IF"].map(colour), expected);
});
