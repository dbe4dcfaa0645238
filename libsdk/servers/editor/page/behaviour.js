// The Behaviour tab: the graph, and beside it the settings of what is selected.
import { h } from "./dom.js";
import { blockForm, listReset, notes, worstSeverity } from "./form.js";
import { addTransition, graphView, transitionSummary } from "./graph.js";
import { edit, isSelected, keyOf, partAt, show, state } from "./store.js";
import { adder, button, emptyView, select, tool } from "./widgets.js";

/** @import { Graph, Item, Part, Path } from "./types.js" */

const SMALLEST_FIT = 0.75;
const CANVAS_MARGIN = 44;
const ZOOM_STEP = 1.2;
const NO_TARGET = " ";
/** Until the user zooms, the graph is fitted to the window. */
const zoom = { item: "", chosen: 0, shown: 1 };

/** @param {{width: number, height: number}} size */
function zoomFor({ width, height }) {
	const room = document.querySelector(".canvas")?.getBoundingClientRect() ?? { width, height };
	const fit = Math.min(1, (room.width - CANVAS_MARGIN) / width, (room.height - CANVAS_MARGIN) / height);
	if (!document.querySelector(".canvas")) requestAnimationFrame(() => show({}));
	zoom.shown = (zoom.item === state.item && zoom.chosen) || Math.max(SMALLEST_FIT, fit);
	return zoom.shown;
}

/** @param {number} factor */
function zoomBy(factor) {
	Object.assign(zoom, { item: state.item, chosen: Math.max(0.2, Math.min(2, zoom.shown * factor)) });
	show({});
}

/** @param {Graph} graph */
async function addState(graph) {
	const reply = await edit("add", graph.path, { key: "State" });
	if (!reply?.focus) return;
	show({ selected: reply.focus });
	document.querySelector(".state.selected")?.scrollIntoView({ block: "nearest", inline: "nearest" });
	const name = /** @type {HTMLInputElement | null} */ (document.getElementById(keyOf([...reply.focus, "name", 0])));
	name?.focus();
	name?.select();
}

/** @param {Path} path @param {number} to */
async function move(path, to) {
	const reply = await edit("move", path, { to });
	if (reply?.focus && isSelected(path)) show({ selected: reply.focus });
}

/** @param {Path} path */
function remove(path) {
	state.selected = path.length > 4 ? path.slice(0, 4) : undefined;
	edit("remove", path);
}

/** @param {Graph} graph @param {Part} block @param {string} title */
function transitionList(graph, block, title) {
	const own = graph.transitions.filter((transition) => keyOf(transition.path.slice(0, -2)) === keyOf(block.path));
	const rows = own.map(({ path }, index) =>
		h(
			"li",
			{},
			h("button.rule", { type: "button", class: worstSeverity(partAt(path)), onclick: () => show({ selected: path }) }, transitionSummary(own[index])),
			tool("up", "Try earlier", () => move(path, index - 1), index === 0),
			tool("down", "Try later", () => move(path, index + 1), index === own.length - 1),
		));
	const names = graph.states.map((each) => each.name);
	const add = (/** @type {string} */ to) => addTransition(block.path, to === NO_TARGET ? {} : { to });
	const captions = { "": "Add a transition to…", [NO_TARGET]: "No other state" };
	return [
		h("h4", {}, title),
		h("ol.rules", {}, rows),
		select(["", ...names, NO_TARGET], "", add, { captions, "aria-label": "Add a transition" }),
		listReset(block, "Transition", "transitions"),
	];
}

/** @param {Graph} graph @param {Part} part */
function selectionPanel(graph, part) {
	const isState = part.path.at(-2) === "State";
	const source = partAt(part.path.slice(0, -2))?.name || "any state";
	const origin = part.inherited?.item && h("span.origin", {}, `${part.isOwn ? "changes" : "from"} ${part.inherited.item}`);
	const head = h(
		"header",
		{},
		h("h3", {}, isState ? "State" : "Transition", h("span.name", {}, isState ? part.name : `from ${source}`)),
		origin,
		h(
			"span.tools",
			{},
			part.isOwn && part.inherited && tool("reset", "Reset to inherited", () => edit("reset", part.path)),
			tool("bin", isState ? "Remove state" : "Remove transition", () => remove(part.path)),
		),
	);
	const starter = button("Start in this state", () => move(part.path, 0));
	const more = isState && [transitionList(graph, part, "Transitions, tried from the top"), part.path.at(-1) !== 0 && h("div.adders", {}, starter)];
	return [head, notes(part), blockForm(part, ["Transition"]), more];
}

/** @param {Graph} graph @param {Part} part */
function behaviourPanel(graph, part) {
	return [
		h("header", {}, h("h3", {}, "The whole behaviour")),
		h("p.about", {}, "Click a state or a transition to change it. Drag one state onto another to join them."),
		notes(part),
		listReset(part, "State", "states"),
		transitionList(graph, part, "Transitions from any state"),
		h("h4", {}, "Events, actions and variables"),
		blockForm(part, ["State", "Transition"]),
	];
}

/** @param {Item} item @param {Graph} graph */
export function behaviourView(item, graph) {
	const behaviour = partAt(graph.path);
	const add = adder("Add state", () => addState(graph), { class: "primary", disabled: Boolean(item.readOnly) });
	if (!behaviour)
		return emptyView("It does nothing yet", "An item is always in one state, such as `ready` or `reloading`. Transitions lead from one to the next.", add);
	const selected = partAt(state.selected) ?? behaviour;
	const bar = h("div.toolbar", {}, add, tool("less", "Zoom out", () => zoomBy(1 / ZOOM_STEP)), tool("add", "Zoom in", () => zoomBy(ZOOM_STEP)));
	const canvas = h("div.canvas", { onclick: () => show({ selected: undefined }) }, graphView(graph, zoomFor));
	const panel = selected === behaviour ? behaviourPanel(graph, behaviour) : selectionPanel(graph, selected);
	const settings = { key: String(selected.path.length) + selected.path.at(-2), disabled: Boolean(item.readOnly), "aria-label": "Settings" };
	return h("div.behaviour", {}, h("div.stage", {}, bar, canvas), h("fieldset.panel", settings, panel));
}
