import { h } from "./dom.js";
import { call, show, state } from "./store.js";
import { button, caption, errorNote, prose, select, tool, valueOf } from "./widgets.js";

/** @import { Field } from "./types.js" */

const close = () => show({ dialog: undefined });

/** @param {string} title @param {() => unknown} submit @param {import("./dom.js").Children} body */
function dialog(title, submit, ...body) {
	const onsubmit = (/** @type {Event} */ event) => [event.preventDefault(), submit()];
	const head = h("header", {}, h("h2", {}, title), tool("close", "Close", close));
	return h("dialog", { key: title, "aria-label": title, onclose: close }, h("form", { onsubmit }, head, body));
}

/** @param {string} action @param {string} [kind] */
function buttons(action, kind = "primary") {
	return h("footer", {}, button("Cancel", close), h("button.button", { class: kind }, action));
}

/** @param {string} text @param {string} hint @param {Element} input */
function labelled(text, hint, input) {
	return h("div.stacked", {}, h("label", {}, text, input), hint && h("small", {}, hint));
}

/** @param {string} [base] */
export function newItem(base = "") {
	const kinds = state.view?.project.kinds ?? [];
	const wish = { name: "", base, kind: kinds[0], syntax: "ent" };
	let refusal = "";
	const submit = async () => {
		const reply = await call("create", wish);
		refusal = reply?.refusal ?? "";
		show(refusal ? { refusal: { text: "", key: "" } } : { dialog: undefined, map: "", tab: "Properties", showsList: false });
	};
	/** @param {"name" | "base"} key @param {import("./dom.js").Settings} settings */
	const input = (key, settings) =>
		h("input", { value: wish[key], autocomplete: "off", oninput: (/** @type {Event} */ event) => (wish[key] = valueOf(event)), ...settings });
	const bases = () => state.view?.items.filter((item) => item.kind === wish.kind).map((item) => h("option", { value: item.id }, item.name));
	const view = () =>
		dialog(
			"New item",
			submit,
			labelled("Name", "What players will call it.", input("name", { required: true, autofocus: true })),
			labelled("Start from", "It gets all that this item has, and follows when that changes.", input("base", { list: "bases", placeholder: "Nothing" })),
			h("datalist", { id: "bases" }, bases()),
			kinds.length > 1 && labelled("Kind", "", select(kinds, wish.kind, (kind) => [(wish.kind = kind), show({})])),
			labelled("File type", "All three give the same item.", select(["ent", "json", "xml"], wish.syntax, (syntax) => (wish.syntax = syntax))),
			refusal && errorNote(refusal),
			buttons("Create"),
		);
	show({ dialog: view });
}

/** @param {Field[]} fields @param {(field: Field) => unknown} add */
export function chooseComponent(fields, add) {
	let search = "";
	const matches = (/** @type {string} */ text) => text.toLowerCase().includes(search.trim().toLowerCase());
	const sorted = [...fields].sort((a, b) => a.key.localeCompare(b.key));
	const found = () => [...new Set([...sorted.filter((field) => matches(field.key)), ...sorted.filter((field) => matches(field.doc))])];
	const choose = (/** @type {Field | undefined} */ field) => field && [close(), add(field)];
	const oninput = (/** @type {Event} */ event) => {
		search = valueOf(event);
		show({});
	};
	const option = (/** @type {Field} */ field) =>
		h("button.option", { type: "button", onclick: () => choose(field) }, h("b", {}, caption(field.key)), h("span", {}, prose(field.doc)));
	const view = () =>
		dialog(
			"Add a component",
			() => choose(found()[0]),
			h("input", { type: "search", autofocus: true, placeholder: "Search", "aria-label": "Search components", oninput }),
			h("div.options", {}, found().map(option)),
			h("button", { hidden: true }),
		);
	show({ dialog: view });
}

/** @param {string} title @param {string} text @param {string} action @param {() => unknown} confirmed */
export function confirmFirst(title, text, action, confirmed) {
	show({ dialog: () => dialog(title, () => [close(), confirmed()], h("p", {}, text), buttons(action, "danger")) });
}
