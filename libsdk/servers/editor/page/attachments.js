// The Attachments tab.
import { h } from "./dom.js";
import { fit, fittingSteps, inspect, leftOutNote, obstacleView, unfit } from "./trials.js";
import { caption, figure, link, select } from "./widgets.js";

/** @import { Item, Trial } from "./types.js" */

/** @param {string} id */
const shortId = (id) => id.slice(id.indexOf(":") + 1);

/** @param {Item} item @param {Trial["slots"][0]} slot */
function slotView(item, slot) {
	const ids = [...new Set(["", ...slot.fits, slot.holds])];
	const captions = Object.fromEntries(ids.map((id) => [id, id ? caption(shortId(id)) : "Empty"]));
	const isNested = slot.path !== slot.name;
	const where = isNested ? `On the ${caption(shortId(slot.owner)).toLowerCase()}. ` : "";
	return h(
		"div.stacked",
		{ key: slot.path, class: isNested && "nested" },
		h("label", {}, caption(slot.name), select(ids, slot.holds, (id) => fit(item, slot, id), { captions, "aria-label": caption(slot.name) })),
		h("small", {}, `${where}Takes ${slot.accepts.join(", ")}.`),
	);
}

/** @param {Trial["stats"][0]} stat */
function statRow({ name, bare, fitted }) {
	const most = Math.max(Math.abs(bare), Math.abs(fitted)) || 1;
	const bar = (/** @type {string} */ kind, /** @type {number} */ value) => h("i", { class: kind, style: `width:${(100 * Math.abs(value)) / most}%` });
	const sign = fitted > bare ? "+" : "−";
	const change = bare ? `${figure(Math.round(Math.abs((fitted - bare) / bare) * 1000) / 10)}%` : figure(Math.abs(fitted));
	return h(
		"tr",
		{ key: name, class: bare !== fitted && "changed" },
		h("th", { scope: "row" }, name.split(".").map(caption).join(" · ")),
		h("td", {}, figure(bare)),
		h("td", {}, figure(fitted)),
		h("td.change", {}, bare !== fitted && sign + change),
		h("td.bars", {}, bare !== fitted && [bar("bare", bare), bar("fitted", fitted)]),
	);
}

/** @param {Item} item */
export function attachmentsView(item) {
	const result = inspect(item);
	const { trial } = result;
	if (!trial) return obstacleView(item, result);
	const about = trial.slots.length
		? "What you fit here is only for trying out, here and on the test range."
		: "This item has no slots. Add the component Slot to give it one.";
	const strip = fittingSteps(item).length > 0 && link("Start over", () => unfit(item));
	/** Each is followed by those of what it holds. @type {(above: string) => Trial["slots"]} */
	const below = (above) => trial.slots.filter((slot) => slot.path === above + slot.name).flatMap((slot) => [slot, ...below(`${slot.path}/`)]);
	const slots = below("").map((slot) => slotView(item, slot));
	const headings = h("tr", {}, ["Stat", "As made", "Fitted", "Change", ""].map((text) => h("th", {}, text)));
	return h(
		"div.bench",
		{},
		h("section.card", {}, h("header", {}, h("h3", {}, "Slots"), strip), h("p.about", {}, about), leftOutNote(result), slots),
		h("section.card", {}, h("header", {}, h("h3", {}, "Stats")), h("table.stats", {}, h("thead", {}, headings), h("tbody", {}, trial.stats.map(statRow)))),
	);
}
