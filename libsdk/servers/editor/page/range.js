// The Test range tab: what the player does, and what comes of it.
import { h } from "./dom.js";
import { show } from "./store.js";
import { secondsAt, timelineView } from "./timeline.js";
import { fittingSteps, inspect, leftOutNote, obstacleView, play } from "./trials.js";
import { adder, figure, problemNote, select, tool, valueOf } from "./widgets.js";

/** @import { Item, Trial } from "./types.js" */
/** @typedef {{send: string, at: string, every: string, until: string}} Step */
/** @typedef {{length: string, distance: string, health: string, seed: string, steps?: Step[], now?: number}} Plan */

const MOST_EVENTS_LISTED = 300;

/** By item. @type {Map<string, Plan>} */
const plans = new Map();

/** @param {string} send @param {string} at @returns {Step} */
const once = (send, at) => ({ send, at, every: "", until: "" });

/** Ways to use an item that has these inputs, the likeliest first. @param {string[]} inputs @returns {[string, Step[]][]} */
function presets(inputs) {
	const main = inputs.includes("trigger") ? "trigger" : inputs[0];
	const usable = (/** @type {Step[]} */ steps) => steps.filter((step) => inputs.includes(step.send));
	const repeated = (/** @type {string} */ send, /** @type {string} */ at) => ({ send, at, every: "0.35", until: "2.5" });
	/** @type {[string, Step[]][]} */
	const all = [
		["Hold", usable([once(main, "0.2"), once("release", "2.2"), once("reload", "2.8")])],
		["Tap", usable([repeated(main, "0.2"), repeated("release", "0.3"), once("reload", "2.8")])],
		["Once", usable([once(main, "0.2"), once("release", "0.3")])],
	];
	return all.slice(inputs.includes("release") ? 0 : 1);
}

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

/** @param {Plan} plan @param {Step[]} steps @param {string[]} inputs */
function stepsView(plan, steps, inputs) {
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
	const choices = presets(inputs).map(([name, preset]) => h("button.button", { type: "button", onclick: () => take(preset) }, name));
	return [
		h("div.adders", {}, choices),
		h("div.step.headings", {}, ["Event", "At (s)", "Every", "Until"].map((text) => h("span", {}, text))),
		steps.map(row),
		h("div.adders", {}, adder("Step", () => take([...steps, once(inputs[0], "0")]))),
	];
}

/** @param {Trial} trial */
function totalsView(trial) {
	const hits = trial.events.filter((event) => event.kind === "damage" && event.target === "target");
	const death = trial.meters.find((meter) => meter.name === "target.health")?.points.find(([, health]) => health <= 0);
	const totals = [
		["Shots", figure(trial.events.filter((event) => event.kind === "fire").length)],
		["Hits", figure(hits.length)],
		["Damage", figure(hits.reduce((sum, hit) => sum + hit.value, 0))],
		["Target falls at", death ? secondsAt(trial, death[0]) : "–"],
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
	if (!trial) return h("div.outcome", {}, refusal && problemNote({ severity: "error", message: refusal, help: "" }));
	const seek = (/** @type {number} */ tick) => tick !== plan.now && [(plan.now = tick), show({})];
	const timeline = timelineView(trial, Math.max(0, Math.min(plan.now ?? Infinity, trial.ticks)), seek);
	return h("div.outcome", {}, totalsView(trial), h("section.card", { "aria-label": "Timeline" }, timeline), logView(trial));
}

/** @param {Item} item */
export function rangeView(item) {
	const inspection = inspect(item);
	if (!inspection.trial) return obstacleView(item, inspection);
	const { inputs } = inspection.trial;
	const plan = plans.get(item.id) ?? { length: "6", distance: "10", health: "500", seed: "1" };
	plans.set(item.id, plan);
	const steps = plan.steps ?? presets(inputs)[0][1];
	const setting = (/** @type {string} */ key, /** @type {string} */ label) => h("div.stacked", {}, h("label", {}, label, input(plan, key, label)));
	const about = `It is played again after every change, saved or not${fittingSteps(item).length ? ", with the attachments that you fitted" : ""}.`;
	const controls = h(
		"section.card",
		{},
		h("header", {}, h("h3", {}, "What the player does")),
		h("p.about", {}, about),
		leftOutNote(inspection),
		stepsView(plan, steps, inputs),
		h("h4", {}, "The range"),
		h("div.pairs", {}, setting("distance", "Target distance (m)"), setting("health", "Target health"), setting("length", "Length (s)"), setting("seed", "Seed for chance")),
	);
	return h("div.bench", {}, controls, outcomeView(plan, play("range", item, scenarioOf(item, plan, steps))));
}
