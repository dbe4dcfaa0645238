// node editors/vscode/stage.js FOLDER VERSION: fills FOLDER with the extension and the packages that it loads, for vsce.
const fs = require("node:fs");
const path = require("node:path");

const ROOT = path.resolve(__dirname, "../..");
const [stage, version] = process.argv.slice(2);

/** @param {string} folder */
function manifestOf(folder) {
	return JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
}

/**
 * They are the checkout's own, so their versions are those of its lock file.
 * @param {string} folder
 */
function copyDependencies(folder) {
	for (const name of Object.keys(manifestOf(folder).dependencies ?? {})) {
		let holder = folder;
		while (holder !== ROOT && !fs.existsSync(path.join(holder, "node_modules", name))) holder = path.dirname(holder);
		const source = path.join(holder, "node_modules", name);
		fs.cpSync(source, path.join(stage, path.relative(ROOT, source)), { recursive: true, dereference: true });
		copyDependencies(source);
	}
}

fs.cpSync(__dirname, stage, { recursive: true });
fs.copyFileSync(path.join(ROOT, "LICENSE"), path.join(stage, "LICENSE"));
fs.writeFileSync(path.join(stage, "package.json"), JSON.stringify({ ...manifestOf(__dirname), version }, null, "\t"));
copyDependencies(__dirname);
