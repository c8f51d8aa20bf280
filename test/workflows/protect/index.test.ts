import fc from 'fast-check';
import { ai, mail, ours2, request, scan, set, stock, workflow } from '../build';
import { protecting, wiresOf } from './support';

const Mail = mail('team@example.com');
const Open = mail('={{ $json.output.to }}');
const GIVEN = {
	Mail,
	Open,
	Row: stock('googleSheets', { operation: 'append', columns: { mappingMode: 'autoMapInputData' } }),
	Put: request('=https://api.example.com/orders/{{ $json.output }}', 'PUT'),
	Off: stock('set', {}, { disabled: true }),
	Unused: { ...Mail, disabled: true },
	Copy: set('to', '$json.output'),
	Other: ai('agent'),
	Failing: ai('agent', {}, { onError: 'continueErrorOutput' }),
	Send: stock('gmailTool', { sendTo: "={{ $fromAI('to') }}" }),
	Think: ai('toolThink'),
	Helper: ai('agentTool'),
	Human: stock('slackHitlTool'),
	Server: ai('mcpTrigger'),
	Mcp: ai('mcpClientTool'),
	Protect: ours2('protectTools'),
	Call: stock('executeWorkflow', { workflowId: '={{ $workflow.id }}' }),
};
const wiresAfter = async (wiring: string) => (await protecting(workflow(wiring, GIVEN))).wires;
const wires = (wiring: string) => wiresOf(workflow(wiring, GIVEN));

describe('wiring', () => {
	test.each([
		['a side effect', 'Agent > Mail', 'Agent > Check Mail > Mail'],
		[
			'one side effect after another',
			'Agent > Row > Mail',
			'Agent > Check Row > Row > Check Mail > Mail',
		],
		['a branch', 'Agent > If:1 > Mail', 'Agent > If:1 > Check Mail > Mail'],
		['a disabled node on the way', 'Agent > Off > Mail', 'Agent > Off > Check Mail > Mail'],
		['two models', 'Agent > Mail, Other > Mail', 'Agent > Check Mail > Mail, Other > Check Mail'],
		[
			'a wire that no model is on',
			'Agent > Mail, Hook > Mail',
			'Agent > Check Mail > Mail, Hook > Mail',
		],
		['a second input', 'Agent > Mail#1', 'Agent > Check Mail > Mail#1'],
		[
			'an error output',
			'Failing > Mail, Failing:1 > Row',
			'Failing > Check Mail > Mail, Failing:1 > Row',
		],
		['a disabled side effect', 'Agent > Unused', 'Agent > Unused'],
		['a gate that is there', 'Agent > Gate > Row > Mail', 'Agent > Gate > Row > Check Mail > Mail'],
		['a review', 'Agent > Open', 'Agent > Check Open > Open, Check Open:1 > Approve Open > Open'],
		[
			'a loop, which a stopped item must not end',
			'Hook > Loop:1 > Agent > Open > Loop',
			'Hook > Loop:1 > Agent > Check Open > Open > Loop, Check Open:1 > Approve Open > Open, Check Open:2 > Loop, Approve Open:1 > Loop',
		],
		[
			'a side branch of a loop',
			'Hook > Loop:1 > Agent > Loop, Agent > Put',
			'Hook > Loop:1 > Agent > Loop, Agent > Check Put > Put',
		],
		[
			'a call of the workflow itself',
			'Agent > Call, Input > Mail',
			'Agent > Check Call > Call, Input > Check Mail > Mail',
		],
		[
			'a call that never ends',
			'Agent > Call, Input > Call',
			'Agent > Check Call > Call, Input > Check Call',
		],
	])('%s', async (_name, before, after) => {
		expect(await wiresAfter(before)).toEqual(wires(after));
	});

	test.each([
		['tools', 'Think @ Agent, Send @ Agent', 'Think @ Protect Agent @ Agent, Send @ Protect Agent'],
		[
			'a tool of two agents',
			'Send @ Agent, Send @ Other',
			'Send @ Protect Agent @ Agent, Send @ Protect Other @ Other',
		],
		[
			'an agent as a tool',
			'Send @ Helper @ Agent',
			'Send @ Protect Helper @ Helper @ Protect Agent @ Agent',
		],
		['a human review', 'Send @ Human @ Agent', 'Send @ Protect Human @ Human @ Agent'],
		['an MCP server', 'Mcp @ Server', 'Mcp @ Protect Server @ Server'],
		[
			'a tool beside Protect Tools',
			'Think @ Protect @ Agent, Send @ Agent',
			'Think @ Protect @ Agent, Send @ Protect Agent @ Agent',
		],
	])('%s', async (_name, before, after) => {
		expect((await wiresAfter(before)).filter((wire) => wire.includes('@'))).toEqual(wires(after));
	});

	test('a node that fetches the output by name, from another branch, gets a gate too', async () => {
		const Node = mail('team@example.com', { text: "={{ $('Agent').first().json.output }}" });
		const after = await protecting(workflow('Hook > Agent, Hook > Node', { Node }));
		expect(after.wires).toEqual(wires('Hook > Agent, Hook > Check Node > Node'));
	});

	test('a node that asks which node came before is left alone, and the report says so', async () => {
		const saved = workflow('Agent > Node', {
			Node: mail('team@example.com', { subject: '={{ $prevNode.name }}' }),
		});
		const { result, left } = await protecting(saved);
		expect(result).toEqual(saved);
		expect(left[0]).toMatch(/"Node" has no gate.*Edit Fields/);
	});

	test('a loop over larger batches is not resumed, and the report says so', async () => {
		const Loop = stock('splitInBatches', { batchSize: 5 });
		const after = await protecting(
			workflow('Hook > Loop:1 > Agent > Put > Loop', { ...GIVEN, Loop }),
		);
		expect(after.wires).not.toContain('Check Put:2 > Loop');
		expect(after.left).toContainEqual(expect.stringContaining('"Loop" ends early'));
	});

	test('a sub-workflow in the file is gated inside, and its tool runs', async () => {
		const Tool = ai('toolWorkflow', { workflowId: { __rl: true, mode: 'id', value: 'sub' } });
		const after = await protecting([
			workflow('Tool @ Agent', { Tool }),
			workflow('Input > Mail', GIVEN, { id: 'sub' }),
		]);
		expect(after.policy('Protect Agent').tools).toEqual([{ name: 'Tool' }]);
		expect(wiresOf(after.exported[1])).toEqual(wires('Input > Check Mail > Mail'));
	});
});

