// How time and memory grow with ten times the items, tools and transcript.
const { checkItem } = require('../../dist/src/engine/check');
const { loadPolicy } = require('../../dist/src/engine/load-policy');
const { runScript } = require('../../scripts/setup/checkout');
const { demand, inTurn, report, sideBySide, timed } = require('./measure');
const { EVIDENCE, lookup, refund, rulesFor } = require('./work');

const range = (length) => Array.from({ length }, (_, index) => index);
let serial = 0;

/** Each gives the work for a size, on input that no cache has seen. The work returns what it made. */
const WORK = {
	async items(size) {
		const policy = await loadPolicy({ version: 1, tools: [rulesFor('refund')] });
		const items = range(size).map((index) => refund(index));
		return () => inTurn(items, (item) => checkItem('tool-call', item, policy));
	},
	async tools(size) {
		const names = range(size).map((index) => `tool_${serial++}_${index}`);
		const text = JSON.stringify({ version: 1, tools: names.map(rulesFor) });
		return async () => {
			const policy = await loadPolicy(text);
			return [
				policy,
				await inTurn(names, (name) => checkItem('tool-call', refund(0, name), policy)),
			];
		};
	},
	async 'transcript runs'(size) {
		const policy = await loadPolicy({
			version: 1,
			tools: [{ name: 'refund', evidence: EVIDENCE }],
		});
		const item = { output: refund(0), messages: range(size).flatMap(lookup) };
		return async () => {
			const [decision] = await checkItem('evidence', item, policy);
			demand(decision.verdict === 'allow', 'the first lookup to be found');
			return decision;
		};
	},
};
const USUAL = { items: 10_000, tools: 100, 'transcript runs': 100 };

/** All that the work allocates, which bounds its peak. V8 counts it between collections. */
async function allocated(work) {
	const profiler = new (require('node:v8').GCProfiler)();
	globalThis.gc();
	profiler.start();
	const before = process.memoryUsage().heapUsed;
	await work();
	const after = process.memoryUsage().heapUsed;
	const freed = profiler
		.stop()
		.statistics.map(
			(run) => run.beforeGC.heapStatistics.usedHeapSize - run.afterGC.heapStatistics.usedHeapSize,
		);
	return freed.reduce((sum, bytes) => sum + bytes, after - before);
}

runScript(async () => {
	for (const [name, prepare] of Object.entries(WORK)) {
		const size = USUAL[name];
		const growth = async (measure, rounds) => {
			const at = (count) => async () => {
				const work = await prepare(count);
				globalThis.gc();
				return await measure(work);
			};
			const { usual, tenfold } = await sideBySide(
				{ usual: at(size), tenfold: at(size * 10) },
				rounds,
			);
			return tenfold / usual;
		};
		const label = `${size.toLocaleString('en')} to ${(size * 10).toLocaleString('en')} ${name}`;
		report(`${label}: time`, await growth(timed, 7), 'x', { atMost: 12 });
		report(`${label}: memory allocated`, await growth(allocated, 3), 'x', { atMost: 12 });
	}
	return 0;
});
