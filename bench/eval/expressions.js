// How many of the expressions in published side effects a gate before them can vouch for.
const fs = require('node:fs');
const path = require('node:path');
const { gunzipSync } = require('node:zlib');
const { parameterResolver } = require('../../dist/nodes/shared/actions/resolve');
const { namesOverlap } = require('../../dist/nodes/shared/hints/names');
const { profileOf } = require('../../dist/src/catalogue');
const { NO_INTERVAL, steadinessOf } = require('../../dist/src/workflows/expression');

/** Each expression of each node that writes, and whether it steers where or what the node acts on. */
async function expressionsOf({ nodes, connections }) {
	const found = [];
	for (const node of nodes.filter(({ name }) => !connections[name]?.ai_tool)) {
		const { kind, effect, parameters, roles = [] } = await profileOf({ parameters: {}, ...node });
		if (kind !== 'step' || effect === 'read') continue;
		const steering = roles.filter(({ role }) => role !== 'text');
		for (const { path: at, expression } of parameterResolver(parameters).expressions) {
			found.push({ expression, steers: steering.some((role) => namesOverlap(role.path, at)) });
		}
	}
	return found;
}

/** The gate stands right before the node, and no branch of it loops back. */
function driftOf({ expression }, severalItems) {
	return steadinessOf(expression, { ...NO_INTERVAL, severalItems }).drift;
}

function row(label, all) {
	const shares = [all, all.filter(({ steers }) => steers)].flatMap((among) =>
		[false, true].map(
			(several) => `${among.filter((one) => !driftOf(one, several)).length} of ${among.length}`,
		),
	);
	return [label, ...shares].map((cell) => cell.padEnd(20)).join('');
}

async function report(file, listMisses) {
	const bytes = fs.readFileSync(file);
	const lines = (file.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().trim().split('\n');
	const workflows = await Promise.all(lines.map((line) => expressionsOf(JSON.parse(line))));
	const half = (rest) => workflows.filter((_found, at) => at % 2 === rest).flat();
	const misses = workflows
		.flat()
		.filter((one) => driftOf(one, true))
		.map((one) => `  ${JSON.stringify(one.expression.slice(0, 100))} ${driftOf(one, true)}`);
	return [
		`expressions ${path.basename(file)}: steady ones in side effects`,
		['', 'One item', 'Several items', 'Steering, one', 'Steering, several']
			.map((cell) => cell.padEnd(20))
			.join(''),
		row('seen half', half(0)),
		row('held-out half', half(1)),
		...(listMisses ? new Set(misses) : []),
	];
}

module.exports = { report };
