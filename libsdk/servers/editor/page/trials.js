// Playing the item that is open, with the attachments that the user has fitted.
import { h } from "./dom.js";
import { ask, show, state } from "./store.js";
import { button, emptyView, problemNote } from "./widgets.js";

/** @import { Item, Trial } from "./types.js" */
/** @typedef {{trial?: Trial, leftOut?: string[], refusal?: string}} Result */

/** For each item, the scenario's steps that fit its attachments. @type {Map<string, Record<string, string>[]>} */
const fittings = new Map();
/** The last answer for each purpose, and what it answers. @type {Map<string, {item: string, question: string, result: Result}>} */
const answers = new Map();

/** @param {Item} item */
export function fittingSteps(item) {
	return fittings.get(item.id) ?? [];
}

/** @param {Item} item @param {Trial["slots"][0]} slot @param {string} id Empty for nothing. */
export function fit(item, { path, holds }, id) {
	const step = { at: "0s", ...(holds && { detach: path }), ...(id && { attach: id, slot: path }) };
	fittings.set(item.id, [...fittingSteps(item), step]);
	show({});
}

/** @param {Item} item */
export function unfit(item) {
	fittings.delete(item.id);
	show({});
}

/**
 * The result of a scenario. While a newer one is being played, this gives the one before.
 * @param {string} purpose @param {Item} item @param {Record<string, any>} scenario @returns {Result}
 */
export function play(purpose, item, scenario) {
	const question = JSON.stringify([state.view?.revision, scenario]);
	const last = answers.get(purpose);
	if (last?.question === question) return last.result;
	const answer = { item: item.id, question, result: last?.item === item.id ? last.result : {} };
	answers.set(purpose, answer);
	ask("trial", { scenario }).then((reply) => {
		answer.result = reply ?? {};
		show({});
	});
	return answer.result;
}

/** The item as it is made and fitted, with nothing done to it. @param {Item} item */
export function inspect(item) {
	return play("inspect", item, { length: "0.1s", Spawn: { item: item.id }, Step: fittingSteps(item) });
}

/** @param {Result} result */
export function leftOutNote({ leftOut = [] }) {
	const files = leftOut.slice(0, 3).join(", ") + (leftOut.length > 3 ? ` and ${leftOut.length - 3} more` : "");
	return leftOut.length > 0 && problemNote({ severity: "warning", message: `Because of errors, this is played without ${files}.`, help: "" });
}

/** Why there is no trial to show. @param {Item} item @param {Result} result */
export function obstacleView(item, result) {
	if (state.view?.errorCount)
		return emptyView("Mend the errors first", result.refusal ?? "", button("Show the problems", () => show({ showsProblems: true })));
	if (item.isAbstract) return emptyView("This is only a base", "An abstract item is not in the game. Try one that starts from it.");
	const strip = fittingSteps(item).length > 0 && button("Take the attachments off", () => unfit(item));
	return result.refusal ? emptyView("It cannot be played", result.refusal, strip) : h("div.empty", {}, h("p", {}, "Playing…"));
}
