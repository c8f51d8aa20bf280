// Writes, for `agent-gates scan`, which of n8n's nodes only read when left at their default
// operation. Run it after a build, whenever the n8n version changes: node scripts/scan-defaults.js
const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const { namesARead } = require('../dist/src/workflows/scan/operations');
const { runScript } = require('./setup/checkout');
const { installN8n } = require('./setup/n8n');

const TARGET = path.join(__dirname, '../src/workflows/scan/data/reading-defaults.json');

runScript(async () => {
	const fromN8n = createRequire(await installN8n());
	const { NodeHelpers } = fromN8n('n8n-workflow');
	const descriptions = fromN8n('n8n-nodes-base/dist/types/nodes.json');

	/** The resources whose default operation reads. The empty one stands for the default resource. */
	const readingResources = (description, typeVersion) => {
		const fields = description.properties.filter(({ name }) => name === 'resource');
		const named = fields.flatMap(({ options = [] }) => options.map(({ value }) => value));
		return ['', ...new Set(named)].filter((resource) => {
			const saved = resource ? { resource } : {};
			const { properties } = description;
			const filled = NodeHelpers.getNodeParameters(
				properties,
				saved,
				true,
				false,
				{ typeVersion },
				description,
			);
			return namesARead(String(filled.operation ?? ''));
		});
	};

	const versions = descriptions
		.filter(({ inputs }) => inputs.length > 0)
		.flatMap((description) =>
			[description.version].flat().map((version) => ({ description, version })),
		)
		.sort((one, other) => other.version - one.version);
	const latest = new Map();
	const entries = [];
	for (const { description, version } of versions) {
		const { name } = description;
		const resources = readingResources(description, version);
		if (!latest.has(name)) {
			latest.set(name, resources.join('/'));
			if (resources.length > 0) entries.push([name, resources]);
		} else if (latest.get(name) !== resources.join('/'))
			entries.push([`${name}@${version}`, resources]);
	}
	const lines = entries.map(([key, resources]) => `\t"${key}": ${JSON.stringify(resources)}`);
	fs.writeFileSync(TARGET, `{\n${lines.sort().join(',\n')}\n}\n`);
	return 0;
});
