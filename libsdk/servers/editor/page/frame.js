// What stands around the item: the top bar, the list, the problems, and warnings about files.
import { confirmFirst, newItem } from "./dialogs.js";
import { h, hasUnsentText, typing } from "./dom.js";
import { PAGE_OF_ITEMS, afterTyping, ask, call, openItem, show, state } from "./store.js";
import { adder, button, errorNote, figure, link, portrait, problemNote, symbol, tool, valueOf } from "./widgets.js";

/** @import { Heading, Part, Path, Problem, View } from "./types.js" */

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {"undo" | "redo"} direction */
export function step(direction) {
	typing.input = null;
	return call(direction);
}

/** A name or a new entry that is still being typed is saved too. */
export function save() {
	if (hasUnsentText()) typing.input?.blur();
	return call("save");
}

/** @param {View} view */
function quit(view) {
	const stop = () => ask("quit").then(() => show({ isLost: true }));
	if (view.unsaved.length === 0) stop();
	else confirmFirst("Quit without saving?", `Your edits to ${counted(view.unsaved.length, "file")} will be lost.`, "Quit", stop);
}

/** @param {View} view */
export function topBar(view) {
	const { errorCount, warningCount, unsaved } = view;
	const counts = [errorCount > 0 && counted(errorCount, "error"), warningCount > 0 && counted(warningCount, "warning")].filter(Boolean);
	const health = h(
		"button.health",
		{ class: errorCount ? "error" : warningCount ? "warning" : "fine", "aria-expanded": String(state.showsProblems), onclick: () => show({ showsProblems: !state.showsProblems }) },
		symbol(counts.length ? "alert" : "tick"),
		counts.join(", ") || "No problems",
	);
	const status = unsaved.length ? `${counted(unsaved.length, "file")} not saved` : "All saved";
	return h(
		"header.top",
		{},
		h("span.opener", {}, tool("menu", "Show the list", () => show({ showsList: !state.showsList }))),
		h("img.logo", { src: "logo.svg", alt: "riftmod" }),
		h("b.project", {}, view.project.name),
		health,
		h("span.status", { role: "status", title: unsaved.map((file) => file.path).join("\n") }, status),
		tool("undo", "Undo (Ctrl+Z)", () => step("undo"), !view.canUndo),
		tool("redo", "Redo (Ctrl+Y)", () => step("redo"), !view.canRedo),
		button("Save", save, { class: unsaved.length > 0 && "primary", title: "Ctrl+S" }),
		tool("power", "Quit the editor", () => quit(view)),
	);
}

/** @param {Heading} item @param {Set<string>} unsaved @param {boolean} isTabStop */
function itemLink(item, unsaved, isTabStop) {
	const isOpen = !state.map && item.id === state.item;
	const detail = [item.name && item.id, item.kind !== "Item" && item.kind, item.isAbstract && "base"].filter(Boolean).join(" · ");
	return h(
		"button.listed",
		{ key: item.id, "aria-current": isOpen && "page", tabindex: isTabStop ? 0 : -1, title: item.file, onclick: () => openItem(item.id) },
		portrait(item),
		h("span.names", {}, h("b", {}, item.name || item.id), h("small", {}, detail)),
		item.severity && item.severity !== "note" && h("span.trouble", { class: item.severity, title: `Has a problem: ${item.severity}` }, symbol("alert")),
		unsaved.has(item.file) && h("span.dot", { title: "Its file is not saved" }),
	);
}

/** @param {string} map */
function mapLink(map) {
	const settings = { key: `map ${map}`, "aria-current": map === state.map && "page", onclick: () => show({ map, showsList: false }) };
	return h("button.listed", settings, h("span.portrait", { style: "--hue:150" }, symbol("map")), h("span.names", {}, h("b", {}, map)));
}

/** The arrow keys walk from the search down the list. @param {KeyboardEvent} event */
function walkList(event) {
	const stops = [...document.querySelectorAll("#search, .listed")];
	const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
	const next = by && stops[stops.indexOf(/** @type {Element} */ (event.target)) + by];
	if (!(next instanceof HTMLElement)) return;
	event.preventDefault();
	next.focus();
}

