const { execFile } = require("node:child_process");
const { promisify } = require("node:util");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** Assembler goes by its name, so it keeps whichever language another extension has given it. */
const ASSEMBLER = { scheme: "file", pattern: "**/*.{asm,z80s,a80,s,inc}" };

/** @type {LanguageClient | undefined} */
let client;

/** @returns {string} */
function program() {
  return vscode.workspace.getConfiguration("zxrun").get("path");
}

/**
 * The listing whose project a document is a part of, or else the document itself.
 * @returns {Promise<vscode.Uri>}
 */
async function mainFile(document) {
  const textDocument = { uri: document.uri.toString() };
  const found = await client
    ?.sendRequest("zxrun/mainFile", { textDocument })
    .catch(() => null);
  return found ? vscode.Uri.parse(found) : document.uri;
}

/** With no launch.json, F5 debugs the file in the editor, or its project. */
async function resolveDebugConfiguration(_folder, configuration) {
  // VS Code itself says nothing if it cannot start the adapter.
  await promisify(execFile)(program(), ["--version"]).catch(() => {
    throw new Error(
      `Cannot run ${program()}. Put zxrun on the PATH, or name it in the setting zxrun.path.`,
    );
  });
  if (configuration.type) return configuration;
  const document = vscode.window.activeTextEditor?.document;
  const file = document ? (await mainFile(document)).fsPath : "${file}";
  return {
    ...configuration,
    type: "zxrun",
    request: "launch",
    name: "Debug BASIC",
    program: file,
  };
}

function createDebugAdapterDescriptor(session) {
  return new vscode.DebugAdapterExecutable(program(), ["dap"], {
    cwd: session.workspaceFolder?.uri.fsPath,
  });
}

/**
 * Runs the listing in the editor, or its project, and again at each save. No shell sees its name.
 * @returns {Promise<void>}
 */
async function run() {
  const document = vscode.window.activeTextEditor?.document;
  if (!document || !(await document.save()) || document.isUntitled) return;
  const main = await mainFile(document);
  const cwd = vscode.Uri.joinPath(main, "..").fsPath;
  const execution = new vscode.ProcessExecution(
    program(),
    ["--watch", main.fsPath],
    { cwd },
  );
  const task = new vscode.Task(
    { type: "process" },
    vscode.TaskScope.Workspace,
    "Run",
    "zxrun",
    execution,
  );
  await vscode.tasks.executeTask(task);
}

/**
 * What a hover shows while debugging. VS Code's own guess knows no BASIC: it drops a `$`, and takes in `a*c` whole.
 * @returns {Promise<vscode.EvaluatableExpression | undefined>}
 */
async function provideEvaluatableExpression(document, position, token) {
  if (!client) return undefined;
  const place = client.code2ProtocolConverter.asTextDocumentPositionParams(
    document,
    position,
  );
  const found = await client.sendRequest("zxrun/variableAt", place, token);
  if (!found) return undefined;
  return new vscode.EvaluatableExpression(
    client.protocol2CodeConverter.asRange(found.range),
    found.expression,
  );
}

/**
 * Only a file with a language takes breakpoints. This leaves alone one that another extension has claimed.
 * @param {vscode.TextDocument} document
 * @returns {void}
 */
function claimAssembler(document) {
  if (
    document.languageId === "plaintext" &&
    vscode.languages.match(ASSEMBLER, document)
  ) {
    void vscode.languages.setTextDocumentLanguage(document, "z80-assembler");
  }
}

exports.activate = async (context) => {
  const documentSelector = [{ language: "sinclair-basic" }];
  context.subscriptions.push(
    vscode.languages.registerEvaluatableExpressionProvider(
      [...documentSelector, ASSEMBLER],
      { provideEvaluatableExpression },
    ),
    vscode.debug.registerDebugConfigurationProvider("zxrun", {
      resolveDebugConfiguration,
    }),
    vscode.debug.registerDebugAdapterDescriptorFactory("zxrun", {
      createDebugAdapterDescriptor,
    }),
    vscode.commands.registerCommand("zxrun.run", run),
    vscode.workspace.onDidOpenTextDocument(claimAssembler),
  );
  vscode.workspace.textDocuments.forEach(claimAssembler);
  const watcher = vscode.workspace.createFileSystemWatcher("**/*");
  context.subscriptions.push(watcher);
  const options = {
    documentSelector: [...documentSelector, ASSEMBLER],
    initializationOptions: {
      checkLoneAssembler: vscode.workspace
        .getConfiguration("zxrun")
        .get("checkLoneAssembler"),
    },
    synchronize: { fileEvents: watcher },
  };
  client = new LanguageClient(
    "zxrun",
    "zxrun",
    { command: program(), args: ["lsp"] },
    options,
  );
  await client.start();
};

exports.deactivate = () => client?.stop();
