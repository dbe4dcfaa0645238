import js from "@eslint/js";
import globals from "globals";

// Users' text must stay text, so a page is built from nodes and never from markup.
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

export default [
	{ ignores: ["**/build/"] },
	js.configs.recommended,
	{ rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-eval": "error", "no-implied-eval": "error" } },
	{
		files: ["libsdk/**"],
		languageOptions: { globals: globals.browser },
		rules: { "no-restricted-properties": ["error", ...markup] },
	},
	{ files: ["editors/**"], languageOptions: { globals: globals.node, sourceType: "commonjs" } },
	{ files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
