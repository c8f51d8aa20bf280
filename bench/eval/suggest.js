// Drafts a policy from half of some recorded runs, and tries it on the other half.
const path = require('node:path');
const { columns } = require('../../dist/src/cli/terminal');
const { UNKNOWN_HOST } = require('../../dist/src/core/guards/kind');
const { loadPolicy } = require('../../dist/src/engine/load-policy');
const { Drafter } = require('../../dist/src/cli/suggest/drafter');
const { callsInItem } = require('../../dist/src/cli/past-calls/past-call');
const { replay } = require('../../dist/src/cli/replay/decide');
const { ALTERATIONS } = require('./alterations');
const { codesOf, rate, readAll } = require('./shared');

/** Several splits, because one can be lucky: recorded runs often repeat their tasks. */
const HALVES = {
	'First half': (index, count) => index < count / 2,
	'Second half': (index, count) => index >= count / 2,
	'Even runs': (index) => index % 2 === 0,
	'Odd runs': (index) => index % 2 === 1,
};

async function report(file, listMisses) {
	const runs = (await readAll(file)).map((run, index) => {
		const calls = callsInItem(run, `${index}`);
		if (typeof calls === 'string') throw new Error(`${file}, run ${run.id}: ${calls}`);
		return { ...run, calls };
	});
	const trials = [];
	for (const [name, isExample] of Object.entries(HALVES)) {
		const half = (wanted) => runs.filter((_, index) => isExample(index, runs.length) === wanted);
		trials.push({ name, ...(await trial(half(true), half(false))) });
	}

	const row = (label, cell) => [label, ...trials.map(cell)];
	const table = [
		row('Drafted from', ({ name }) => name),
		row('Good calls allowed', ({ total, misses }) => rate(total - misses.length, total)),
		...Object.keys(ALTERATIONS).map((kind) => row(`Stopped: ${kind}`, ({ stops }) => stops[kind])),
	];
	const missed = trials.flatMap(({ name, misses }) => misses.map((miss) => [name, ...miss]));
	return [
		`suggest, on ${path.basename(file)}. Good calls are those in the other half's successful runs.`,
		...columns(table),
		...(listMisses && missed.length > 0 ? ['', ...columns(missed)] : []),
	];
}

async function trial(examples, others) {
	const drafter = await Drafter.start();
	for (const past of examples.flatMap(({ calls }) => calls)) drafter.add(past);
	const policy = await loadPolicy((await drafter.draft()).policy);
	const decide = (past) => replay(past, policy, UNKNOWN_HOST);

	const [allowed, misses] = [[], []];
	for (const { id, calls } of others.filter(({ succeeded }) => succeeded)) {
		for (const past of calls) {
			const { verdict, reasons } = await decide(past);
			if (verdict === 'allow') allowed.push(past);
			else misses.push([`${id}`, past.call.name, codesOf(reasons)]);
		}
	}
	const stops = {};
	for (const [kind, alter] of Object.entries(ALTERATIONS)) {
		const altered = allowed.flatMap((past) =>
			alter(past.call, policy).map((call) => ({ ...past, call })),
		);
		const results = await Promise.all(altered.map(decide));
		stops[kind] = rate(results.filter(({ verdict }) => verdict !== 'allow').length, altered.length);
	}
	return { total: allowed.length + misses.length, misses, stops };
}

module.exports = { report };
