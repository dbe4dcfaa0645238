// The form of an item, or of any block in it.
import { control, entryAdder } from "./controls.js";
import { chooseComponent } from "./dialogs.js";
import { h } from "./dom.js";
import { edit, keyOf, openItem, show, state } from "./store.js";
import { adder, button, caption, errorNote, link, problemNote, prose, symbol, tool, valueOf } from "./widgets.js";

/** @import { Field, Item, Origin, Part } from "./types.js" */

const MOST_UNFOLDED = 2;
/** Whether a card is folded, where the user has said. @type {Map<string, boolean>} */
const folds = new Map();

/** Of the part or anything in it. @param {Part | undefined} part @returns {"error" | "warning" | undefined} */
export function worstSeverity(part) {
	const inner = part?.fields?.flatMap((field) => field.parts.map(worstSeverity)) ?? [];
	const all = [...inner, ...(part?.problems.map((problem) => problem.severity) ?? [])];
	return all.includes("error") ? "error" : all.includes("warning") ? "warning" : undefined;
}

/** @param {Origin} origin */
function originLink({ item, file, line }) {
	const title = `${file}, line ${line}`;
	if (!item || item === state.item) return h("span", { title }, item ? "a Scale" : file);
	const onclick = (/** @type {Event} */ event) => [event.preventDefault(), openItem(item)];
	return h("a", { href: "#", title, onclick, tabindex: -1 }, item);
}

/** @param {Field} field @param {Part} part */
function provenance(field, part) {
	if (field.isName || (part.isOwn && !part.inherited)) return undefined;
	if (!part.inherited) return field.default && h("span.origin", {}, "default");
	const words = !part.isOwn ? "from " : part.fields ? "changes " : `${part.inherited.value} in `;
	return h("span.origin", { class: part.isOwn && "changed" }, words, originLink(part.inherited));
}

/** @param {Part} part */
export function notes(part) {
	const { text, key } = state.refusal;
	return [
		part.final && h("p.final", {}, "Ends up as ", h("b", {}, part.final.value), ", by ", originLink(part.final)),
		text && key === keyOf(part.path) && errorNote(text),
		part.problems.map(problemNote),
	];
}

/** @param {Field} field @param {Part} part */
function tools(field, part) {
	const index = Number(part.path.at(-1));
	const name = part.name || caption(field.key);
	const isRemovable = field.isList || field.isStray || field.control === "block" || index > 0;
	const canReset = part.isOwn && !field.isName && (part.inherited || !isRemovable);
	const move = (/** @type {number} */ to) => () => edit("move", part.path, { to });
	return h(
		"span.tools",
		{},
		field.isOrdered && field.parts.length > 1 && [
			tool("up", "Move up", move(index - 1), index === 0),
			tool("down", "Move down", move(index + 1), index === field.parts.length - 1),
		],
		canReset && tool("reset", part.inherited ? `Reset ${name} to inherited` : `Clear ${name}`, () => edit("reset", part.path)),
		isRemovable && tool(part.fields ? "bin" : "close", `Remove ${name}`, () => edit("remove", part.path)),
	);
}

/** @param {Part} block @param {string} key */
export function listReset(block, key, name = caption(key).toLowerCase()) {
	const canReset = block.fields?.find((field) => field.key === key)?.canReset;
	return canReset && link(`Reset ${name} to inherited`, () => edit("reset", block.path, { key }));
}

/** @param {Part} block @param {Field} field */
function valueRow(block, field) {
	const line = (/** @type {Part} */ part) =>
		h("div.entry", {}, h("div.line", {}, control(field, part), provenance(field, part), tools(field, part)), notes(part));
	const id = keyOf(field.isList ? [...block.path, field.key] : field.parts[0].path);
	const classes = [field.isRequired && "required", field.parts.some((part) => part.isOwn) && "own"].filter(Boolean);
	const doc = [prose(field.doc), field.range && h("span.range", {}, ` ${caption(field.range)}.`)];
	return h(
		"div.row",
		{ key: field.key },
		h("label", { for: id, class: classes.join(" "), title: `${field.key}: ${field.type}` }, field.isStray ? field.key : caption(field.key)),
		h("div.values", {}, field.parts.map(line), field.isList && h("div.line", {}, entryAdder(block, field), listReset(block, field.key))),
		h("p.doc", {}, doc),
	);
}

/** @param {import("./types.js").Path} path */
const foldKey = (path) => state.item + keyOf(path);

/** Its values in a line. @param {Part} part */
function digest(part) {
	const values = (part.fields ?? []).filter((field) => !field.isName && field.control !== "block");
	const given = values.map((field) => [field.key, ...field.parts.flatMap((each) => each.value ?? [])]);
	return given.filter((words) => words.length > 1).map((words) => words.join(" ")).join(" · ");
}