test('the gates of a column of side effects stand in a column too', async () => {
	const saved = workflow('Agent > Mail, Agent > Row, Agent > Put', GIVEN);
	saved.nodes.slice(1).forEach((one, at) => (one.position = [208, at * 144]));
	const { node } = await protecting(saved);
	expect(
		new Set(['Mail', 'Row', 'Put'].map((name) => node(`Check ${name}`).position[0])).size,
	).toBe(1);
});

test('a gate before a node that sends a file as text reads larger calls', async () => {
	const Node = mail('team@example.com', {
		html: '=<img src="data:image/png;base64,{{ $json.output }}">',
	});
	const { node } = await protecting(workflow('Agent > Node > Mail', { Node, Mail }));
	expect(['Check Node', 'Check Mail'].map((name) => node(name).parameters.options)).toEqual([
		{ maxProposalSize: 16 },
		undefined,
	]);
});

describe('modes', () => {
	test('a trial is log-only, and a second run with enforce switches the drafted gates alone', async () => {
		const Gate = ours2('enforceToolCall', { mode: 'log-only' });
		const trial = await protecting(
			workflow('Think @ Agent, Agent > Gate > Row > Mail', { ...GIVEN, Gate }),
			{ enforce: false },
		);
		const modes = ({ policy }) =>
			['Check Mail', 'Protect Agent', 'Gate'].map((name) => policy(name).mode);
		expect(modes(trial)).toEqual(['log-only', 'log-only', 'log-only']);
		const enforced = await protecting(trial.result);
		expect(modes(enforced)).toEqual(['enforce', 'enforce', 'log-only']);
		expect((await protecting(enforced.result, { enforce: false })).result).toEqual(enforced.result);
	});
});

