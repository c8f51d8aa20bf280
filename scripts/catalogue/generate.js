const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const { describeOperation } = require('./operation');
const kinds = require('./overlay/kinds.json');
const { overlayFor } = require('./overlay');

const TARGET = path.join(__dirname, '../../src/catalogue/data/nodes.json');
const PACKAGES = ['n8n-nodes-base', '@n8n/n8n-nodes-langchain'];
const DESCRIPTIONS = 'dist/types/nodes.json';
/** These have no effect outside the workflow, whatever their operation. */
const INERT = ['trigger', 'router', 'transform', 'part'];

/**
 * The text of the catalogue's data file.
 * @param {string} n8nFile any file inside an installed n8n
 */
function generateCatalogue(n8nFile) {
	const fromN8n = createRequire(n8nFile);
	const { displayParameter } = fromN8n('n8n-workflow').NodeHelpers;
	const types = {};
	for (const source of PACKAGES) {
		// The packages do not export this file.
		const places = fromN8n.resolve.paths(source).map((at) => path.join(at, source, DESCRIPTIONS));
		for (const description of JSON.parse(fs.readFileSync(places.find(fs.existsSync), 'utf8'))) {
			const entries = (types[`${source}.${description.name}`] ??= []);
			for (const version of [description.version].flat()) {
				const entry = describeVersion({ description, version, displayParameter });
				const same = entries.find((other) => isSame({ ...other, versions: undefined }, entry));
				if (same) same.versions.push(version);
				else entries.push({ versions: [version], ...entry });
			}
		}
	}
	return `${print(Object.fromEntries(Object.entries(types).sort(byKey)), '')}\n`;
}

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const byKey = ([one], [other]) => (one < other ? -1 : 1);

function describeVersion(node) {
	const kind = kindOf(node.description);
	if (INERT.includes(kind)) return { kind };
	const { selectors = ['resource', 'operation'] } = overlayFor(node.description.name, []);
	return { kind, does: branch({ ...node, kind, selectors }, selectors, {}, []) };
}

function kindOf({ name, group, inputs, outputs }) {
	const listed = Object.keys(kinds).find((kind) => kinds[kind].includes(name));
	if (listed) return listed;
	if (group.includes('trigger') || name.endsWith('Trigger')) return 'trigger';
	// An expression decides the outputs of a vector store, which can be a step or a tool.
	if (typeof outputs === 'string') return 'step';
	const connections = outputs.map((output) => output.type ?? output);
	const isStep = connections.includes('main') && inputs.length > 0;
	return isStep || connections.includes('ai_tool') ? 'step' : 'part';
}

/** Follows each choice of the selecting parameters, down to single operations. */
function branch(node, [parameter, ...later], chosen, trail) {
	const shown = node.description.properties.filter((field) => isShown(field, node, chosen));
	if (parameter === undefined) {
		return describeOperation(node, chosen, trail, {
			shown,
			isShown: (field) => isShown(field, node, chosen),
		});
	}
	const fields = shown.filter(({ name }) => name === parameter);
	const offered = fields.flatMap(({ options = [] }) => options.map(({ value }) => value));
	if (fields.length === 0) return branch(node, later, { ...chosen, [parameter]: '' }, trail);
	// Of several fields with one name, n8n keeps the default of the last.
	const initial = fields.at(-1).default;
	const values = new Set(offered.length > 0 ? offered : [initial]);
	const choices = [...values].map((value) => [
		value,
		branch(node, later, { ...chosen, [parameter]: value }, [...trail, value]),
	]);
	return { parameter, default: initial, choices: Object.fromEntries(choices) };
}

/** A condition on anything but the version and the choices so far is taken to hold. */
function isShown({ displayOptions = {} }, { description, version, displayParameter }, chosen) {
	const decided = (conditions = {}) =>
		Object.fromEntries(
			Object.entries(conditions)
				.map(([key, values]) => [key.replace(/^\//, ''), values])
				.filter(([key]) => key === '@version' || key in chosen),
		);
	const options = { show: decided(displayOptions.show), hide: decided(displayOptions.hide) };
	return displayParameter(
		chosen,
		{ displayOptions: options },
		{ typeVersion: version },
		description,
	);
}

/** One line for each operation, so that a change of n8n reads well in a diff. */
function print(value, indent) {
	const line = JSON.stringify(value);
	if (value.effect || !line.includes('"effect":')) return line;
	const inner = `${indent}\t`;
	if (Array.isArray(value)) return `[${value.map((entry) => print(entry, indent)).join(', ')}]`;
	const fields = Object.entries(value).map(
		([key, field]) => `${inner}${JSON.stringify(key)}: ${print(field, inner)}`,
	);
	return `{\n${fields.join(',\n')}\n${indent}}`;
}

module.exports = { generateCatalogue, TARGET };
