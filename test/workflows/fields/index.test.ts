import { NodeHelpers } from 'n8n-workflow';
import { checkItem } from '../../../src/engine/check';
import { EnforceToolCall } from '../../../nodes/EnforceToolCall/EnforceToolCall.node';
import { EvidenceGate } from '../../../nodes/EvidenceGate/EvidenceGate.node';
import { loadFields } from '../../../src/workflows/fields';
import { describeHost } from '../../../src/store/host';

/** The policy of a node whose other fields n8n has filled with their defaults. */
async function policyOf(parameters, { description } = new EnforceToolCall()) {
	const node = { typeVersion: 1 };
	const filled = NodeHelpers.getNodeParameters(
		description.properties,
		parameters,
		true,
		false,
		node,
		description,
	);
	return await loadFields(filled);
}

const withTool = (tool) => ({ tools: { tool: [{ name: 'a', ...tool }] } });

async function verdicts(tool, ...calls) {
	const policy = await policyOf(withTool(tool));
	const options = { host: describeHost() };
	const check = (args) => checkItem('tool-call', { name: 'a', args }, policy, options);
	return (await Promise.all(calls.map(check))).map(([{ verdict }]) => verdict);
}

test('a gate with nothing filled in blocks every tool', async () => {
	const { document } = await policyOf({});

	expect(document).toMatchObject({ mode: 'enforce', unlistedTools: 'block', tools: [] });
});

test.each([
	['readOnlySql', {}, { query: 'SELECT 1' }, { query: 'DELETE FROM users' }],
	['safeShell', {}, { command: 'ls -l | wc -l' }, { command: 'touch a' }],
	['workspaceFiles', {}, { path: '~/.n8n-files/a.txt' }, { path: '~/.n8n-files/../a.txt' }],
	[
		'internalEmail',
		{ domains: 'example.com' },
		{ to: 'a@example.com', cc: '' },
		{ to: 'a@example.com', bcc: 'b@example.org' },
	],
])('the preset %s works as it is added', async (preset, row, good, bad) => {
	expect(await verdicts({ guards: { [preset]: [row] } }, good, bad)).toEqual(['allow', 'block']);
});

test('a preset whose allowlist is empty is an error, not an open gate', async () => {
	await expect(policyOf(withTool({ guards: { internalEmail: [{}] } }))).rejects.toThrow(
		/Preset Internal Email: .* is empty/,
	);
});

test('lists and numbers are read as people type them, and an empty field is left out', async () => {
	const guards = {
		number: [{ argument: 'price, tip', min: '', max: ' 0 ' }],
		url: [{ hosts: ' a.example.com,\r\nb.example.com, ' }],
	};

	const { source } = await policyOf(withTool({ name: 'a, b', guards }));

	expect(source.tools.map(({ name }) => name)).toEqual(['a', 'b']);
	expect(source.tools[0].guards).toEqual(
		expect.arrayContaining([
			{ kind: 'number', argument: 'price', max: 0, onFail: 'block', optional: false },
			{ kind: 'number', argument: 'tip', max: 0, onFail: 'block', optional: false },
			expect.objectContaining({ hosts: ['a.example.com', 'b.example.com'] }),
		]),
	);
});

test.each(['1,000', '1.000,5', '$5'])(
	'the number %j is refused rather than guessed',
	async (max) => {
		await expect(policyOf(withTool({ guards: { number: [{ max }] } }))).rejects.toThrow(
			`Maximum: "${max}" is not a plain number.`,
		);
	},
);

test.each([
	[
		'Tool "c" > Number guard on "tip" > Minimum: It is above',
		{
			name: 'c',
			guards: { text: [{ maxLength: '5' }], number: [{ argument: 'tip', min: '2', max: '1' }] },
		},
	],
	[
		'Tool "c" > Number guard > Argument: It is missing',
		{ name: 'c', guards: { number: [{ argument: '', max: '1' }] } },
	],
	[
		'Tool "c" > Limit 2 > Per Seconds: "1h" is not',
		{ name: 'c', options: { limits: { limit: [{}, { perSeconds: '1h' }] } } },
	],
	['A tool > Tool Name: It is empty', { name: '' }],
])('a mistake is placed by what the editor shows: %s', async (message, row) => {
	await expect(policyOf({ tools: { tool: [{ name: 'a, b' }, row] } })).rejects.toThrow(message);
});

test('a mistake in an evidence rule names its row', async () => {
	const fields = withTool({ requires: { run: [{ tool: 'get_order' }, { tool: '' }] } });

	await expect(policyOf(fields, new EvidenceGate())).rejects.toThrow(
		'Tool "a" > Required Run 2 > Earlier Tool: It is empty',
	);
});

test('imported tools are allowed with their schemas, and keep the guards of their own row', async () => {
	const importTools = JSON.stringify({
		tools: ['a', 'b'].map((name) => ({ name, inputSchema: { required: ['id'] } })),
	});
	const policy = await policyOf({
		...withTool({ guards: { number: [{ max: '5' }] } }),
		rules: { importTools },
	});
	const codes = async (name, args) =>
		(await checkItem('tool-call', { name, args }, policy))[0].reasons.map(({ code }) => code);

	expect(await codes('b', { id: 1 })).toEqual([]);
	expect(await codes('a', { amount: 6 })).toEqual(['number.too-high', 'schema.invalid']);
});

test('limits are read from their rows', async () => {
	const limit = [{}, { counts: 'sum', max: 500, perSeconds: '', by: 'customer' }];

	const { document } = await policyOf(withTool({ options: { limits: { limit } } }));

	expect(document.tools[0].limits).toEqual([
		{ calls: 10, perSeconds: 3600 },
		{ sum: 'amount', max: 500, by: 'customer' },
	]);
});

test('evidence rules are read from their rows', async () => {
	const compare = { comparison: [{ result: 'total', name: 'amount' }] };
	const run = [{ tool: 'get_order', same: 'order_id = id, shop', compare }];

	const { source } = await policyOf(
		withTool({ grounded: 'order_id', requires: { run } }),
		new EvidenceGate(),
	);

	expect(source.tools[0].evidence).toEqual({
		grounded: ['order_id'],
		requires: [
			{
				tool: 'get_order',
				same: { order_id: 'id', shop: 'shop' },
				compare: [{ result: 'total', op: '>=', argument: 'amount' }],
			},
		],
	});
});