describe('odd exports', () => {
	test.each(['__proto__', 'constructor', 'Send * "now"', '发送邮件', 'x'.repeat(300)])(
		'a node may be named %s',
		async (name) => {
			const text = JSON.stringify(workflow('Agent > Open > Row', GIVEN)).replaceAll(
				'"Open"',
				JSON.stringify(name),
			);
			const { result, wires: all } = await protecting(JSON.parse(text));
			expect(await scan(result)).toEqual([]);
			expect(all).toContain(`${name} > Check Row`);
		},
	);

	test('a name that is taken gets a number', async () => {
		const after = await protecting(
			workflow('Agent > Check Mail > Mail', { Mail, 'Check Mail': stock('if') }),
		);
		expect(after.wires).toEqual(wires('Agent > Check Mail > Check Mail 2 > Mail'));
	});

	test('what n8n would refuse to import is mended, and reported', async () => {
		const saved = workflow('Agent > Mail > Gone, Lost > Mail', GIVEN);
		const [agent, sender] = saved.nodes;
		saved.nodes = [
			{ ...Open, name: 'Mail', id: 'a' },
			{ ...agent, id: 'a', position: undefined },
			sender,
		];
		const { result, done, wires: all } = await protecting(saved);
		expect(all).toEqual(wires('Agent > Check Mail > Mail'));
		expect(result.nodes.slice(0, 2)).toMatchObject([
			{ name: 'Mail (unused)', disabled: true },
			{ position: [expect.any(Number), expect.any(Number)] },
		]);
		expect(result.nodes[1]).not.toHaveProperty('id');
		expect(done).toHaveLength(6);
	});

	test('a workflow of over 2,000 nodes is refused', async () => {
		const nodes = Array.from({ length: 2001 }, (_, at) => ({ ...Mail, name: `N${at}` }));
		await expect(protecting({ nodes, connections: {} })).rejects.toThrow('over 2000 nodes');
	});
});

test('in any graph, every way is closed, and nothing else changes', async () => {
	const step = fc.constantFrom(
		'Hook',
		'Agent',
		'Failing',
		'If',
		'Loop',
		'Merge',
		'Off',
		'Copy',
		'Mail',
		'Open',
		'Put',
		'Row',
		'Call',
		'Input',
	);
	const wire = fc
		.tuple(step, fc.nat(1), step)
		.map(([from, output, to]) => `${from}:${output} > ${to}`);
	const attached = fc
		.tuple(
			fc.constantFrom('Send', 'Think', 'Mcp', 'Helper', 'Human'),
			fc.constantFrom('Agent', 'Failing', 'Helper', 'Human', 'Server'),
		)
		.map((pair) => pair.join(' @ '));
	const cells = fc.shuffledSubarray([...Array(36).keys()], { minLength: 36 });
	await fc.assert(
		fc.asyncProperty(
			fc.uniqueArray(fc.oneof(wire, wire, attached), { minLength: 1, maxLength: 16 }),
			cells,
			async (wiring, places) => {
				const saved = workflow(wiring.join(', '), GIVEN);
				saved.nodes.forEach(
					(node, at) =>
						(node.position = [(places[at] % 6) * 288, Math.floor(places[at] / 6) * 144]),
				);
				const { result, node } = await protecting(saved);

				expect(
					(await scan(result)).filter((one) => /^(ungated|unprotected|gate-miswired)/.test(one)),
				).toEqual([]);
				expect((await protecting(result)).result).toEqual(result);
				const placeless = (nodes) => nodes.map((one) => ({ ...one, position: [] }));
				expect(placeless(result.nodes.slice(0, saved.nodes.length))).toEqual(
					placeless(saved.nodes),
				);

				for (const added of result.nodes.slice(saved.nodes.length)) {
					const [x, y] = added.position;
					const near = result.nodes.filter(
						({ position }) => Math.abs(position[0] - x) < 112 && Math.abs(position[1] - y) < 112,
					);
					expect(near).toEqual([added]);
					// n8n runs branches from the top down.
					const [, verb, name] = /^(Check|Approve) (\w+)/.exec(added.name) ?? [];
					if (verb) expect(Math.sign(y - node(name).position[1])).toBe(verb === 'Check' ? 0 : 1);
				}
				const steps = saved.nodes.filter(({ name }) => !saved.connections[name]?.ai_tool);
				const inOrder = (place) =>
					steps.toSorted((a, b) => place(a)[1] - place(b)[1] || place(a)[0] - place(b)[0]);
				expect(inOrder(({ name }) => node(name).position)).toEqual(
					inOrder(({ position }) => position),
				);
			},
		),
		{ seed: 1, numRuns: 150 },
	);
});
