import fc from 'fast-check';
import { ai, findings, ours, post, scan, set, slack, stock, workflow } from '../build';

const GATED = 'Agent > Enforce > Post';
const Tell = slack('$json.gate.summary');

describe('paths', () => {
	test('a workflow with every gate in its place is clean', async () => {
		const wiring =
			'Agent > Objection > Evidence > Enforce > Post, Objection:1 > Enforce, Evidence:1 > Enforce, Enforce:1 > Ask > Checkpoint > Post, Enforce:2 > If > Agent, If:1 > Tell, Checkpoint:1 > Tell, Enforce:3 > Log';
		expect(
			await scan(
				workflow(wiring, { Tell, Ask: slack('$json.gate.review.url'), Log: stock('postgres') }),
			),
		).toEqual([]);
	});

	test('a way around the gate is named, node by node', async () => {
		expect(await findings(workflow(`${GATED}, Agent > If:1 > Post`))).toMatchObject([
			{ code: 'scan.ungated-path', path: ['Agent', 'If', 'Post'] },
		]);
	});

	test('the other gates do not stand in for Enforce Tool Call', async () => {
		expect(await scan(workflow('Agent > Objection > Evidence > Post'))).toEqual([
			'ungated-path Post',
		]);
	});

	test('No Call is unchecked output', async () => {
		const Enforce = ours('enforceToolCall', { onNoCall: 'route' });
		expect(await scan(workflow('Agent > Enforce:4 > Post', { Enforce }))).toEqual([
			'ungated-path Post',
		]);
	});

	test('a model after the gate starts a new path', async () => {
		expect(
			await scan(workflow('Agent > Enforce > Chain > Post', { Chain: ai('chainLlm') })),
		).toEqual(['ungated-path Post']);
	});

	test("a model's error output is not its output", async () => {
		const Agent = ai('agent', {}, { onError: 'continueErrorOutput' });
		expect(await scan(workflow('Agent:1 > Alert', { Agent, Alert: slack('$json.error') }))).toEqual(
			[],
		);
	});

	test('a chat reply is clean only if the trigger picks the chat', async () => {
		const chat = (chatId: string) =>
			scan(
				workflow('Chat > Agent > Reply', {
					Chat: stock('telegramTrigger'),
					Reply: stock('telegram', { chatId, text: '={{ $json.output }}' }),
				}),
			);
		expect(await chat("={{ $('Chat').item.json.message.chat.id }}")).toEqual([]);
		expect(await chat("={{ $('Agent').item.json.output.chat }}")).toEqual(['ungated-path Reply']);
		expect(await chat('={{ $json.output.chat }}')).toEqual(['ungated-path Reply']);
	});

	test('a chain of 20,000 side effects is walked, with paths of bounded length', async () => {
		const names = Array.from({ length: 20_000 }, (_, at) => `N${at}`);
		const found = await findings(
			workflow(
				['Agent', ...names].join(' > '),
				Object.fromEntries(names.map((name) => [name, post()])),
			),
		);
		expect(found).toHaveLength(20_000);
		expect(found.at(-1).path).toEqual(['Agent', '…', ...names.slice(-12)]);
	});

	test('in any graph, finds exactly the side effects that a model reaches around the gates', async () => {
		const given = {
			Agent: ai('agent'),
			G1: ours('enforceToolCall'),
			G2: ours('enforceToolCall'),
			If: stock('if'),
			P1: post(),
			P2: post(),
		};
		const name = fc.constantFrom(...Object.keys(given));
		await fc.assert(
			fc.asyncProperty(
				fc.array(fc.tuple(name, name), { minLength: 1, maxLength: 14 }),
				async (wires) => {
					const reached = new Set(['Agent']);
					for (const at of reached)
						for (const [from, to] of wires) if (from === at && to[0] !== 'G') reached.add(to);
					const found = await scan(
						workflow(wires.map((wire) => wire.join(' > ')).join(', '), given),
					);
					const expected = [...reached]
						.filter((one) => one[0] === 'P')
						.map((one) => `ungated-path ${one}`);
					expect(found.filter((one) => one.startsWith('ungated')).sort()).toEqual(expected.sort());
				},
			),
			{ seed: 1, numRuns: 300 },
		);
	});
});

