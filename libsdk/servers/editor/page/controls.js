// The inputs for one value.
import { h } from "./dom.js";
import { afterTyping, ask, call, edit, keyOf, show, state } from "./store.js";
import { caption, select, valueOf } from "./widgets.js";

/** @import { Field, Part, Path } from "./types.js" */

/** @type {Record<string, string>} */
const EXAMPLES = { duration: "such as 0.4s", vector2: "x y", vector3: "x y z", vector4: "x y z w", colour: "#ff8800" };

/** @param {Path} block @param {string} key @param {string} typed */
async function offerChoices(block, key, typed) {
	const reply = await ask("choices", { path: block, key, typed });
	show({ choices: reply?.choices ?? [] });
}

/**
 * An input that offers what the field could hold. `live` gets the text as it is typed, and `commit` when it is done.
 * @param {Path} block @param {string} key @param {import("./dom.js").Settings} settings
 * @param {{live?: (text: string) => unknown, commit?: (text: string) => unknown}} handlers
 */
export function textInput(block, key, settings, { live, commit }) {
	const oninput = (/** @type {Event} */ event) => {
		const text = valueOf(event);
		afterTyping(keyOf([...block, key, settings.id ?? ""]), () => [live?.(text), offerChoices(block, key, text)]);
	};
	const onchange = (/** @type {Event} */ event) => commit?.(valueOf(event));
	const onfocus = () => {
		state.choices = [];
		offerChoices(block, key, "");
	};
	const common = { list: "choices", autocomplete: "off", spellcheck: "false", "data-live": Boolean(live) };
	return h("input", { ...common, oninput, onchange, onfocus, ...settings });
}

/** @param {Field} field @param {string} value @param {(value: string) => unknown} set */
function flagBoxes(field, value, set) {
	const given = value.toLowerCase().split(/[|,\s]+/);
	const chosen = field.words.filter((word) => given.includes(word.toLowerCase()));
	const box = (/** @type {string} */ word) => {
		const checked = chosen.includes(word);
		const onchange = () => set(field.words.filter((other) => chosen.includes(other) !== (other === word)).join("|"));
		return h("label.flag", {}, h("input", { type: "checkbox", checked, onchange }), word);
	};
	return h("div.flags", { role: "group", "aria-label": caption(field.key) }, field.words.map(box));
}

/** @param {Field} field @param {Part} part */
export function control(field, part) {
	const value = part.value ?? field.default;
	const set = (/** @type {string} */ text) => edit("set", part.path, { value: text });
	const settings = {
		id: keyOf(part.path),
		"aria-label": field.isList || field.control === "block" ? caption(field.key) : undefined,
		"aria-invalid": part.problems.some((problem) => problem.severity === "error") && "true",
		class: part.isOwn ? "own" : "given",
	};
	if (field.control === "flags") return flagBoxes(field, value, set);
	if (field.control === "switch") {
		const checked = /^(true|yes|on|1)$/i.test(value);
		return h("input.switch", { ...settings, type: "checkbox", role: "switch", checked, onchange: () => set(String(!checked)) });
	}
	if (field.control === "choice" || (field.control === "block" && field.words.length))
		return select([...new Set([...field.words, value])], value, set, settings);
	const placeholder = part.inherited?.value ?? (field.default || EXAMPLES[field.type]);
	const live = (/** @type {string} */ text) => call("edit", { action: "set", path: part.path, value: text });
	const handlers = field.isName ? { commit: rename(part) } : { live };
	return textInput(part.path.slice(0, -2), field.key, { ...settings, value: part.value ?? "", placeholder }, handlers);
}

/** A renamed block may come to stand elsewhere in its list. @param {Part} part */
function rename(part) {
	return async (/** @type {string} */ value) => {
		const selected = state.selected;
		const reply = await edit("set", part.path, { value });
		if (reply?.focus && selected && selected === state.selected && keyOf(selected) === keyOf(part.path.slice(0, -2)))
			show({ selected: reply.focus });
	};
}

/** The blank line at the end of a list of values. @param {Part} block @param {Field} field */
export function entryAdder(block, field) {
	const add = (/** @type {string} */ value) => value.trim() && edit("add", block.path, { key: field.key, value });
	const settings = { key: "new", id: keyOf([...block.path, field.key]), class: "new", value: "" };
	if (field.control === "choice") return select(["", ...field.words], "", add, { ...settings, captions: { "": "Add…" } });
	return textInput(block.path, field.key, { ...settings, placeholder: "Add…" }, { commit: add });
}
