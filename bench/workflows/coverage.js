// How many workflows `protect --enforce` closes, and how much its drafts hold.
const { isDeepStrictEqual } = require('node:util');
const { columns } = require('../../dist/src/cli/terminal');
const { rate } = require('../eval/shared');
const { findingsIn, partOf, protectedCopy } = require('./workflows');

const OPEN = ['scan.ungated-path', 'scan.unprotected-tool'];

async function measure(saved) {
	// A workflow that cannot be read at all counts as open.
	const before = await findingsIn(saved).catch(() => [{ code: OPEN[0] }]);
	const after = await protectedCopy(saved, { enforce: true }).catch(() => undefined);
	const findings = after ? await findingsIn(after) : before;
	const added = after?.nodes.slice(saved.nodes.length) ?? [];
	const policies = added.flatMap(({ parameters: { policyJson } }) =>
		policyJson ? JSON.parse(policyJson) : [],
	);
	const entries = policies.flatMap(
		({ tools, unlistedTools }) => tools ?? { decision: unlistedTools },
	);
	const isOpen = ({ code }) => OPEN.includes(code);
	return {
		name: saved.name,
		part: partOf(saved),
		wasOpen: before.some(isOpen),
		wasHigh: before.some(({ severity }) => severity === 'high'),
		isOpen: findings.some(isOpen),
		isHigh: findings.some(({ severity }) => severity === 'high'),
		keepsParameters: saved.nodes.every((node, at) =>
			isDeepStrictEqual(node.parameters, after?.nodes[at].parameters),
		),
		isStable: !!after && isDeepStrictEqual(await protectedCopy(after, { enforce: true }), after),
		drafts: entries.length,
		held: entries.filter(({ decision }) => decision === 'review').length,
	};
}

async function report(workflows) {
	const results = [];
	for (const saved of workflows) results.push(await measure(saved));
	const parts = ['seen', 'held out'].map((part) => results.filter((one) => one.part === part));
	const share =
		(test, among = () => true) =>
		(list) =>
			rate(list.filter(among).filter(test).length, list.filter(among).length);
	const sum = (list, key) => list.reduce((total, one) => total + one[key], 0);
	const rows = {
		'Had an ungated path or an unprotected tool': share((one) => one.wasOpen),
		'Of those, have none afterwards': share(
			(one) => !one.isOpen,
			(one) => one.wasOpen,
		),
		'Had a finding of high severity': share((one) => one.wasHigh),
		'Have one afterwards': share((one) => one.isHigh),
		'Every parameter is as it was': share((one) => one.keepsParameters),
		'A second run changes nothing': share((one) => one.isStable),
		'Drafts that send every call to review': (list) => rate(sum(list, 'held'), sum(list, 'drafts')),
	};
	return [
		...columns([
			['Workflows', 'Seen', 'Held out', 'All'],
			...Object.entries(rows).map(([label, cell]) => [label, ...[...parts, results].map(cell)]),
		]),
		...results
			.filter(({ isOpen }) => isOpen)
			.map(({ name, part }) => `Still open (${part}): ${name}`),
	];
}

module.exports = { report };
