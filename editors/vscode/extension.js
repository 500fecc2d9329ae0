const vscode = require("vscode");

/** With no launch.json, F5 debugs the file in the editor. */
function resolveDebugConfiguration(_folder, configuration) {
  if (configuration.type) return configuration;
  return { ...configuration, type: "zxrun", request: "launch", name: "Debug BASIC", program: "${file}" };
}

function createDebugAdapterDescriptor(session) {
  const program = vscode.workspace.getConfiguration("zxrun").get("path");
  return new vscode.DebugAdapterExecutable(program, ["dap"], { cwd: session.workspaceFolder?.uri.fsPath });
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.debug.registerDebugConfigurationProvider("zxrun", { resolveDebugConfiguration }),
    vscode.debug.registerDebugAdapterDescriptorFactory("zxrun", { createDebugAdapterDescriptor }),
  );
};