describe('gates', () => {
	const withGate = (parameters: object, more = {}) =>
		scan(workflow(GATED, { Enforce: ours('enforceToolCall', parameters, more) }));

	test('a disabled gate is reported, with the path that it opens', async () => {
		expect(await withGate({}, { disabled: true })).toEqual([
			'ungated-path Post',
			'gate-disabled Enforce',
		]);
	});

	test('pinned data is reported', async () => {
		expect(await scan(workflow(GATED, {}, { pinData: { Enforce: [{ json: {} }] } }))).toEqual([
			'gate-pinned Enforce',
		]);
	});

	test('log-only is read from the policy source in use', async () => {
		expect(await withGate({ mode: 'log-only' })).toEqual(['gate-log-only Enforce']);
		expect(await withGate({ policySource: 'json', policyJson: '{"mode":"log-only"}' })).toEqual([
			'gate-log-only Enforce',
		]);
		expect(await withGate({ policySource: 'credential', mode: 'log-only' })).toEqual([]);
	});

	test('a policy may come from a variable, and not from an item', async () => {
		expect(await withGate({ policySource: 'json', policyJson: '={{ $vars.policy }}' })).toEqual([]);
		expect(await withGate({ tools: { tool: [{ name: '={{ $json.tool }}' }] } })).toEqual([
			'policy-from-item Enforce',
		]);
	});

	test("Audit Trail's stopped calls count as a gate's do", async () => {
		const given = { Tell, Trail: ours('auditTrail', { operation: 'getDecisions' }) };
		expect(
			await scan(workflow('Agent > Trail > Tell > Checkpoint > Post, Trail:1 > Tell', given)),
		).toEqual([]);
		expect(await scan(workflow('Agent > Trail:1 > Post', given))).toEqual(['gate-miswired Post']);
		expect(await scan(workflow('Agent > Trail > Agent', given))).toEqual(['review-link Agent']);
		expect(await scan(workflow('Agent > Trail > Post', { Trail: ours('auditTrail') }))).toEqual([
			'ungated-path Post',
		]);
	});

	test('a gate under development counts as a gate', async () => {
		expect(await withGate({}, { type: 'CUSTOM.enforceToolCall' })).toEqual([]);
	});

	test.each([
		['Agent > Enforce:2 > Post', 'Post'],
		['Agent > Enforce:1 > Tell > Post', 'Post'],
		['Agent > Enforce:4 > Post', 'Post'],
		['Agent > Enforce:3 > Post', 'Post'],
		['Agent > Evidence:1 > Post', 'Post'],
		['Agent > Enforce:1 > Checkpoint:1 > Post', 'Post'],
		['Agent > Objection:1 > Checkpoint > Post', 'Checkpoint'],
		['Agent > Enforce > Evidence > Post', 'Enforce'],
		['Enforce > Post', 'Enforce'],
		['Protect @ Agent', 'Protect'],
	])('%s is miswired', async (wiring, node) => {
		expect(await scan(workflow(wiring, { Tell }))).toEqual([`gate-miswired ${node}`]);
	});

	test.each([
		['posts the summary by HTTP', post('$json.gate.summary'), []],
		[
			'quotes the call beside the summary',
			slack('$json.gate.summary + $json.gate.proposed.args.to'),
			[],
		],
		['runs the proposed call', post('$json.gate.proposed.args'), ['gate-miswired Node']],
		[
			'writes to whom the agent chose',
			stock('emailSend', {
				toEmail: '={{ $json.gate.proposed.args.to }}',
				text: '={{ $json.gate.summary }}',
			}),
			['gate-miswired Node'],
		],
	])('a node on Blocked that %s', async (_name, Node, expected) => {
		expect(await scan(workflow('Agent > Enforce:2 > Node', { Node }))).toEqual(expected);
	});
});

describe('raw output', () => {
	test.each([
		'$json.output.query',
		"$json['output']",
		'$json?.text',
		'JSON.stringify($json)',
		'$input.first().json.output',
		"$('Agent').item.json.output",
		'$("Agent").all()[0].json.output',
		'$node["Agent"].json["output"]',
		"$items('Agent')",
		"$('Enforce').item.json.output",
	])('%s is reported', async (read) => {
		expect(await scan(workflow(GATED, { Post: post(read) }))).toEqual(['raw-output Post']);
	});

	test.each([
		'$json.gate.call.args.output',
		"$('Enforce').item.json.gate.call.args.text.trim()",
		"$('Agent').isExecuted",
		"$('Hook').item.json.body.text",
	])('%s is clean', async (read) => {
		expect(
			await scan(workflow(`Hook > ${GATED}`, { Hook: stock('webhook'), Post: post(read) })),
		).toEqual([]);
	});

	test('is followed through a copy, and only in the field that holds it', async () => {
		const copied = (read: string) =>
			scan(
				workflow('Agent > Copy > Enforce > Post', {
					Copy: set('draft', '$json.output', true),
					Post: post(read),
				}),
			);
		expect(await copied('$json.draft')).toEqual(['raw-output Post']);
		expect(await copied('$json.customer')).toEqual([]);
	});

	test('is followed through code', async () => {
		const through = (jsCode: string) =>
			scan(
				workflow('Agent > Enforce > Code > Post', {
					Code: stock('code', { jsCode }),
					Post: post('$json.text'),
				}),
			);
		expect(await through('return $input.all().map((one) => ({ text: one.json.output }))')).toEqual([
			'raw-output Post',
		]);
		expect(await through('return $input.all().map((one) => one.json.gate.call.args)')).toEqual([]);
	});

	test('is found in columns that are mapped automatically', async () => {
		const Post = stock('postgres', { columns: { mappingMode: 'autoMapInputData' } });
		expect(await scan(workflow(GATED, { Post }))).toEqual(['raw-output Post']);
	});
});

