// The manual's search, contents and theme. It is no module, since a page that was opened from a file cannot load one.
(() => {
	"use strict";

	/** @typedef {[sort: number, name: string, owner: string, doc: string, link: string]} Entry */
	/** @typedef {{entry: Entry, name: string, path: string, all: string}} Searchable */

	// In the order of `Sort` in site.h. The first four are listed in the contents.
	const SORTS = ["component", "block", "event", "action", "field", "block", "type", "name", "rule", "value"];
	const HEADINGS = ["Components", "Blocks", "Events", "Actions"];
	const MOST_RESULTS = 50;

	/** @returns {Entry[]} */
	const entries = () => Reflect.get(window, "manualIndex") ?? [];
	/** @param {string} id */
	const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

	/**
	 * @template {keyof HTMLElementTagNameMap} Tag
	 * @param {Tag} tag
	 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
	 * @param {(Node | string)[]} children
	 */
	function make(tag, properties, ...children) {
		const element = Object.assign(document.createElement(tag), properties);
		element.append(...children);
		return element;
	}

	/**
	 * Recalls a setting, after storing `value` if there is one. A browser may refuse storage to a file.
	 * @param {string} key
	 * @param {string} [value]
	 */
	function setting(key, value) {
		try {
			if (value !== undefined) localStorage.setItem(`riftmod-${key}`, value);
			return localStorage.getItem(`riftmod-${key}`);
		} catch {
			return value;
		}
	}

	function switchTheme() {
		const root = document.documentElement;
		const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
		root.dataset.theme = setting("theme", isDark ? "light" : "dark") ?? "";
	}

	function fillContents() {
		const contents = byId("contents");
		const here = location.pathname.split("/").pop();
		/** @type {Map<string, Entry[]>} */
		const groups = new Map(HEADINGS.map((heading) => [heading, []]));
		for (const entry of entries().filter(([sort]) => sort < HEADINGS.length)) {
			const heading = entry[2] || HEADINGS[entry[0]];
			if (!groups.get(heading)?.push(entry)) groups.set(heading, [entry]);
		}
		for (const [heading, group] of groups) {
			group.sort((a, b) => (a[1] < b[1] ? -1 : 1));
			const list = make("details", { open: true }, make("summary", {}, heading));
			for (const [, name, , , href] of group) list.append(make("a", { href }, name));
			if (group.length) contents.append(list);
		}
		const current = [...contents.querySelectorAll("a")].find((link) => link.getAttribute("href") === here);
		current?.setAttribute("aria-current", "page");
		if (current && current.offsetTop > contents.clientHeight - 2 * current.offsetHeight)
			contents.scrollTop = current.offsetTop - contents.clientHeight / 2;
	}

	/** @param {string} text */
	const folded = (text) => text.toLowerCase().replace(/[_-]/g, "");

	/** @type {Searchable[] | undefined} */
	let searchables;

	/** @param {Entry} entry */
	function searchable(entry) {
		const name = folded(entry[1]);
		const path = `${folded(entry[2])}.${name}`;
		return { entry, name, path, all: `${path} ${folded(entry[3])}` };
	}

	/**
	 * Lower is better: the whole name, its start, a part of it, with its owner, and then its documentation.
	 * @param {Searchable} item
	 * @param {string[]} words
	 * @param {string} joined
	 */
	function rank({ name, path, all }, words, joined) {
		if (name === joined || path === joined) return 0;
		if (name.startsWith(joined)) return 1;
		if (name.includes(joined)) return 2;
		if (!words.every((word) => all.includes(word))) return Infinity;
		if (!words.every((word) => path.includes(word))) return 5;
		return words.includes(name) ? 3 : 4;
	}

	/** @param {string} query */
	function find(query) {
		const words = folded(query).split(/[\s.]+/).filter(Boolean);
		const joined = folded(query).replace(/\s/g, "");
		/** @type {Entry[][]} */
		const buckets = [];
		let count = 0;
		searchables ??= entries().map(searchable);
		for (const item of words.length ? searchables : []) {
			const place = rank(item, words, joined) * SORTS.length + item.entry[0];
			if (place === Infinity) continue;
			(buckets[place] ??= []).push(item.entry);
			count++;
		}
		return { count, best: buckets.flatMap((bucket) => bucket.slice(0, MOST_RESULTS)).slice(0, MOST_RESULTS) };
	}

	/**
	 * @param {Entry} entry
	 * @param {number} index
	 */
	function resultRow([sort, name, owner, doc, href], index) {
		return make("a", { href, id: `result-${index}`, role: "option", tabIndex: -1 },
			make("span", { className: "tag" }, SORTS[sort]), make("b", {}, name), make("i", {}, owner),
			make("small", {}, doc.replaceAll("`", "")));
	}

	function setUpSearch() {
		const input = /** @type {HTMLInputElement} */ (byId("search"));
		const results = byId("results");
		let chosen = 0;

		/** @param {boolean} isOpen */
		function show(isOpen) {
			results.hidden = !isOpen;
			input.ariaExpanded = String(isOpen);
		}

		/** @param {number} index */
		function choose(index) {
			const rows = results.querySelectorAll("a");
			rows[chosen]?.removeAttribute("aria-selected");
			chosen = (index + rows.length) % rows.length;
			rows[chosen]?.setAttribute("aria-selected", "true");
			rows[chosen]?.scrollIntoView({ block: "nearest" });
			input.setAttribute("aria-activedescendant", rows[chosen]?.id ?? "");
		}

		function search() {
			const { count, best } = find(input.value);
			results.replaceChildren(...best.map(resultRow));
			if (count === 0 || count > best.length)
				results.append(make("p", {}, count ? `${(count - best.length).toLocaleString("en")} more` : "Nothing has that name."));
			show(input.value.trim() !== "");
			choose(0);
		}

		input.addEventListener("input", search);
		input.addEventListener("focus", search);
		input.addEventListener("keydown", (event) => {
			if (event.key === "ArrowDown" || event.key === "ArrowUp") choose(chosen + (event.key === "ArrowDown" ? 1 : -1));
			else if (event.key === "Enter") results.querySelectorAll("a")[chosen]?.click();
			else if (event.key === "Escape") show(false);
			else return;
			event.preventDefault();
		});
		document.addEventListener("click", (event) => event.target !== input && show(false));
		document.addEventListener("keydown", (event) => {
			if (event.key !== "/" || event.target === input) return;
			event.preventDefault();
			input.focus();
			input.select();
		});
	}

	function openTarget() {
		document.getElementById(location.hash.slice(1))?.querySelector("details")?.setAttribute("open", "");
	}

	document.documentElement.dataset.theme = setting("theme") ?? "";
	window.addEventListener("hashchange", openTarget);
	document.addEventListener("DOMContentLoaded", () => {
		byId("theme").addEventListener("click", switchTheme);
		byId("menu").addEventListener("click", () => byId("contents").classList.toggle("shown"));
		fillContents();
		setUpSearch();
		openTarget();
	});
})();
