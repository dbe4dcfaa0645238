import { attachmentsView } from "./attachments.js";
import { behaviourView } from "./behaviour.js";
import { confirmFirst, newItem } from "./dialogs.js";
import { h, hasUnsentText, morph, typing } from "./dom.js";
import { propertiesView, worstSeverity } from "./form.js";
import { notices, problemsView, save, sidebar, step, topBar } from "./frame.js";
import { rangeView } from "./range.js";
import { ask, call, edit, isIdle, openItem, partAt, show, state } from "./store.js";
import { adder, emptyView, portrait, tool } from "./widgets.js";

/** @import { Item, View } from "./types.js" */

const POLL_MILLISECONDS = 1500;

/** @param {View} view @param {Item} item @returns {[string, () => Element][]} */
function tabsOf(view, item) {
	const { graph } = item;
	/** @type {[string, () => Element][]} */
	const tabs = [["Properties", () => propertiesView(item)]];
	if (graph) tabs.push(["Behaviour", () => behaviourView(item, graph)]);
	if (graph && view.project.canPlay) tabs.push(["Attachments", () => attachmentsView(item)], ["Test range", () => rangeView(item)]);
	return tabs;
}

/** @param {Item} item */
function itemHead(item) {
	const title = item.name || item.id;
	const remove = () => confirmFirst(`Delete ${title}?`, `It leaves ${item.file} when you save. Undo brings it back.`, "Delete", () => edit("remove", []));
	return h(
		"div.head",
		{},
		portrait(item),
		h("div.names", {}, h("h1", {}, title), h("small", {}, `${item.id} · ${item.file}`)),
		adder("Variant", () => newItem(item.id), { title: "A new item that starts from this one" }),
		tool("bin", "Delete this item", remove, Boolean(item.readOnly)),
	);
}

/** @param {View} view @param {Item} item */
function itemView(view, item) {
	const tabs = tabsOf(view, item);
	const [current, content] = tabs.find(([name]) => name === state.tab) ?? tabs[0];
	const tabButton = (/** @type {string} */ tab) => {
		const trouble = tab === "Behaviour" && worstSeverity(partAt(item.graph?.path));
		const settings = { role: "tab", "aria-selected": String(tab === current), onclick: () => show({ tab }) };
		return h("button.tab", settings, tab, trouble && h("span.dot", { class: trouble }));
	};
	return [
		itemHead(item),
		h("div.tabs", { role: "tablist" }, tabs.map(([name]) => tabButton(name))),
		item.readOnly && h("p.banner", {}, item.readOnly),
		h("div.content", { key: `${current} ${item.id}`, role: "tabpanel" }, content()),
	];
}

/** @param {View} view */
function mainView(view) {
	const src = `report?name=${encodeURIComponent(state.map)}&revision=${view.revision}`;
	if (state.map) return h("div.baking", {}, h("p", {}, "Baking…"), h("iframe", { key: src, sandbox: "", src, title: `The bake of ${state.map}` }));
	if (view.item) return itemView(view, view.item);
	const create = view.project.kinds.length > 0 && adder("Make an item", () => newItem(), { class: "primary" });
	return emptyView(view.itemCount ? "Choose an item from the list" : "No item to show", "Nothing is written to your files until you save.", create);
}

function page() {
	const { view } = state;
	if (state.isLost) return emptyView("The editor has stopped", "Run `riftmod edit` to start it again. This tab can be closed.");
	if (!view) return undefined;
	const main = h("main", {}, notices(view), mainView(view), state.showsProblems && problemsView(view));
	const choices = h("datalist", { id: "choices" }, state.choices.map((value) => h("option", { value })));
	return [topBar(view), sidebar(view), main, choices, state.dialog?.()];
}

/** The address names what is open, so that reloading and the browser's Back button work. */
function recordPlace() {
	const place = `#${new URLSearchParams(state.map ? { map: state.map } : { item: state.item })}`;
	const isSettled = state.view && (state.view.item?.id ?? "") === state.item;
	if (isSettled && place !== location.hash) history[location.hash ? "pushState" : "replaceState"](null, "", place);
	document.title = [state.map || state.view?.item?.name || state.item, state.view?.project.name, "riftmod"].filter(Boolean).join(" · ");
}

let isRendering = false;

/** Removing an input that has the focus fires its events, which must not start another rendering within this one. */
function render() {
	const root = document.getElementById("app");
	if (!root || isRendering) return;
	isRendering = true;
	try {
		morph(root, h("div", {}, page()));
		/** @type {HTMLDialogElement | null} */ (root.querySelector("dialog:not([open])"))?.showModal();
		recordPlace();
	} finally {
		isRendering = false;
	}
}

async function openPlace() {
	const place = new URLSearchParams(location.hash.slice(1));
	const isFirstVisit = !location.hash;
	await openItem(place.get("item") ?? "", { map: place.get("map") ?? "" });
	const first = state.view?.items[0];
	if (isFirstVisit) await (first ? openItem(first.id) : show({ map: state.view?.project.maps[0] ?? "" }));
}

/** Picks up what other programs have saved. */
async function poll() {
	if (document.hidden || !isIdle()) return;
	const reply = await ask("poll");
	if (!reply || reply.revision === state.view?.revision) return;
	if (!hasUnsentText()) typing.input = null;
	await call("view");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
	const key = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.shiftKey ? "Shift+" : ""}${event.key.toLowerCase()}`;
	const isUnsent = hasUnsentText();
	/** @type {Record<string, false | (() => unknown)>} */
	const actions = {
		"Ctrl+s": save,
		"Ctrl+z": !isUnsent && (() => step("undo")),
		"Ctrl+y": !isUnsent && (() => step("redo")),
		"Ctrl+Shift+z": !isUnsent && (() => step("redo")),
		"/": !(event.target instanceof HTMLInputElement) && (() => [show({ showsList: true }), document.getElementById("search")?.focus()]),
	};
	const action = !state.dialog && !event.altKey && actions[key];
	if (!action) return;
	event.preventDefault();
	action();
}

state.render = render;
document.addEventListener("keydown", onKey);
window.addEventListener("popstate", openPlace);
window.addEventListener("resize", render);
window.addEventListener("focus", poll);
window.addEventListener("beforeunload", (event) => !state.isLost && state.view?.unsaved.length && event.preventDefault());
setInterval(poll, POLL_MILLISECONDS);
openPlace();
