// A layered drawing of a directed graph, top to bottom. An edge's label takes room like a node, so nothing overlaps.

/** @typedef {{width: number, height: number}} Size */
/** @typedef {Size & {x: number, y: number, layer: number, order: number, above: Box[], below: Box[]}} Box `x` is its middle. */
/** @typedef {{source: number, target: number, label: Size}} Edge */

const GAP_ACROSS = 22;
const GAP_DOWN = 34;
const MARGIN = 28;
const SWEEPS = 16;

/** @param {Box[]} boxes @param {(box: Box) => number} measure */
const mean = (boxes, measure) => boxes.reduce((sum, box) => sum + measure(box), 0) / boxes.length;

/** @param {Box[][]} layers */
function countCrossings(layers) {
	let count = 0;
	for (const layer of layers) {
		const ends = layer.flatMap((box) => box.below.map((other) => other.order).sort((a, b) => a - b));
		ends.forEach((end, index) => (count += ends.slice(Math.max(0, index - 50), index).filter((other) => other > end).length));
	}
	return count;
}

/** Sorts each layer by where its neighbours are, down and up in turn, and keeps the best. @param {Box[][]} layers */
function untangle(layers) {
	let best = { count: Infinity, layers };
	for (let sweep = 0; sweep < SWEEPS && best.count; sweep++) {
		const side = sweep % 2 ? "below" : "above";
		for (const layer of sweep % 2 ? [...layers].reverse() : layers) {
			const pulls = new Map(layer.map((box) => [box, box[side].length ? mean(box[side], (other) => other.order) : box.order]));
			layer.sort((a, b) => Number(pulls.get(a)) - Number(pulls.get(b))).forEach((box, order) => (box.order = order));
		}
		const count = countCrossings(layers);
		if (count < best.count) best = { count, layers: layers.map((layer) => [...layer]) };
	}
	return best.layers;
}

/** Puts each box as near to its neighbours as the others allow: boxes that would collide move as one. @param {Box[]} layer */
function settle(layer) {
	/** @type {{count: number, sum: number}[]} */
	const runs = [];
	let edge = 0;
	const offsets = layer.map((box) => (edge += box.width + GAP_ACROSS) - box.width / 2);
	layer.forEach((box, index) => {
		const neighbours = [...box.above, ...box.below];
		const run = { count: 1, sum: (neighbours.length ? mean(neighbours, (other) => other.x) : box.x) - offsets[index] };
		for (let last = runs.at(-1); last && last.sum / last.count > run.sum / run.count; last = runs.at(-1)) {
			run.count += last.count;
			run.sum += last.sum;
			runs.pop();
		}
		runs.push(run);
	});
	runs.flatMap((run) => Array(run.count).fill(run.sum / run.count)).forEach((shift, index) => (layer[index].x = shift + offsets[index]));
}

/** @param {Box[][]} layers @returns {Size} */
function place(layers) {
	for (let round = 0; round < 2 * SWEEPS; round++) (round % 2 ? [...layers].reverse() : layers).forEach(settle);
	const boxes = layers.flat();
	const left = boxes.reduce((least, box) => Math.min(least, box.x - box.width / 2), Infinity);
	let top = MARGIN;
	for (const layer of layers) {
		const height = Math.max(0, ...layer.map((box) => box.height));
		for (const box of layer) Object.assign(box, { x: Math.round(box.x - left + MARGIN), y: top, height: box.width ? box.height : height });
		for (const box of layer) box.y += Math.round((height - box.height) / 2);
		top += height + GAP_DOWN;
	}
	return { width: boxes.reduce((most, box) => Math.max(most, box.x + box.width / 2), 0) + MARGIN, height: top - GAP_DOWN + MARGIN };
}

/** Lines up the bends of a long edge, as far as their neighbours leave room. @param {Box[]} bends @param {Box[][]} layers */
function straighten(bends, layers) {
	for (let start = 0, end = 0; start < bends.length; start = end) {
		let [least, most] = [MARGIN, Infinity];
		for (; end < bends.length; end++) {
			const layer = layers[bends[end].layer];
			const [left, right] = [-1, 1].map((side) => layer[layer.indexOf(bends[end]) + side]);
			const low = Math.max(least, left ? left.x + left.width / 2 + GAP_ACROSS - 1 : least);
			const high = Math.min(most, right ? right.x - right.width / 2 - GAP_ACROSS + 1 : most);
			if (low > high && end > start) break;
			[least, most] = [low, high];
		}
		const x = Math.max(least, Math.min(most, bends[start].x));
		bends.slice(start, end).forEach((bend) => (bend.x = x));
	}
}

/** Edges meet a node at points of their own, in the order of their other ends. @param {Box} box @param {Box} other */
function port(box, other) {
	const ends = [...(other.layer > box.layer ? box.below : box.above)].sort((a, b) => a.x - b.x);
	const x = box.x + Math.min(box.width / (ends.length + 1), 36) * (ends.indexOf(other) - (ends.length - 1) / 2);
	return { x, y: other.layer > box.layer ? box.y + box.height : box.y };
}

/** An SVG path from the first box through the others. @param {Box[]} chain @param {Box[][]} layers */
function route(chain, layers) {
	const rim = (/** @type {Box} */ box, /** @type {Box} */ other) => {
		const tallest = layers[box.layer].reduce((a, b) => (b.height > a.height ? b : a));
		return other.layer > box.layer ? tallest.y + tallest.height : tallest.y;
	};
	const steps = chain.slice(1).map((box, index) => {
		const last = chain[index];
		const [from, to] = [port(last, box), port(box, last)];
		const [start, end] = [rim(last, box), rim(box, last) - (box === chain.at(-1) ? Math.sign(box.layer - last.layer) * 8 : 0)];
		const middle = (start + end) / 2;
		return `${index ? "L" : "M"}${from.x} ${from.y}V${start}C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${end}V${to.y}`;
	});
	return steps.join("");
}

/** No edge may join two nodes of one rank. @param {Size[]} sizes @param {number[]} ranks @param {Edge[]} edges */
export function layOut(sizes, ranks, edges) {
	/** @type {Box[][]} */
	const layers = Array.from({ length: 2 * Math.max(0, ...ranks) + 1 }, () => []);
	const addBox = (/** @type {Size} */ { width, height }, /** @type {number} */ layer) => {
		/** @type {Box} */
		const box = { width, height, x: 0, y: 0, layer, order: layers[layer].length, above: [], below: [] };
		layers[layer].push(box);
		return box;
	};
	const nodes = sizes.map((size, index) => addBox(size, 2 * ranks[index]));
	const chains = edges.map(({ source, target, label }) => {
		const chain = [nodes[source]];
		const step = Math.sign(ranks[target] - ranks[source]);
		for (let layer = 2 * ranks[source] + step; layer !== 2 * ranks[target]; layer += step)
			chain.push(addBox(chain.length === 1 ? label : { width: 0, height: 0 }, layer));
		chain.push(nodes[target]);
		chain.slice(1).forEach((box, index) => {
			const [upper, lower] = step > 0 ? [chain[index], box] : [box, chain[index]];
			upper.below.push(lower);
			lower.above.push(upper);
		});
		return chain;
	});
	const ordered = untangle(layers);
	const size = place(ordered);
	for (const chain of chains) straighten(chain.slice(2, -1), ordered);
	size.width = ordered.flat().reduce((most, box) => Math.max(most, box.x + MARGIN), size.width);
	return { ...size, nodes, edges: chains.map((chain) => ({ label: chain[1], path: route(chain, layers) })) };
}
