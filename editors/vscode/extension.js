// Starts `csp lsp` for puzzle files.

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const [command, ...args] = workspace.getConfiguration("csp").get("command");
  const documentSelector = [{ language: "csp" }, { pattern: "**/*.csp.yaml" }];
  client = new LanguageClient("csp", "csp-engine", { command, args }, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
