// The page is described anew after every change, and that description is laid over what is shown.

/** @typedef {Node | string | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {Record<string, any>} Settings */

/** @type {WeakMap<Element, Settings>} */
const settingsOf = new WeakMap();

/** The input whose text is newer than the server's, and must not be replaced. */
export const typing = { input: /** @type {HTMLElement | null} */ (null) };
document.addEventListener("focusout", () => (typing.input = null));
document.addEventListener(
	"input",
	({ target }) => (typing.input = target instanceof HTMLElement && target.matches("input:not([type])") ? target : null),
	{ capture: true },
);

/** Whether it is in an input that sends its text only once that is finished. */
export function hasUnsentText() {
	return typing.input !== null && !typing.input.dataset.live;
}

/** @param {Element} element @param {Settings} settings */
function applySettings(element, settings) {
	const target = /** @type {any} */ (element);
	for (const name of new Set([...Object.keys(settingsOf.get(element) ?? {}), ...Object.keys(settings)])) {
		const value = settings[name];
		if (name.startsWith("on")) target[name] = value ?? null;
		else if (name === "style") target.style.cssText = value ?? "";
		else if (name === "checked") target.checked = Boolean(value);
		else if (name === "value") {
			if (typing.input !== element && target.value !== value) target.value = value ?? "";
		} else if (value === undefined || value === false) element.removeAttribute(name);
		else if (name !== "key" && element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
	}
	settingsOf.set(element, settings);
}

/** @param {Element} element @param {Children} children */
function append(element, children) {
	for (const child of children)
		if (Array.isArray(child)) append(element, child);
		else if (child) element.append(child);
}

/** @param {Element} element @param {string[]} classes @param {Settings} settings @param {Children} children */
function fill(element, classes, settings, children) {
	append(element, children);
	applySettings(element, { ...settings, class: [...classes, settings.class].filter(Boolean).join(" ") || undefined });
	return element;
}

/**
 * An element such as `button.primary`. Strings become text, never markup. One whose `key` changes is made afresh.
 * @param {string} selector @param {Settings} [settings] @param {Children} children
 */
export function h(selector, settings = {}, ...children) {
	const [tag, ...classes] = selector.split(".");
	return fill(document.createElement(tag), classes, settings, children);
}

/** @param {string} selector @param {Settings} [settings] @param {Children} children */
export function svg(selector, settings = {}, ...children) {
	const [tag, ...classes] = selector.split(".");
	return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, settings, children);
}

/** @param {Node} node */
function kindOf(node) {
	return node instanceof Element ? `${node.nodeName} ${settingsOf.get(node)?.key ?? node.classList[0]}` : node.nodeName;
}

/**
 * Makes `shown` like `wanted`. Elements that stay are never moved, so that focus and scrolling hold.
 * @param {Element} shown @param {Element} wanted
 */
export function morph(shown, wanted) {
	const children = [...wanted.childNodes];
	/** @type {Map<string, number>} */
	const needed = new Map();
	for (const child of children) needed.set(kindOf(child), (needed.get(kindOf(child)) ?? 0) + 1);
	let next = shown.firstChild;
	const dropNext = () => {
		const dropped = next;
		next = next && next.nextSibling;
		dropped?.remove();
	};
	for (const child of children) {
		const kind = kindOf(child);
		while (next && !needed.get(kindOf(next))) dropNext();
		needed.set(kind, (needed.get(kind) ?? 1) - 1);
		if (!next || kindOf(next) !== kind) {
			shown.insertBefore(child, next);
			continue;
		}
		if (next instanceof Element && child instanceof Element) morph(next, child);
		else if (next.nodeValue !== child.nodeValue) next.nodeValue = child.nodeValue;
		next = next.nextSibling;
	}
	while (next) dropNext();
	applySettings(shown, settingsOf.get(wanted) ?? {});
}
