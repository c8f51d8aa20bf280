const fs = require('node:fs');
const path = require('node:path');
const { loadPolicyFile } = require('../../dist/src/cli/input/policy-file');
const { columns } = require('../../dist/src/cli/terminal');
const { checkItem, GATES } = require('../../dist/src/engine/check');
const { codesOf, rate, readAll } = require('./shared');

/** A table of both error rates per set and, if asked, the cases behind them. */
async function report(folders, listMisses) {
	const table = [['Set', 'Good, but stopped', 'Bad, but allowed']];
	const missed = [];
	for (const folder of folders) {
		const name = path.basename(folder);
		const results = await measure(folder);
		const misses = results.filter(({ expect, got }) => got !== expect);
		const count = (list, label) => list.filter(({ expect }) => expect === label).length;
		const errorRate = (label) => rate(count(misses, label), count(results, label));
		table.push([name, errorRate('allow'), errorRate('stop')]);
		missed.push(
			...misses.map(({ id, expect, codes }) => [name, `${id}`, `expected ${expect}`, codes]),
		);
	}
	return [...columns(table), ...(listMisses && missed.length > 0 ? ['', ...columns(missed)] : [])];
}

async function measure(folder) {
	const policy = await loadPolicyFile(path.join(folder, 'policy.json'));
	const files = fs.readdirSync(folder).filter((name) => /\.jsonl(\.gz)?$/.test(name));
	if (files.length === 0) throw new Error(`${folder} has no cases.jsonl or cases.jsonl.gz.`);
	const cases = await Promise.all(files.map((name) => readAll(path.join(folder, name))));

	return cases.flat().map(({ id, gate, expect, item }) => {
		if (!Object.hasOwn(GATES, gate) || !['allow', 'stop'].includes(expect) || !item) {
			const needs = `an item, expect (allow or stop) and a gate (${Object.keys(GATES).join(', ')})`;
			throw new Error(`${folder}: The case ${id} needs ${needs}.`);
		}
		const decisions = checkItem(gate, item, policy, { now: Date.now() });
		const got = decisions.every(({ verdict }) => verdict === 'allow') ? 'allow' : 'stop';
		return { id, expect, got, codes: codesOf(decisions.flatMap(({ reasons }) => reasons)) };
	});
}

module.exports = { report };
