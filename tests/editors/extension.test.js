// Loads the extension for VS Code, with stand-ins for the editor's modules and the real server behind them.

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { readFileSync } = require("node:fs");
const { test } = require("node:test");
const { compileFunction } = require("node:vm");
const rpc = require("vscode-jsonrpc/node");

const uri = "file:///game.bas";
const text = "10 PRINT a$;a*c";

class LanguageClient {
  code2ProtocolConverter = { asTextDocumentPositionParams: ({ uri }, position) => ({ textDocument: { uri }, position }) };
  protocol2CodeConverter = { asRange: (range) => range };

  constructor(_id, _name, { command, args }) {
    this.server = spawn(command, args);
    this.connection = rpc.createMessageConnection(this.server.stdout, this.server.stdin);
  }

  start() {
    this.connection.listen();
    return this.connection.sendNotification("textDocument/didOpen", { textDocument: { uri, version: 1, text } });
  }

  sendRequest(method, params) {
    return this.connection.sendRequest(method, params);
  }

  stop() {
    this.connection.dispose();
    this.server.kill();
  }
}

test("a hover while debugging is given the name under the pointer, and F5 the main file", async (context) => {
  let provider, configurer;
  const ignore = () => {};
  const vscode = {
    workspace: { getConfiguration: () => ({ get: () => process.env.ZXRUN }), createFileSystemWatcher: ignore, onDidOpenTextDocument: ignore, textDocuments: [] },
    window: { activeTextEditor: { document: { uri } } },
    Uri: { parse: (parsed) => ({ fsPath: new URL(parsed).pathname }) },
    debug: { registerDebugConfigurationProvider: (_type, given) => (configurer = given), registerDebugAdapterDescriptorFactory: ignore },
    commands: { registerCommand: ignore },
    languages: { registerEvaluatableExpressionProvider: (_selector, given) => (provider = given) },
    EvaluatableExpression: class {
      constructor(range, expression) {
        Object.assign(this, { range, expression });
      }
    },
  };
  const modules = { vscode, "vscode-languageclient/node": { LanguageClient } };
  const extension = {};
  const source = readFileSync(`${__dirname}/../../editors/vscode/extension.js`, "utf8");
  compileFunction(source, ["require", "exports"])((name) => modules[name] ?? require(name), extension);
  context.after(() => extension.deactivate());
  await extension.activate({ subscriptions: [] });

  const hover = (near) => provider.provideEvaluatableExpression({ uri }, { line: 0, character: text.indexOf(near) });
  for (const name of ["a$", "c"]) {
    const { range, expression } = await hover(name);
    assert.deepEqual([text.slice(range.start.character, range.end.character), expression], [name, name]);
  }
  assert.equal(await hover("PRINT"), undefined);
  assert.equal((await configurer.resolveDebugConfiguration(undefined, {})).program, "/game.bas");
});