describe('review links', () => {
	test('Review may not lead to a model, unless the link is left behind', async () => {
		expect(await scan(workflow('Agent > Enforce:1 > If > Agent'))).toEqual(['review-link Agent']);
		expect(
			await scan(
				workflow('Agent > Enforce:1 > Pick > Agent', {
					Pick: set('chatInput', '$json.gate.feedback'),
				}),
			),
		).toEqual([]);
		expect(await scan(workflow('Agent > Enforce:1 > Checkpoint:1 > Agent'))).toEqual([]);
	});

	test("a prompt may not fetch the link by the gate's name", async () => {
		const Agent = ai('agent', { text: "={{ $('Enforce').item.json.gate.review.url }}" });
		expect(await scan(workflow('Agent > Enforce:1 > Checkpoint:1 > Agent', { Agent }))).toEqual([
			'review-link Agent',
		]);
	});
});

describe('tools', () => {
	const Mail = stock('gmailTool');

	test.each([
		['Mail @ Agent', ['unprotected-tool Mail']],
		['Mail @ Protect @ Agent', []],
		['Mail @ Protect @ Agent, Mail @ Agent', ['unprotected-tool Mail']],
		['Mail @ Server', ['unprotected-tool Mail']],
		['Mail @ Helper @ Protect @ Agent', ['unprotected-tool Mail']],
		['Mail @ Human @ Agent', ['unprotected-tool Mail']],
		['Mail @ Human @ Protect @ Agent', []],
		['Mail @ Protect @ Human @ Agent', []],
		['Sheet @ Agent, Think @ Agent, Search @ Agent', []],
		['Mcp @ Agent', ['unprotected-tool Mcp']],
		['Api @ Protect @ Agent', ['n8n-tool Api']],
	])('%s gives %j', async (wiring, expected) => {
		const given = {
			Mail,
			Server: ai('mcpTrigger'),
			Helper: ai('agentTool'),
			Human: stock('slackHitlTool'),
			Sheet: stock('googleSheetsTool'),
			Think: ai('toolThink'),
			Mcp: ai('mcpClientTool'),
			Search: ai('mcpClientTool', { include: 'selected', includeTools: ['search_docs'] }),
			Api: stock('n8nTool'),
		};
		expect(await scan(workflow(wiring, given))).toEqual(expected);
	});
});

describe('sub-workflows', () => {
	const workflowId = { __rl: true, mode: 'list', value: 'sub' };
	const given = {
		Call: stock('executeWorkflow', { workflowId }),
		Tool: ai('toolWorkflow', { workflowId }),
	};
	const calling = (wiring: string, inner: string) =>
		scan(workflow(wiring, given), workflow(inner, given, { id: 'sub' }));

	test.each([
		['Agent > Call', 'Input > Post', ['ungated-path Call']],
		['Agent > Call', 'Input > Enforce > Post', []],
		['Agent > Call > Post', 'Input > If', ['ungated-path Post']],
		['Agent > Call > Post', 'Input > Enforce', []],
		['Call > Post', 'Input > Agent', ['ungated-path Post']],
		['Agent > Call', 'Input > Call', ['ungated-path Call']],
		['Tool @ Agent', 'Input > Post', ['unprotected-tool Tool']],
		['Tool @ Agent', 'Input > Enforce > Post', []],
		['Tool @ Agent', 'Input > Enforce:1 > If', ['review-link Tool']],
	])('%s, which calls %s, gives %j', async (wiring, inner, expected) => {
		expect(await calling(wiring, inner)).toEqual(expected);
	});

	test('one that was not exported may do anything', async () => {
		expect(await findings(workflow('Agent > Call', given))).toMatchObject([
			{ message: expect.stringContaining('was not scanned') },
		]);
	});

	test('one that is written into the node is scanned too', async () => {
		const Call = stock('executeWorkflow', {
			source: 'parameter',
			workflowJson: JSON.stringify(workflow('Input > Agent > Post')),
		});
		expect(await scan(workflow('Call', { Call }))).toEqual(['ungated-path Call']);
	});
});
