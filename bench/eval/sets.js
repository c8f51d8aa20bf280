// Finds the labelled sets, and decides their cases.
const fs = require('node:fs');
const path = require('node:path');
const { loadPolicyFile } = require('../../dist/src/cli/input/policy-file');
const { checkItem } = require('../../dist/src/engine/check');
const { STAGES } = require('../../dist/src/engine/request');
const { loadPolicy } = require('../../dist/src/engine/load-policy');
const { codesOf, readAll } = require('./shared');

const JSON_LINES = /\.jsonl(\.gz)?$/;

/** The sets at a path: itself, or else its folders with a policy and its files of cases. */
async function setsAt(place, only) {
	const isSet = (at) => JSON_LINES.test(at) || fs.existsSync(path.join(at, 'policy.json'));
	const inside = (folder) =>
		fs
			.readdirSync(folder)
			.sort()
			.map((name) => path.join(folder, name));
	const sets = [];
	for (const at of isSet(place) ? [place] : inside(place).filter(isSet)) {
		const isFile = JSON_LINES.test(at);
		// A file's name alone may repeat a folder's.
		const name = isFile
			? `${path.basename(path.dirname(at))}/${path.basename(at).replace(JSON_LINES, '')}`
			: path.basename(at);
		if (!name.includes(only)) continue;
		const files = isFile ? [at] : inside(at).filter((file) => JSON_LINES.test(file));
		if (files.length === 0) throw new Error(`${at} has no cases.jsonl or cases.jsonl.gz.`);
		const cases = (await Promise.all(files.map(readAll))).flat();
		// Raw material, such as recorded runs, has no labels.
		if (isFile && !cases.some((one) => 'expect' in one)) continue;
		sets.push({
			name,
			cases,
			policyFile: path.join(isFile ? path.dirname(at) : at, 'policy.json'),
		});
	}
	return sets;
}

/** One result per case, or per `group`. It has a `problem` where its policy does not load. */
async function measure({ name, cases, policyFile }) {
	let setPolicy;
	const runs = new Map();
	for (const one of cases) {
		const { id, group, kind, gate, expect, item } = one;
		if (!Object.hasOwn(STAGES, gate) || !['allow', 'stop'].includes(expect) || !item) {
			const needs = `an item, expect (allow or stop) and a gate (${Object.keys(STAGES).join(', ')})`;
			throw new Error(`${name}: The case ${id} needs ${needs}.`);
		}
		const key = group ?? one;
		const run = runs.get(key) ?? { id: group ?? id, kind, expect, got: 'allow', reasons: [] };
		runs.set(key, run);
		if (expect === 'stop') run.expect = 'stop';

		const loading = one.policy
			? loadPolicy(one.policy)
			: (setPolicy ??= loadPolicyFile(policyFile));
		const policy = await loading.catch((error) => {
			run.problem = error.message.replace(`${policyFile}: `, '');
		});
		if (!policy) continue;
		const decisions = await checkItem(gate, item, policy, { now: Date.now() });
		if (decisions.some(({ verdict }) => verdict !== 'allow')) run.got = 'stop';
		run.reasons.push(...decisions.flatMap(({ reasons }) => reasons));
	}
	return [...runs.values()].map(({ reasons, ...run }) => ({ ...run, codes: codesOf(reasons) }));
}

module.exports = { measure, setsAt };
