// node tokenize.mjs GRAMMAR < TEXT: prints each token that the grammar names, with its innermost scope, as JSON.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));
const registry = new textmate.Registry({
	onigLib: Promise.resolve(oniguruma),
	loadGrammar: async () => textmate.parseRawGrammar(readFileSync(process.argv[2], "utf8"), process.argv[2]),
});
const grammar = await registry.loadGrammar("source.riftmod");

const named = [];
let state = textmate.INITIAL;
for (const line of readFileSync(0, "utf8").split("\n")) {
	const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
	state = ruleStack;
	for (const { startIndex, endIndex, scopes } of tokens) {
		if (scopes.length > 1) named.push([line.slice(startIndex, endIndex), scopes.at(-1)]);
	}
}
console.log(JSON.stringify(named));
