const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const MB = 2 ** 20;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The milliseconds that some work takes. */
async function timed(work) {
	const start = performance.now();
	await work();
	return performance.now() - start;
}

/**
 * The median of each contestant's figure. They take turns, so that a busy moment hits all alike,
 * and the first round only warms up.
 * @param {Record<string, () => Promise<number>>} contestants
 */
async function sideBySide(contestants, rounds) {
	const figures = Object.fromEntries(Object.keys(contestants).map((name) => [name, []]));
	for (let round = 0; round <= rounds; round++) {
		for (const [name, run] of Object.entries(contestants)) figures[name].push(await run());
	}
	return Object.fromEntries(
		Object.entries(figures).map(([name, all]) => [name, median(all.slice(1))]),
	);
}

/** Like `map`, but each element waits for the one before. */
async function inTurn(list, work) {
	const results = [];
	for (const element of list) results.push(await work(element));
	return results;
}

const short = (value) =>
	Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 4 });

/** Prints a figure, and with `atLeast` or `atMost` whether it reaches its target. */
function report(what, value, unit, { atLeast, atMost } = {}) {
	const target =
		atLeast === undefined ? atMost !== undefined && `at most ${atMost}` : `at least ${atLeast}`;
	const reached = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
	const verdict = target ? `${target}: ${reached ? 'reached' : 'MISSED'}` : '';
	console.log(
		`  ${what.padEnd(58)} ${`${short(value)} ${unit}`.padStart(12)}   ${verdict}`.trimEnd(),
	);
}

/** A figure means nothing if the work was not done. */
function demand(condition, what) {
	if (!condition) throw new Error(`The benchmark went wrong: expected ${what}.`);
}

function scratchFolder() {
	const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'agent-gates-bench-'));
	process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
	return folder;
}

module.exports = { MB, demand, inTurn, median, report, scratchFolder, sideBySide, timed };
