// A trial's lanes over one axis of time: what was done, the states, what happened, and each meter.
import { h, svg } from "./dom.js";
import { caption, figure } from "./widgets.js";

/** @import { Trial } from "./types.js" */

const MOST_MARKS = 1500;

/** @param {Trial} trial @param {number} tick */
const share = (trial, tick) => (100 * tick) / trial.ticks;

/** @param {Trial} trial @param {number} tick */
export const secondsAt = (trial, tick) => `${(tick * trial.tick_seconds).toFixed(2)} s`;

/** @param {string} title @param {string} kind @param {string} reading @param {import("./dom.js").Children} content */
function lane(title, kind, reading, ...content) {
	const name = h("div.heading", {}, h("span", { title }, title), h("b", {}, reading));
	return h("div.lane", { key: kind + title, class: kind, role: "group", "aria-label": title }, name, h("div.track", {}, content));
}

/** @param {Trial} trial @param {number} now */
function stateLane(trial, now) {
	const names = [...new Set(trial.states.map((span) => span.name))];
	const band = (/** @type {Trial["states"][0]} */ { name, from, to }) => {
		const style = `left:${share(trial, from)}%;width:${share(trial, to - from)}%;--hue:${(228 + names.indexOf(name) * 137) % 360}`;
		const title = `${name}, ${secondsAt(trial, from)} to ${secondsAt(trial, to)}`;
		return h("span.band", { style, title }, share(trial, to - from) > name.length * 0.9 + 1 && name);
	};
	const current = trial.states.filter((span) => span.from <= now && now <= span.to).at(-1);
	return trial.states.length > 0 && lane("State", "states", current?.name ?? "", trial.states.slice(0, MOST_MARKS).map(band));
}

/** @param {Trial} trial @param {number} now */
function eventLanes(trial, now) {
	const titleOf = (/** @type {Trial["events"][0]} */ event) => (event.kind === "step" ? event.name.replace(/^.* gets /, "") : event.kind);
	const shown = trial.events.filter((event) => event.kind !== "step" || event.name.includes(" gets "));
	const ordered = [...shown.filter((event) => event.kind === "step"), ...shown];
	return [...new Set(ordered.map((event) => `${event.kind === "step"} ${titleOf(event)}`))].map((group) => {
		const events = shown.filter((event) => `${event.kind === "step"} ${titleOf(event)}` === group);
		const marks = events.slice(0, MOST_MARKS).map((event) => h("span.mark", { style: `left:${share(trial, event.tick)}%` }));
		const count = `${events.filter((event) => event.tick <= now).length}×`;
		const isInput = events[0].kind === "step";
		return lane(isInput ? `Player: ${titleOf(events[0])}` : caption(titleOf(events[0])), isInput ? "inputs" : "events", count, marks);
	});
}

/** @param {Trial} trial @param {Trial["meters"][0]} meter @param {number} now */
function meterLane(trial, { name, points }, now) {
	const values = points.map(([, value]) => value);
	const [low, high] = [values.reduce((a, b) => Math.min(a, b), 0), values.reduce((a, b) => Math.max(a, b), 0)];
	const height = (/** @type {number} */ value) => 96 - (88 * (value - low)) / (high - low || 1);
	const line = `M0 ${height(values[0])}${points.map(([tick, value]) => `H${tick}V${height(value)}`).join("")}H${trial.ticks}`;
	const area = svg("path.area", { d: `${line}V${height(0)}H0z` });
	const plot = svg("svg", { viewBox: `0 0 ${trial.ticks} 100`, preserveAspectRatio: "none" }, area, svg("path.curve", { d: line }));
	const reading = points.filter(([tick]) => tick <= now).at(-1)?.[1] ?? values[0];
	return lane(caption(name.replace(".", " ")), "meter", figure(reading), plot, h("small.peak", {}, figure(high || low)));
}

/** @param {Trial} trial */
function axis(trial) {
	const length = trial.ticks * trial.tick_seconds;
	const step = [0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 300, 600].find((each) => length / each <= 9) ?? 600;
	const marks = Array.from({ length: Math.ceil(length / step - 0.2) }, (_, index) => index * step);
	return marks.map((time) => h("span.time", { style: `left:${(100 * time) / length}%` }, `${figure(time)} s`));
}

/** Readings are those at the tick `now`, which the pointer or the arrow keys move. @param {Trial} trial @param {number} now @param {(tick: number) => void} seek */
export function timelineView(trial, now, seek) {
	const changing = trial.meters.filter((meter) => meter.points.length > 1);
	const oninput = (/** @type {Event} */ event) => seek(Number(/** @type {HTMLInputElement} */ (event.target).value));
	const onpointermove = (/** @type {PointerEvent} */ event) =>
		seek(Math.round((trial.ticks * event.offsetX) / /** @type {Element} */ (event.target).clientWidth));
	const scrubber = h("input", { type: "range", min: 0, max: trial.ticks, value: String(now), "aria-label": "Time", oninput, onpointermove });
	return h(
		"div.timeline",
		{},
		lane("Time", "axis", secondsAt(trial, now), axis(trial)),
		stateLane(trial, now),
		eventLanes(trial, now),
		changing.map((meter) => meterLane(trial, meter, now)),
		h("div.cursor", {}, scrubber, h("i", { style: `left:${share(trial, now)}%` })),
	);
}
