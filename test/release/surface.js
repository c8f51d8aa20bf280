// Lists what workflows and programs can depend on, one fact a line, so that two releases compare.
const { NodeHelpers } = require('n8n-workflow');

/** Whether a field is part of one version of its node. */
function isIn(version, { displayOptions: { show = {}, hide = {} } = {} }) {
	const only = (rules) => (rules['@version'] ? { '@version': rules['@version'] } : undefined);
	const displayOptions = { show: only(show), hide: only(hide) };
	return NodeHelpers.displayParameter({}, { displayOptions }, { typeVersion: version }, null);
}

function parameterFacts(prefix, fields, version) {
	return fields
		.filter((field) => isIn(version, field) && field.type !== 'notice')
		.flatMap((field) => {
			const name = `${prefix}.${field.name}`;
			if ('value' in field) return `${prefix} may be ${JSON.stringify(field.value)}`;
			if (field.values) return parameterFacts(name, field.values, version);
			return [
				`${name} is ${field.type}, by default ${JSON.stringify(field.default)}`,
				...parameterFacts(name, field.options ?? [], version),
			];
		});
}

/** An expression names every output that it can give, in their order. */
function outputsOf({ outputs, outputNames = [] }) {
	const written = typeof outputs === 'string' ? outputs : JSON.stringify(outputs);
	const named = [...written.matchAll(/displayName"?: ?["']([^"']+)/g)].map(([, name]) => name);
	return [...outputNames, ...named];
}

function nodeFacts(node, version) {
	const { description } = NodeHelpers.getVersionedNodeType(node, version);
	const { name, properties, credentials = [], webhooks = [] } = description;
	if (![description.version].flat().includes(version)) return [];
	const prefix = `node ${name}@${version}`;
	return [
		...outputsOf(description).map((output, index) => `${prefix} output ${index} is ${output}`),
		...credentials.map((credential) => `${prefix} takes the credential ${credential.name}`),
		...webhooks.map(({ httpMethod, path }) => `${prefix} serves ${httpMethod} ${path}`),
		...parameterFacts(prefix, properties, version),
	];
}

function policyFacts(schema, path) {
	const kind = schema.properties?.kind?.const;
	const here = kind ? `${path}(${kind})` : path;
	return [
		...(schema.enum ?? []).map((value) => `${here} may be ${JSON.stringify(value)}`),
		...(schema.anyOf ?? []).flatMap((form) => policyFacts(form, here)),
		...(schema.items ? policyFacts(schema.items, `${here}[]`) : []),
		...Object.entries(schema.properties ?? {}).flatMap(([key, inner]) => [
			`${here}.${key}`,
			...policyFacts(inner, `${here}.${key}`),
		]),
	];
}

async function commandFacts(help) {
	const names = [...(await help([])).matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => name);
	const facts = [];
	for (const name of names) {
		const flags = (await help([name])).matchAll(/^ {2}(?:(-\w), )?(--[a-z-]+)/gm);
		const spellings = [...flags].flatMap(([, short, long]) => (short ? [short, long] : [long]));
		facts.push(`command ${name}`, ...spellings.map((flag) => `command ${name} ${flag}`));
	}
	return facts;
}

/**
 * @param {object} release
 * @param {(file: string) => object} release.load requires a module that package.json names
 * @param {(argv: string[]) => Promise<string>} release.help the command's help
 */
async function publicSurface({ manifest, policySchema, codes, load, help }) {
	const instances = (files) => files.map((file) => new (Object.values(load(file))[0])());
	const facts = [
		...instances(manifest.n8n.nodes).flatMap((node) => nodeFacts(node, 1)),
		...instances(manifest.n8n.credentials).flatMap(({ name, properties }) =>
			parameterFacts(`credential ${name}`, properties, 1),
		),
		...codes.map(([code, { verdict }]) => `reason ${code} gives ${verdict}`),
		...policyFacts(policySchema, 'policy'),
		...policyFacts(policySchema.definitions.guard, 'guard'),
		...Object.keys(manifest.exports).map((path) => `entry point ${path}`),
		...Object.keys(manifest.bin).map((name) => `program ${name}`),
		...Object.keys(load(manifest.main)).map((name) => `export ${name}`),
		...(await commandFacts(help)),
	];
	return [...new Set(facts)].sort();
}

module.exports = { publicSurface };
