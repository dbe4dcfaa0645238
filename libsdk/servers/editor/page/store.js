// What is shown, and the one line to the server. Requests go in the order that they were made.
import { typing } from "./dom.js";

/** @import { Part, Path, Reply, View } from "./types.js" */

const TYPING_PAUSE = 120;
export const PAGE_OF_ITEMS = 200;

export const state = {
	/** @type {View | undefined} */
	view: undefined,
	item: "",
	map: "",
	tab: "Properties",
	search: "",
	limit: PAGE_OF_ITEMS,
	/** The state or transition whose settings are open. @type {Path | undefined} */
	selected: undefined,
	/** Why the last edit was not made, and the key of the part that it was for. */
	refusal: { text: "", key: "" },
	/** @type {string[]} */
	choices: [],
	/** @type {(() => Element) | undefined} */
	dialog: undefined,
	showsProblems: false,
	showsList: false,
	isLost: false,
	render: () => {},
};

/** @type {Map<string, Part>} */
let parts = new Map();
/** Edits that are still waiting when the user turns to another item take their stamps from these. */
let newestParts = parts;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** The newest keystrokes, until there is a pause. @type {{key: string, send: () => unknown, timer: number} | undefined} */
let held;
let waitingCount = 0;

/** @param {Path} path */
export const keyOf = (path) => JSON.stringify(path);
/** @param {Path | undefined} path */
export const partAt = (path) => path && parts.get(keyOf(path));
/** @param {Path} path */
export const isSelected = (path) => keyOf(path) === keyOf(state.selected ?? []);
export const isIdle = () => !held && waitingCount === 0;

/** @param {Partial<typeof state>} changes */
export function show(changes) {
	Object.assign(state, changes);
	state.render();
}

/** @param {Part | undefined} part @param {Map<string, Part>} [found] */
function indexParts(part, found = new Map()) {
	if (part) found.set(keyOf(part.path), part);
	part?.fields?.forEach((field) => field.parts.forEach((inner) => indexParts(inner, found)));
	return found;
}

/** @param {Reply} reply @param {string} item The one that was asked for. */
function takeView(reply, item) {
	if (!reply.project) return;
	newestParts = indexParts(reply.item?.form);
	if (item !== state.item) return;
	state.view = /** @type {View} */ (reply);
	state.item = reply.item?.id ?? "";
	parts = newestParts;
}

/** @param {string} name @param {Record<string, any>} request @returns {Promise<Reply | undefined>} */
async function post(name, request) {
	const stamp = request.key || !request.path ? undefined : newestParts.get(keyOf(request.path))?.stamp;
	const body = JSON.stringify({ search: state.search, limit: state.limit, stamp, ...request });
	const response = await fetch(name, { method: "POST", body }).catch(() => undefined);
	const isLost = !response || response.status === 403;
	if (isLost !== state.isLost) show({ isLost });
	if (!response || isLost) return undefined;
	return response.ok ? response.json() : { revision: state.view?.revision ?? 0, refusal: await response.text() };
}

function sendHeld() {
	const keystrokes = held;
	held = undefined;
	clearTimeout(keystrokes?.timer);
	keystrokes?.send();
}

/** A question that changes nothing. @param {string} name @param {Record<string, any>} [request] */
export function ask(name, request = {}) {
	sendHeld();
	const item = state.item;
	waitingCount++;
	const reply = queue.then(async () => {
		const answer = await post(name, { item, ...request });
		if (answer) takeView(answer, item);
		return answer;
	});
	queue = reply.catch(() => {}).finally(() => waitingCount--);
	return reply;
}

/** Shows the answer. @param {string} name @param {Record<string, any>} [request] */
export async function call(name, request = {}) {
	const reply = await ask(name, request);
	const key = request.action === "set" ? keyOf(request.path) : "";
	show({ refusal: { text: reply?.refusal ?? "", key } });
	return reply;
}

/** @param {string} action @param {Path} path @param {Record<string, any>} [more] */
export function edit(action, path, more = {}) {
	typing.input = null;
	return call("edit", { action, path, ...more });
}

/** @param {string} key @param {() => unknown} send Called unless more is typed under that key at once. */
export function afterTyping(key, send) {
	if (held?.key !== key) sendHeld();
	clearTimeout(held?.timer);
	held = { key, send, timer: window.setTimeout(sendHeld, TYPING_PAUSE) };
}

/** @param {string} item @param {Partial<typeof state>} [more] */
export async function openItem(item, more = {}) {
	sendHeld();
	Object.assign(state, { item, map: "", selected: undefined, showsList: false }, more);
	await call("view");
	document.querySelector(".listed[aria-current]")?.scrollIntoView({ block: "nearest" });
}