/** The entries of a long list start folded, unless they have a problem. @param {Field} field @param {Part} part @param {() => import("./dom.js").Child} body */
function card(field, part, body) {
	if (worstSeverity(part) && !folds.has(foldKey(part.path))) folds.set(foldKey(part.path), false);
	const isFolded = folds.get(foldKey(part.path)) ?? field.parts.length > MOST_UNFOLDED;
	const onclick = () => [folds.set(foldKey(part.path), !isFolded), show({})];
	const name = [field.isStray ? field.key : caption(field.key), part.name && h("span.name", {}, part.name)];
	const title = h("h3", {}, h("button.fold", { type: "button", "aria-expanded": String(!isFolded), onclick }, symbol("down"), name));
	const label = (field.words.length > 0 || field.hasLabel) && control(field, part);
	const head = h("header", {}, title, isFolded && h("small.digest", {}, digest(part)), label, provenance(field, part), tools(field, part));
	const settings = { key: keyOf(part.path), id: `card${keyOf(part.path)}`, "aria-label": `${field.key} ${part.name ?? ""}`.trim() };
	if (isFolded) return h("section.card.folded", { ...settings, class: worstSeverity(part) }, head);
	return h("section.card", settings, head, h("p.about", {}, prose(field.doc)), notes(part), body());
}

/** @param {Part} block @param {Field} field */
export async function addBlock(block, field) {
	const reply = await edit("add", block.path, { key: field.key });
	if (reply?.focus) folds.set(foldKey(reply.focus), false);
	show({});
	const added = reply?.focus && document.getElementById(`card${keyOf(reply.focus)}`);
	added?.scrollIntoView({ block: "nearest" });
	/** @type {HTMLElement | null | undefined} */ (added?.querySelector("input, select, .button"))?.focus();
}

/** @param {Part} block @param {Field[]} fields */
function blockAdders(block, fields) {
	const open = fields.filter((field) => field.isList || field.parts.length === 0);
	const resets = fields.map((field) => listReset(block, field.key));
	if (open.some((field) => field.isComponent))
		return h("div.adders", {}, adder("Add component", () => chooseComponent(open, (field) => addBlock(block, field))), resets);
	const buttons = open.map((field) => adder(caption(field.key), () => addBlock(block, field), { title: field.doc }));
	return open.length > 0 && h("div.adders", {}, buttons, resets);
}

/** @param {Part} block */
function keyAdder(block) {
	const onchange = (/** @type {Event} */ event) => edit("add", block.path, { key: valueOf(event) });
	return h("div.adders", {}, h("input.new", { placeholder: "Add an entry…", "aria-label": "New entry", value: "", onchange }));
}

/** @param {Part} block @param {Field[]} fields */
function valueRows(block, fields) {
	const values = fields.filter((field) => field.control !== "block");
	return values.sort((a, b) => Number(b.isName ?? 0) - Number(a.isName ?? 0)).map((field) => valueRow(block, field));
}

/** @param {Part} block @param {string[]} [leftOut] Keys that are shown elsewhere. @returns {import("./dom.js").Children} */
export function blockForm(block, leftOut = []) {
	const fields = (block.fields ?? []).filter((field) => !leftOut.includes(field.key));
	const blocks = fields.filter((field) => field.control === "block");
	const cards = blocks.flatMap((field) => field.parts.map((part) => card(field, part, () => blockForm(part))));
	return [valueRows(block, fields), cards, blockAdders(block, blocks), block.isMap && keyAdder(block)];
}

/** @param {Item} item @param {Field} field @param {Part} part */
function topCard(item, field, part) {
	if (!item.graph || keyOf(item.graph.path) !== keyOf(part.path)) return card(field, part, () => blockForm(part));
	const states = item.graph.states.map((each) => h("span.chip", {}, each.name));
	const open = button("Open the graph", () => show({ tab: "Behaviour" }));
	return card(field, part, () => h("div.adders", {}, open, states));
}

/** @param {Item} item */
export function propertiesView(item) {
	const { form } = item;
	const fields = form.fields ?? [];
	const blocks = fields.filter((field) => field.control === "block").sort((a, b) => Number(a.isList ?? 0) - Number(b.isList ?? 0));
	const cards = blocks.flatMap((field) => field.parts.map((part) => topCard(item, field, part)));
	const basics = h("section.card", { "aria-label": "Basics" }, h("header", {}, h("h3", {}, "Basics")), notes(form), valueRows(form, fields));
	const components = h("div.components", {}, blockAdders(form, blocks), cards);
	return h("fieldset.properties", { key: item.file, disabled: Boolean(item.readOnly) }, basics, components);
}
