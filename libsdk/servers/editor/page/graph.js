// The drawing of a behaviour.
import { h, svg } from "./dom.js";
import { worstSeverity } from "./form.js";
import { layOut } from "./layout.js";
import { edit, isSelected, keyOf, partAt, show } from "./store.js";

/** @import { Graph, Path, Transition } from "./types.js" */
/** @typedef {{word: string, text: string, path?: Path}} Line */
/** @typedef {{path: Path, name: string, mark: string, lines: Line[]}} Card */

const LINE_HEIGHT = 18;
const TITLE_HEIGHT = 36;
const WIDEST = 320;
const COMFORTABLE_WIDTH = 860;
const LONGEST_LINE = 30;
const MOST_ACTIONS_SHOWN = 3;
/** A transition that would cross more ranks than this is written in its state instead. */
const LONGEST_ARROW = 8;

const ruler = document.createElement("canvas").getContext("2d");
/** @type {Path | undefined} */
let dragged;

/** @param {string} text @param {string} font */
function widthOf(text, font) {
	if (ruler) ruler.font = `${font} system-ui, sans-serif`;
	return Math.ceil(ruler?.measureText(text).width ?? 0);
}

/** @param {Line[]} lines @param {number} least */
function widthOfLines(lines, least) {
	return Math.min(WIDEST, Math.max(least, ...lines.map((line) => widthOf(`${line.word} ${line.text}`, "600 12px") + 26)));
}

/** @param {string} word @param {string[]} actions @returns {Line[]} */
function actionLines(word, actions) {
	const more = actions.length - MOST_ACTIONS_SHOWN;
	const shown = more > 1 ? [...actions.slice(0, MOST_ACTIONS_SHOWN), `${more} more`] : actions;
	return shown.map((text) => ({ word, text }));
}

/** @param {Transition} transition @returns {Line[]} */
function transitionLines(transition) {
	const words = /** @type {const} */ (["on", "after", "when"]).filter((word) => transition[word]);
	const conditions = words.map((word) => ({ word, text: transition[word] }));
	return [...(conditions.length ? conditions : [{ word: "at once", text: "" }]), ...actionLines("do", transition.do)];
}

/** A long guard is broken before an `and` or an `or`. @param {Line} line @returns {Line[]} */
function wrap({ word, text }) {
	const lines = [{ word, text: "" }];
	for (const clause of text.split(/(?= (?:and|or) )/)) {
		const last = lines[lines.length - 1];
		if (last.text && last.text.length + clause.length > LONGEST_LINE) lines.push({ word: "\u2003", text: clause.trim() });
		else last.text += clause;
	}
	return lines;
}

/** @param {Transition} transition */
export function transitionSummary(transition) {
	const text = transitionLines(transition).map((line) => `${line.word} ${line.text}`.trim()).join(", ");
	return transition.to ? `${text} → ${transition.to}` : text;
}

/** @param {Path} path @param {Record<string, string>} fields */
export async function addTransition(path, fields) {
	const reply = await edit("add", path, { key: "Transition", fields });
	if (!reply?.focus) return;
	show({ selected: reply.focus });
	document.getElementById(keyOf([...reply.focus, "on", 0]))?.focus();
}

/** @param {Path} path @param {string} [more] */
function selectable(path, more) {
	const part = partAt(path);
	const classes = [more, isSelected(path) && "selected", !part?.isOwn && "inherited", path.length > 2 && worstSeverity(part)];
	const onclick = (/** @type {Event} */ event) => [event.stopPropagation(), show({ selected: path })];
	return { class: classes.filter(Boolean).join(" "), onclick };
}

/** @param {import("./layout.js").Box} box */
const position = (box) => `left:${box.x - box.width / 2}px;top:${box.y}px;width:${box.width}px;height:${box.height}px`;

/** @param {Line} line */
function lineView({ word, text, path }) {
	const content = [h("i", {}, word), " ", text];
	return path ? h("button.says", { type: "button", title: text, ...selectable(path) }, content) : h("span.says", { title: text }, content);
}

