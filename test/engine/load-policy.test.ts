import fc from 'fast-check';
import { PolicyError } from '../../src/core/policy/error';
import { importTools } from '../../src/core/policy/import-tools';
import { loadPolicy } from '../../src/engine/load-policy';
import { matchesName } from '../../src/base/name-pattern';

const withTool = (tool) => ({ version: 1, tools: [{ name: 'a', ...tool }] });
const withGuard = (guard) => withTool({ guards: [{ kind: 'number', argument: 'n', ...guard }] });

test.each([
	[
		{ version: 1, unlistedTool: 'allow' },
		'"unlistedTool" is not a known key. Did you mean "unlistedTools"?',
	],
	[{ Version: 1 }, 'Did you mean "version"?'],
	[{ version: 2 }, 'version: This release reads version 1.'],
	[
		{ version: 1, mode: 'logonly' },
		'mode: "logonly" is not a choice here. Did you mean "log-only"?',
	],
	[{ version: 1, tools: {} }, 'tools: It is an object, but must be a list'],
	[withTool({ name: ' ' }), 'tools[0].name: It is empty.'],
	[
		withTool({ schema: { type: 'strnig' } }),
		'tools[0].schema: This is no JSON Schema: type must be',
	],
	[withTool({ schema: { $async: true } }), '$async is not supported'],
	[
		withTool({ schema: { name: 'a', parameters: { type: 'object' } } }),
		'give only what stands under "parameters"',
	],
	[withTool({ schema: { amount: { type: 'number' } } }), 'put "amount" under "properties"'],
	[withTool({ name: 'drop, wipe' }), 'tools[0].name: Write one name in each entry.'],
	[withGuard({ argument: '$.n', optional: true }), 'This is not a path.'],
	[withGuard({ argument: '{{ $json.n }}', optional: true }), 'This is not a path.'],
	[withGuard({ kind: 'shell', programs: ['ls, cat'] }), 'programs[0]: Write one program'],
	[withTool({ limits: [{ sum: 'n' }] }), 'tools[0].limits[0]: "sum" names the argument'],
	[withTool({ evidence: { grounded: [{ argument: 'a', form: ['b'] }] } }), 'Did you mean "from"?'],
	[
		withGuard({ kind: 'nubmer' }),
		'tools[0].guards[0].kind: "nubmer" is not a choice here. Did you mean "number"?',
	],
	[withGuard({ max: '100' }), 'tools[0].guards[0].max: It is text, but must be a number'],
	[withGuard({ argument: undefined }), 'tools[0].guards[0].argument: It is missing.'],
	[withGuard({ argument: 'a[' }), 'This is not a path.'],
	[withGuard({ min: 2, max: 1 }), 'tools[0].guards[0].min: It is above max'],
	[withGuard({ kind: 'text', oneOf: [] }), 'tools[0].guards[0].oneOf: The list is empty.'],
	['{"version":1,\n"tools":[],}', 'line 2'],
	['{"version":1,"mode":"enforce","mode":"log-only"}', 'the key "mode" appears twice'],
	['{"version":1,"__proto__":{"unlistedTools":"allow"}}', '"__proto__" is not a known key.'],
	[' ', 'It is empty.'],
	[[], 'It must be an object'],
])('refuses %j', async (source, message) => {
	await expect(loadPolicy(source)).rejects.toThrow(message);
});

test('reads a policy with a BOM, CRLF and capitals in its values as a clean one', async () => {
	const typed = await loadPolicy(
		'\ufeff{"version": 1,\r\n\r\n"mode": "Log-Only", "guards": [{"kind": "SECRETS"}]}\r\n',
	);
	const clean = await loadPolicy({ version: 1, mode: 'log-only', guards: [{ kind: 'secrets' }] });

	expect(typed.document).toEqual(clean.document);
});

test('checks the examples when it loads', async () => {
	const policy = (expected) => {
		const [tool] = withGuard({ max: 10 }).tools;
		return withTool({ ...tool, examples: [{ args: { n: 11 }, expect: expected }] });
	};

	await expect(loadPolicy(policy('block'))).resolves.toMatchObject({ mode: 'enforce' });
	await expect(loadPolicy(policy('allow'))).rejects.toThrow(
		'tools[0].examples[0]: It expects allow, but gets block (number.too-high).',
	);
});

test('combines every entry that matches a tool', async () => {
	const policy = await loadPolicy({
		version: 1,
		tools: [
			{ name: '*', allowedDecisions: ['approve', 'reject'] },
			{ name: 'get_*', effect: 'read', risk: 'medium' },
			{ name: 'get_cash', effect: 'write', risk: 'low', allowedDecisions: ['edit', 'reject'] },
		],
	});

	expect(['get_order', 'get_cash', 'other'].map((tool) => policy.effectOf(tool))).toEqual([
		'read',
		'write',
		'write',
	]);
	expect(policy.riskOf('get_cash')).toBe('medium');
	expect(policy.allowedDecisionsFor('get_cash')).toEqual(['reject']);
});

test('a name pattern matches as the same regular expression does', () => {
	const word = (...letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 });
	fc.assert(
		fc.property(word('a', 'b', '*'), word('a', 'b'), (pattern, name) => {
			expect(matchesName(pattern, name)).toBe(
				new RegExp(`^${pattern.replaceAll('*', '.*')}$`).test(name),
			);
		}),
		{ seed: 7, numRuns: 1000 },
	);
});

test('any value in any key loads or gives a policy error', async () => {
	const key = fc.constantFrom('name', 'schema', 'guards', 'evidence', 'limits', 'examples', 'risk');
	await fc.assert(
		fc.asyncProperty(key, fc.jsonValue({ maxDepth: 3 }), async (name, value) => {
			const outcome = await loadPolicy(withTool({ [name]: value })).catch((error) => error);
			expect(outcome instanceof PolicyError || outcome.mode === 'enforce').toBe(true);
		}),
		{ seed: 7, numRuns: 200 },
	);
});

describe('importing tools', () => {
	const schema = { type: 'object', required: ['id'] };
	const mcp = { tools: [{ name: 'a', inputSchema: schema }] };

	test.each([
		['an MCP result', mcp],
		['a whole MCP response', { jsonrpc: '2.0', id: 1, result: mcp }],
		['an OpenAI array', [{ type: 'function', function: { name: 'a', parameters: schema } }]],
		['a Responses array', [{ type: 'function', name: 'a', parameters: schema }]],
		['an Anthropic array', [{ name: 'a', input_schema: schema }]],
	])('reads %s', (_what, definitions) => {
		expect(importTools(`\ufeff${JSON.stringify(definitions)}\r\n`)).toEqual([
			{ name: 'a', schema },
		]);
	});

	test.each([
		['[{"name":"*"}]', 'holds a *'],
		['[{}]', 'Tool 1 has no name'],
		['{}', 'no list of tools'],
	])('refuses %s', (definitions, message) => {
		expect(() => importTools(definitions)).toThrow(message);
	});
});
