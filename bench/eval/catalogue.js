// How much of what published workflows do the catalogue knows.
const fs = require('node:fs');
const path = require('node:path');
const { gunzipSync } = require('node:zlib');
const { profileOf } = require('../../dist/src/catalogue');

/** These run what their user wrote or connected, so no table can hold their roles. */
const isOpaque = ({ kind, isToolkit }) =>
	isToolkit || ['code', 'subWorkflow', 'subAgent'].includes(kind);

/** Each side effect and each tool of a workflow, with its profile. */
async function stepsOf({ nodes, connections }) {
	const profiled = await Promise.all(
		nodes.map(async (node) => ({ node, profile: await profileOf({ parameters: {}, ...node }) })),
	);
	return profiled.filter(
		({ node, profile }) =>
			connections[node.name]?.ai_tool ||
			(profile.effect !== 'read' && !['reply', 'trigger'].includes(profile.kind)),
	);
}

function row(label, steps) {
	const share = (among, has) =>
		`${among.filter(({ profile }) => has(profile)).length} of ${among.length}`.padEnd(14);
	const described = steps.filter(({ profile }) => !isOpaque(profile));
	const hasRoles = ({ known, roles }) => known && roles !== undefined;
	return [
		label.padEnd(16),
		share(steps, ({ known }) => known),
		share(steps, hasRoles),
		share(described, hasRoles),
	].join('');
}

async function report(file, listMisses) {
	const bytes = fs.readFileSync(file);
	const lines = (file.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().trim().split('\n');
	const workflows = await Promise.all(lines.map((line) => stepsOf(JSON.parse(line))));
	const misses = workflows
		.flat()
		.filter(({ profile }) => !isOpaque(profile) && !(profile.known && profile.roles))
		.map(({ node }) => `  ${node.type}@${node.typeVersion} ${node.parameters?.operation ?? ''}`);
	return [
		`catalogue ${path.basename(file)}: side effects and tools`,
		`${''.padEnd(16)}Node known    Roles known   Roles known, without Code, workflow and MCP nodes`,
		row('all', workflows.flat()),
		row('every fourth', workflows.filter((_steps, at) => at % 4 === 3).flat()),
		...(listMisses ? new Set(misses.sort()) : []),
	];
}

module.exports = { report };
