// `npm run schema`: writes policy.schema.json from the zod schema that loads policies.
const fs = require('node:fs');
const path = require('node:path');
const { ignoreOverride, zodToJsonSchema } = require('zod-to-json-schema');

const FILE = path.join(__dirname, '..', 'policy.schema.json');

/** The JSON Schema of a policy. It takes the zod schemas, which a test has from the source. */
function generate({ policySchema, guardSchema, jsonObject }) {
	const convert = (root) =>
		zodToJsonSchema(root, {
			$refStrategy: 'none',
			override(definition) {
				if (definition === jsonObject._def) return { type: 'object' };
				const isInnerGuard = definition === guardSchema._def && root !== guardSchema;
				return isInnerGuard ? { $ref: '#/definitions/guard' } : ignoreOverride;
			},
		});
	const { $schema, ...policy } = convert(policySchema);
	const guard = { anyOf: convert(guardSchema).anyOf };
	return { $schema, title: 'Agent Gates policy', ...policy, definitions: { guard } };
}

if (require.main === module) {
	const schema = generate({
		...require('../dist/src/core/policy/schema'),
		...require('../dist/src/core/guards/schema'),
		...require('../dist/src/base/schema-parts'),
	});
	fs.writeFileSync(FILE, `${JSON.stringify(schema, null, '\t')}\n`);
}

module.exports = { generate };
