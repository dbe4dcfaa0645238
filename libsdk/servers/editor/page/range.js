// The Test range tab: what the player does, and what comes of it.
import { h } from "./dom.js";
import { show } from "./store.js";
import { secondsAt, timelineView } from "./timeline.js";
import { fittingSteps, inspect, leftOutNote, obstacleView, play } from "./trials.js";
import { adder, button, errorNote, figure, select, tool, valueOf } from "./widgets.js";

/** @import { Item, Step, Trial } from "./types.js" */
/** @typedef {{length: string, distance: string, health: string, seed: string, steps?: Step[], now?: number}} Plan */

const MOST_EVENTS_LISTED = 300;

/** By item. @type {Map<string, Plan>} */
const plans = new Map();

/** @param {Item} item @param {Plan} plan @param {Step[]} steps */
function scenarioOf(item, plan, steps) {
	const given = (/** @type {object} */ values) => Object.fromEntries(Object.entries(values).filter(([, value]) => value));
	return given({
		length: plan.length,
		seed: plan.seed,
		Spawn: { item: item.id, held_by: "player" },
		Target: [
			{ name: "player", team: 1, position: [0, 0, -1] },
			given({ name: "target", health: plan.health, position: { z: plan.distance || "0" } }),
		],
		Wall: { position: [0, -1.5, 0], facing: [0, 1, 0] },
		Step: [...fittingSteps(item), ...steps.map(given)],
	});
}

/** @param {Record<string, any>} values @param {string} key @param {string} label @param {() => void} [changed] */
function input(values, key, label, changed) {
	const onchange = (/** @type {Event} */ event) => {
		values[key] = valueOf(event).trim();
		changed?.();
		show({});
	};
	return h("input", { value: values[key], inputmode: "decimal", "aria-label": label, onchange });
}

/** @param {Plan} plan @param {Step[]} steps @param {Trial} inspection */
function stepsView(plan, steps, { inputs, uses }) {
	const take = (/** @type {Step[]} */ wanted) => [(plan.steps = wanted), show({})];
	const keep = () => (plan.steps = steps);
	const row = (/** @type {Step} */ step) =>
		h(
			"div.step",
			{},
			select([...new Set([...inputs, step.send])], step.send, (send) => [(step.send = send), take(steps)], { "aria-label": "Event" }),
			["at", "every", "until"].map((key) => input(step, key, key, keep)),
			tool("close", "Remove step", () => take(steps.filter((other) => other !== step))),
		);
	if (inputs.length === 0) return h("p.about", {}, "Its behaviour waits for no event, so there is nothing to press.");
	const choices = uses.map((use) => button(use.name, () => take(structuredClone(use.steps))));
	return [
		h("div.adders", {}, choices),
		h("div.step.headings", {}, ["Event", "At (s)", "Every", "Until"].map((text) => h("span", {}, text))),
		steps.map(row),
		h("div.adders", {}, adder("Step", () => take([...steps, { send: inputs[0], at: "0", every: "", until: "" }]))),
	];
}

/** @param {Trial} trial */
function totalsView(trial) {
	const { shots, hits, damage, falls_at } = trial.totals;
	const totals = [
		["Shots", figure(shots)],
		["Hits", figure(hits)],
		["Damage", figure(damage)],
		["Target falls at", falls_at === undefined ? "–" : secondsAt(trial, falls_at)],
	];
	return h("div.totals", {}, totals.map(([name, value]) => h("figure", { "aria-label": name }, h("figcaption", {}, name), h("b", {}, value))));
}

/** @param {Trial} trial */
function logView(trial) {
	const row = (/** @type {Trial["events"][0]} */ { tick, kind, who, name, value, target }) => {
		const words = kind === "step" ? [name] : [`${who}:`, kind, name, value ? figure(value) : "", target && `to ${target}`];
		return h("tr", {}, h("td", {}, secondsAt(trial, tick)), h("td", {}, words.filter(Boolean).join(" ")));
	};
	const rows = trial.events.slice(0, MOST_EVENTS_LISTED).map(row);
	const title = rows.length < trial.events.length ? `The first ${rows.length} of ${trial.events.length} events` : `All ${rows.length} events`;
	return h("details.card.log", {}, h("summary", {}, title), h("table", {}, h("tbody", {}, rows)));
}

/** @param {Plan} plan @param {import("./trials.js").Result} result */
function outcomeView(plan, { trial, refusal }) {
	if (!trial) return h("div.outcome", {}, refusal && errorNote(refusal));
	const seek = (/** @type {number} */ tick) => tick !== plan.now && [(plan.now = tick), show({})];
	const timeline = timelineView(trial, Math.max(0, Math.min(plan.now ?? Infinity, trial.ticks)), seek);
	return h("div.outcome", {}, totalsView(trial), h("section.card", { "aria-label": "Timeline" }, timeline), logView(trial));
}

/** @param {Item} item */
export function rangeView(item) {
	const inspection = inspect(item);
	if (!inspection.trial) return obstacleView(item, inspection);
	const plan = plans.get(item.id) ?? { length: "6", distance: "10", health: "500", seed: "1" };
	plans.set(item.id, plan);
	const steps = plan.steps ?? structuredClone(inspection.trial.uses[0].steps);
	const setting = (/** @type {string} */ key, /** @type {string} */ label) => h("div.stacked", {}, h("label", {}, label, input(plan, key, label)));
	const about = `It is played again after every change, saved or not${fittingSteps(item).length ? ", with the attachments that you fitted" : ""}.`;
	const controls = h(
		"section.card",
		{},
		h("header", {}, h("h3", {}, "What the player does")),
		h("p.about", {}, about),
		leftOutNote(inspection),
		stepsView(plan, steps, inspection.trial),
		h("h4", {}, "The range"),
		h("div.pairs", {}, setting("distance", "Target distance (m)"), setting("health", "Target health"), setting("length", "Length (s)"), setting("seed", "Seed for chance")),
	);
	return h("div.bench", {}, controls, outcomeView(plan, play("range", item, scenarioOf(item, plan, steps))));
}
