import { h, svg } from "./dom.js";

/** @import { Heading, Problem } from "./types.js" */

const SHAPES = {
	add: "M8 3v10M3 8h10",
	less: "M3 8h10",
	close: "M4 4l8 8M12 4l-8 8",
	undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 010 7H7",
	redo: "M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 000 7H9",
	reset: "M3 3v3.5h3.5M3.3 6.5a5 5 0 11.3 4",
	up: "M4 10l4-4 4 4",
	down: "M4 6l4 4 4-4",
	bin: "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
	menu: "M2.5 4h11M2.5 8h11M2.5 12h11",
	map: "M2 4l4-1.5 4 1.5 4-1.5V12l-4 1.5L6 12l-4 1.5zM6 2.5V12M10 4v9.5",
	tick: "M3 8.5l3.5 3.5L13 4.5",
	alert: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.4v.2",
	power: "M8 2v6M4.8 4.2a5 5 0 106.4 0",
};

/** @param {keyof typeof SHAPES} name */
export function symbol(name) {
	return svg("svg.symbol", { viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: SHAPES[name] }));
}

/** @param {keyof typeof SHAPES} name @param {string} title @param {() => unknown} onclick */
export function tool(name, title, onclick, disabled = false) {
	return h("button.tool", { key: name, type: "button", title, "aria-label": title, onclick, disabled }, symbol(name));
}

/** @param {import("./dom.js").Child} label @param {() => unknown} onclick @param {import("./dom.js").Settings} [settings] */
export function button(label, onclick, settings = {}) {
	return h("button.button", { type: "button", onclick, ...settings }, label);
}

/** @param {string} text @param {() => unknown} onclick @param {import("./dom.js").Settings} [settings] */
export const adder = (text, onclick, settings) => button([symbol("add"), text], onclick, settings);

/** @param {string} text @param {() => unknown} onclick */
export const link = (text, onclick) => h("button.link", { type: "button", onclick }, text);

/** @param {string[]} words @param {string} value @param {(value: string) => unknown} choose @param {import("./dom.js").Settings} [settings] */
export function select(words, value, choose, { captions = {}, ...settings } = {}) {
	const onchange = (/** @type {Event} */ event) => choose(valueOf(event));
	const options = words.map((word) => h("option", { value: word }, Object.hasOwn(captions, word) ? captions[word] : word));
	return h("select", { value, onchange, ...settings }, options);
}

/** @param {Event} event */
export function valueOf(event) {
	return /** @type {HTMLInputElement} */ (event.target).value;
}

/** `reload_time` as "Reload time". @param {string} key */
export function caption(key) {
	const words = key.replace(/([a-z])([A-Z])/g, "$1 $2").replaceAll("_", " ");
	return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

/** Text in which `this` is code. @param {string} text */
export function prose(text) {
	return text.split("`").map((piece, index) => (index % 2 ? h("code", {}, piece) : piece));
}

/** @param {number} number */
export function figure(number) {
	return number.toLocaleString("en", { maximumFractionDigits: Math.abs(number) < 10 ? 3 : 1 });
}

/** The same for the same name. @param {string} name */
function hueOf(name) {
	return [...name].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0)) % 360, 7);
}

/** Its icon, or else its initials. @param {Heading} item */
export function portrait(item) {
	if (item.icon) {
		const src = `icon?name=${encodeURIComponent(item.icon)}&stamp=${item.iconStamp}`;
		return h("img.portrait", { alt: "", loading: "lazy", src });
	}
	const words = (item.name || item.id).match(/[\p{L}\p{N}]+/gu) ?? ["?"];
	const initials = words.slice(0, 2).map((word) => [...word][0].toUpperCase());
	return h("span.portrait", { "aria-hidden": true, style: `--hue:${hueOf(item.file)}` }, initials.join(""));
}

/** @param {Pick<Problem, "severity" | "message" | "help">} problem */
export function problemNote(problem) {
	const words = [prose(problem.message), problem.help && h("span.help", {}, " ", prose(problem.help))];
	return h("p.problem", { class: problem.severity }, symbol("alert"), h("span", {}, words));
}

/** @param {string} message */
export const errorNote = (message) => problemNote({ severity: "error", message, help: "" });

/** @param {string} title @param {string} text @param {import("./dom.js").Children} more */
export function emptyView(title, text, ...more) {
	return h("div.empty", {}, h("h2", {}, title), h("p", {}, prose(text)), more);
}
