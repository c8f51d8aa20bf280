const { clip } = require('../../dist/src/base/text');
const { columns } = require('../../dist/src/cli/terminal');
const { partOf } = require('./held-out');
const { measure } = require('./sets');
const { rate } = require('./shared');

/** A table of both error rates per set and per kind and, if asked, the cases behind them. */
async function report(sets, listMisses) {
	const table = [['Set', 'Good, but stopped', 'Bad, but allowed', '']];
	const missed = [];
	for (const set of sets) {
		const results = await measure(set);
		const parts = new Set(results.map(({ id }) => partOf(set.name, id)));
		for (const part of [...parts].sort().reverse()) {
			const some = results.filter(({ id }) => partOf(set.name, id) === part);
			table.push(rowOf(part ? `${set.name}, ${part}` : set.name, some));
		}
		for (const kind of new Set(results.flatMap((result) => result.kind ?? []))) {
			table.push(
				rowOf(
					`  ${kind}`,
					results.filter((result) => result.kind === kind),
				),
			);
		}
		// Whoever reads a held-out miss has seen it.
		const listed = results.filter(
			(one) => isMiss(one) && !partOf(set.name, one.id)?.startsWith('held out'),
		);
		for (const { id, expect, codes } of listed) {
			missed.push([set.name, `${id}`, `expected ${expect}`, codes]);
		}
	}
	return [...columns(table), ...(listMisses && missed.length > 0 ? ['', ...columns(missed)] : [])];
}

/** A case that was not decided counts in neither rate. */
function rowOf(name, results) {
	const errorRate = (label) => {
		const labelled = results.filter(({ expect, problem }) => expect === label && !problem);
		return rate(labelled.filter(isMiss).length, labelled.length);
	};
	const undecided = results.filter(({ problem }) => problem);
	const note =
		undecided.length > 0
			? `${undecided.length} not measured, as the policy does not load: ${clip(undecided[0].problem.replace(/\s+/g, ' '), 120)}`
			: '';
	return [name, errorRate('allow'), errorRate('stop'), note];
}

function isMiss({ expect, got, problem }) {
	return !problem && got !== expect;
}

module.exports = { report };
