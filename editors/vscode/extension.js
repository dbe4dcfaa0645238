// Starts `riftmod lsp`. A workspace may be a stranger's mod, so nothing in it has a say in which program runs.
const vscode = require("vscode");
const { DocumentFormattingRequest, LanguageClient } = require("vscode-languageclient/node");

const BRACE_FILES = [
	{ language: "riftmod", scheme: "file" },
	{ language: "riftmod", scheme: "untitled" },
];

/** @type {LanguageClient | undefined} */
let client;
/** Starts and stops take turns. */
let lastTurn = Promise.resolve();

/** Other languages are the server's business only inside the workspace. */
function otherFiles() {
	return (vscode.workspace.workspaceFolders ?? []).map((folder) => ({
		scheme: "file",
		pattern: `${folder.uri.fsPath.replace(/\\/g, "/").replace(/[[\]{}*?]/g, "?")}/**/*.{json,xml,lua,csv}`,
	}));
}

/**
 * The server lays out only brace files, and must not stand beside the formatters of JSON and Lua.
 * @param {LanguageClient} started
 */
function formatOnlyBraceFiles(started) {
	const formatting = started.getFeature(DocumentFormattingRequest.method);
	formatting.clear();
	formatting.register({ id: "braces", registerOptions: { documentSelector: BRACE_FILES } });
}

/** @param {string} program */
async function offerSettings(program) {
	if (await vscode.window.showErrorMessage(`"${program}" could not be started. Say where riftmod is.`, "Open Settings")) {
		await vscode.commands.executeCommand("workbench.action.openSettings", "riftmod.path");
	}
}

/** @param {vscode.ExtensionContext} context */
async function start(context) {
	const settings = vscode.workspace.getConfiguration("riftmod");
	// Windows' "Copy as path" puts a path in quotes.
	const [command, packs] = ["path", "packs"].map((name) => settings.get(name, "").trim().replace(/^"(.*)"$/, "$1"));
	// Windows looks for a program in the current folder first, so that must not be the workspace.
	const server = { command, args: packs ? ["lsp", "--packs", packs] : ["lsp"], options: { cwd: context.extensionPath } };
	const starting = new LanguageClient("riftmod", server, { documentSelector: [...BRACE_FILES, ...otherFiles()] });
	try {
		await starting.start();
		formatOnlyBraceFiles(starting);
		client = starting;
	} catch {
		void offerSettings(command);
	}
}

async function deactivate() {
	const running = client;
	client = undefined;
	await running?.dispose().catch(() => undefined);
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
	const restart = () => (lastTurn = lastTurn.then(deactivate).then(() => start(context)));
	context.subscriptions.push(
		vscode.commands.registerCommand("riftmod.restart", restart),
		vscode.workspace.onDidChangeWorkspaceFolders(restart),
		vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("riftmod") && restart()),
	);
	return restart();
}

module.exports = { activate, deactivate };