/** Dragging one state onto another adds a transition. @param {Card} card @param {import("./layout.js").Box} box */
function stateView(card, box) {
	const ondragstart = (/** @type {DragEvent} */ event) => [(dragged = card.path), event.dataTransfer?.setData("text/plain", card.name)];
	const ondragover = (/** @type {Event} */ event) => dragged && card.mark !== "any" && event.preventDefault();
	const ondrop = (/** @type {Event} */ event) => [event.preventDefault(), dragged && addTransition(dragged, { to: card.name })];
	const dragging = { draggable: "true", ondragstart, ondragover, ondrop, ondragend: () => (dragged = undefined) };
	const mark = card.mark && card.mark !== "any" && h("small", {}, card.mark);
	const title = h("button.title", { type: "button", "aria-label": `State ${card.name}` }, h("b", {}, card.name), mark);
	return h("div.state", { style: position(box), ...selectable(card.path, card.mark), ...dragging }, title, card.lines.map(lineView));
}

/** The states, and after them one for the rules of any state. @param {Graph} graph @returns {Card[]} */
function cardsOf(graph) {
	const cards = graph.states.map(({ path, name, isFinal, enter, during, exit }, index) => ({
		path,
		name,
		mark: index === 0 ? "start" : isFinal ? "final" : "",
		lines: [...actionLines("enter", enter), ...actionLines("during", during), ...actionLines("exit", exit)],
	}));
	const hasAny = graph.transitions.some((transition) => transition.source === undefined);
	return hasAny ? [...cards, { path: graph.path, name: "Any state", mark: "any", lines: [] }] : cards;
}

/** @param {Graph} graph @param {number[]} ranks */
function arrange(graph, ranks) {
	const cards = cardsOf(graph);
	const links = graph.transitions.map((transition) => {
		const source = transition.source ?? graph.states.length;
		const lines = transitionLines(transition).flatMap(wrap);
		const label = { width: widthOfLines(lines, 60), height: lines.length * LINE_HEIGHT + 10 };
		return { transition, source, target: transition.target ?? source, lines, label };
	});
	const isArrow = (/** @type {typeof links[0]} */ link) =>
		link.source !== link.target && Math.abs(ranks[link.source] - ranks[link.target]) <= LONGEST_ARROW;
	for (const { transition, source } of links.filter((link) => !isArrow(link)))
		cards[source].lines.push({ word: "↻", text: transitionSummary(transition), path: transition.path });
	const sizes = cards.map(({ name, mark, lines }) => ({
		width: widthOfLines(lines, Math.max(112, widthOf(name, "600 14px") + (mark ? 76 : 32))),
		height: TITLE_HEIGHT + (lines.length && lines.length * LINE_HEIGHT + 8),
	}));
	const arrows = links.filter(isArrow);
	return { cards, arrows, layout: layOut(sizes, ranks, arrows) };
}

/** The start is at the top, unless that makes the drawing too wide and the other way is narrower. @param {Graph} graph */
function arrangeToFit(graph) {
	const usual = arrange(graph, graph.rows);
	const other = usual.layout.width > COMFORTABLE_WIDTH ? arrange(graph, graph.otherRows) : usual;
	return other.layout.width < usual.layout.width ? other : usual;
}

/** @param {Graph} graph @param {(size: {width: number, height: number}) => number} zoomFor */
export function graphView(graph, zoomFor) {
	const { cards, arrows, layout } = arrangeToFit(graph);
	const touches = (/** @type {typeof arrows[0]} */ arrow) => [arrow.transition.path, cards[arrow.source].path].some(isSelected);
	const head = (/** @type {string} */ id) =>
		svg("marker", { id, viewBox: "0 0 10 10", refX: 9, refY: 5, markerWidth: 10, markerHeight: 10, markerUnits: "userSpaceOnUse", orient: "auto" }, svg("path", { d: "M0 1L10 5L0 9z" }));
	const lines = arrows.map((arrow, index) =>
		svg("path.arrow", { d: layout.edges[index].path, class: touches(arrow) && "lit", "marker-end": touches(arrow) ? "url(#lit)" : "url(#head)" }));
	const labels = arrows.map(({ transition, lines: said }, index) => {
		const settings = { type: "button", style: position(layout.edges[index].label), "aria-label": `Transition ${transitionSummary(transition)}` };
		return h("button.transition", { ...settings, ...selectable(transition.path) }, said.map(lineView));
	});
	return h(
		"div.graph",
		{ style: `width:${layout.width}px;height:${layout.height}px;zoom:${zoomFor(layout)}` },
		svg("svg", { width: layout.width, height: layout.height, "aria-hidden": true }, svg("defs", {}, head("head"), head("lit")), lines),
		cards.map((card, index) => stateView(card, layout.nodes[index])),
		labels,
	);
}