/** @param {View} view */
export function sidebar(view) {
	const unsaved = new Set(view.unsaved.map((file) => file.path));
	const oninput = (/** @type {Event} */ event) => {
		Object.assign(state, { search: valueOf(event), limit: PAGE_OF_ITEMS });
		afterTyping("search", () => call("view"));
	};
	const listMore = () => [(state.limit += 2 * PAGE_OF_ITEMS), call("view")];
	const tabStop = view.items.find((item) => item.id === state.item) ?? view.items[0];
	const maps = view.project.maps.filter((map) => map.includes(state.search.trim().toLowerCase()));
	const list = h(
		"div.list",
		{},
		maps.length > 0 && [h("h2.maps", {}, "Maps"), maps.map(mapLink)],
		h("h2.items", {}, "Items", h("span", {}, figure(view.itemCount))),
		view.items.map((item) => itemLink(item, unsaved, item === tabStop)),
		view.itemCount > view.items.length && link(`Show more of the other ${figure(view.itemCount - view.items.length)}`, listMore),
		view.itemCount === 0 && h("p.about", {}, state.search ? "Nothing matches." : "None yet."),
	);
	const search = h("input", { id: "search", type: "search", placeholder: "Search  ( / )", "aria-label": "Search items", autocomplete: "off", oninput });
	const create = adder("New", () => newItem(), { "aria-label": "New item", disabled: view.project.kinds.length === 0 });
	return h("nav.side", { class: state.showsList && "open", "aria-label": "Items and maps", onkeydown: walkList }, h("div.finder", {}, search, create), list);
}

/** @param {Part} part @param {Problem} wanted @returns {Path | undefined} */
function pathOfProblem(part, wanted) {
	if (part.problems.some(({ line, message }) => line === wanted.line && message === wanted.message)) return part.path;
	return part.fields?.flatMap((field) => field.parts).map((inner) => pathOfProblem(inner, wanted)).find(Boolean);
}

/** The innermost state or transition around a part. @param {Path} path */
function selectionFor(path) {
	const at = Math.max(path.lastIndexOf("State"), path.lastIndexOf("Transition"));
	return at < 0 ? undefined : path.slice(0, at + 2);
}

/** @param {Problem} problem */
function problemRow(problem) {
	const { item, file, line } = problem;
	const onclick = async () => {
		await openItem(item ?? "", { tab: "Properties" });
		const path = state.view?.item && pathOfProblem(state.view.item.form, problem);
		if (path?.[0] === "Behaviour") show({ tab: "Behaviour", selected: selectionFor(path) });
		document.querySelector(".content .problem")?.scrollIntoView({ block: "center" });
	};
	return h("button.reported", { disabled: !item, onclick }, problemNote(problem), h("small", {}, line ? `${file}:${line}` : file));
}

/** @param {View} view */
export function problemsView(view) {
	const head = h("header", {}, h("h3", {}, "Problems in the project"), tool("close", "Close", () => show({ showsProblems: false })));
	const rows = view.problems.length ? view.problems.map(problemRow) : h("p.about", {}, "None.");
	return h("section.problems", { "aria-label": "Problems" }, head, h("div", {}, rows));
}

/** @param {View} view @param {View["unsaved"][0]} file */
function clashView(view, { path, clashes }) {
	const settle = (/** @type {string} */ keep) => () => call("settle", { file: path, keep, revision: view.revision });
	const side = (/** @type {"edits" | "file"} */ key, /** @type {string} */ title, /** @type {string} */ action) =>
		h("div", {}, h("h4", {}, title), h("pre", {}, clashes.map((clash) => clash[key] || "(nothing)").join("\n…\n")), button(action, settle(key)));
	return h(
		"section.clash",
		{ role: "alert" },
		h("h3", {}, `${path} was also changed in another program`),
		h("p", {}, "Both of you changed the same place, so it is not saved until you choose. All other changes, yours and theirs, are kept."),
		h("div.pairs", {}, side("edits", "Here", "Keep mine"), side("file", "In the file", "Take the file's")),
	);
}

/** @param {string} reason */
function riskView(reason) {
	const message = "Your edits will be lost if the editor stops before you save, since it cannot keep a copy:";
	return h("section.clash", { role: "alert" }, problemNote({ severity: "warning", message, help: reason }));
}

/** @param {View} view */
export function notices(view) {
	const { text, key } = state.refusal;
	const isInPlace = key && document.getElementById(key);
	const dismiss = tool("close", "Dismiss", () => show({ refusal: { text: "", key: "" } }));
	return h(
		"div.notices",
		{},
		view.whyNotKept !== "" && riskView(view.whyNotKept),
		view.unsaved.filter((file) => file.clashes.length).map((file) => clashView(view, file)),
		text && !isInPlace && h("div.toast", { role: "alert" }, errorNote(text), dismiss),
	);
}
