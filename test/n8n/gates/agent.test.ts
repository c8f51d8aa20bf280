import {
	AGENT_3,
	agent,
	aiNode,
	chatModel,
	gate,
	gateWith,
	node,
	sharedN8n,
	startListener,
	startModel,
	workflow,
} from '../../support';
import {
	ALLOWED,
	AUDIT,
	BLOCKED,
	codesOf,
	HELD,
	NO_CALL,
	OBJECTION,
	refund,
	refundPolicy,
} from './refunds';

let n8n, model, shop, Model, get_order;
beforeAll(async () => {
	n8n = await sharedN8n();
	model = await startModel([]);
	shop = await startListener(() => ({ order_id: 'A1001', total: 80, customer: 'c_7' }));
	Model = await chatModel(n8n, model);
	const url = `=${shop.url}/orders/{{ $fromAI('order_id') }}`;
	get_order = node('httpRequestTool', 4.2, { toolDescription: 'Looks an order up', url });
});
afterAll(() => Promise.all([model.stop(), shop.stop()]));

const LOOK_UP = { toolCalls: [{ name: 'get_order', args: { order_id: 'A1001' } }] };
const say = (value) => JSON.stringify(value);
const evidenceGate = (parameters = {}) =>
	gateWith('evidenceGate', refundPolicy(), { evidenceSource: 'agent', ...parameters });

async function runAgent(script, nodes, wires) {
	model.play(script);
	const flow = await n8n.publish(
		workflow({ Agent: agent(), Model, get_order, ...nodes }, [
			'Items > Agent',
			'Model > Agent (ai_languageModel)',
			'get_order > Agent (ai_tool)',
			...wires,
		]),
	);
	return await flow.run([{ prompt: 'Refund order A1001.', customer: 'c_7' }]);
}

test.each([2.2, AGENT_3])(
	'Evidence Gate reads the steps of agent %s through another gate',
	async (version) => {
		const nodes = {
			Agent: agent({}, version),
			Objection: gate('requireCounterPosition'),
			Evidence: evidenceGate(),
		};
		const script = [LOOK_UP, say(refund(50, { counter_position: OBJECTION }))];

		const execution = await runAgent(script, nodes, ['Agent > Objection > Evidence']);

		expect(execution.json('Evidence', ALLOWED)).toMatchObject([
			{ gate: { evidence: [{ tool: 'get_order', args: { order_id: 'A1001' } }] } },
		]);
	},
);

test('steps that do not come from an agent node are not evidence', async () => {
	const action = { tool: 'get_order', toolInput: { order_id: 'A1001' } };
	const intermediateSteps = [{ action, observation: '{"order_id":"A1001","total":80}' }];
	const flow = await n8n.publish(workflow({ Evidence: evidenceGate() }, ['Items > Evidence']));

	const execution = await flow.run([refund(50, { intermediateSteps })]);

	expect(codesOf(execution.json('Evidence', HELD))).toEqual([['evidence.no-source']]);
});

test('an earlier node stands for a tool, and a result is held against a trusted value', async () => {
	const comparison = [{ result: 'customer', op: 'equals', against: 'trusted', name: 'me' }];
	const run = [{ tool: 'get_order', same: 'order_id', compare: { comparison } }];
	const args = { argument: [{ name: 'order_id', value: 'A1001' }] };
	const Evidence = gate('evidenceGate', {
		tools: { tool: [{ name: 'refund', grounded: 'order_id', requires: { run } }] },
		proposalSource: 'mapped',
		mappedTool: 'refund',
		mappedArguments: args,
		evidenceSource: 'none',
		evidenceNodes: { node: [{ node: 'Look Up', tool: 'get_order', args }] },
		trustedValues: { value: [{ name: 'me', value: "={{ $('Items').item.json.customer }}" }] },
	});
	const nodes = { 'Look Up': node('httpRequest', 4.2, { url: shop.url }), Evidence };
	const flow = await n8n.publish(workflow(nodes, ['Items > Look Up > Evidence']));

	const execution = await flow.run([{ customer: 'c_7' }, { customer: 'c_8' }]);

	expect(execution.items('Evidence', ALLOWED)).toMatchObject([{ pairedItem: { item: 0 } }]);
	expect(codesOf(execution.json('Evidence', BLOCKED))).toEqual([['evidence.comparison-failed']]);
});

describe('a tool that must be called', () => {
	const Enforce = gate('enforceToolCall', { rules: { mustCall: 'get_order' }, onNoCall: 'route' });

	test('blocks an agent that answers without it', async () => {
		const execution = await runAgent(['It has shipped.'], { Enforce }, ['Agent > Enforce']);

		expect(codesOf(execution.json('Enforce', BLOCKED))).toEqual([['tool.not-called']]);
	});

	test('lets the reply of an agent that used it leave by No Call', async () => {
		const execution = await runAgent([LOOK_UP, 'It has shipped.'], { Enforce }, [
			'Agent > Enforce',
		]);

		expect(execution.json('Enforce', NO_CALL)).toMatchObject([{ output: 'It has shipped.' }]);
	});
});

test('gates in a row count tries together, and stop offering a retry at the limit', async () => {
	const condition = {
		leftValue: '={{ $json.gate.retry }}',
		operator: { type: 'boolean', operation: 'true', singleValue: true },
	};
	const nodes = {
		Agent: aiNode('agent', AGENT_3, { promptType: 'define', text: 'Refund it.' }),
		Objection: gate('requireCounterPosition'),
		Enforce: gateWith('enforceToolCall', refundPolicy()),
		Retry: node('if', 2.2, {
			conditions: { options: { caseSensitive: true }, combinator: 'and', conditions: [condition] },
		}),
	};
	const tooMuch = say(refund(5000, { counter_position: OBJECTION }));

	const execution = await runAgent([say(refund(50)), tooMuch, say(refund(50))], nodes, [
		'Agent > Objection > Enforce',
		'Objection:2 > Retry > Agent',
		'Enforce:2 > Retry',
	]);

	const tries = [0, 1].flatMap((output) => execution.json('Retry', output));
	expect(tries.map(({ gate: { by, attempt, retry } }) => [by, attempt, retry])).toEqual([
		['requireCounterPosition', 1, true],
		['enforceToolCall', 2, true],
		['requireCounterPosition', 3, false],
	]);
});

describe.each([
	['requireCounterPosition', 'review'],
	['evidenceGate', 'abstain'],
])('the judge of %s', (type, unsure) => {
	const sound = refund(50, { counter_position: OBJECTION, messages: [] });
	const unsupported = { action: 'note', arguments: { id: 'Z9' }, messages: [] };
	const policy = { version: 1, tools: [{ name: 'note', evidence: { grounded: ['id'] } }] };
	let flow;
	beforeAll(async () => {
		const Gate = gateWith(type, policy, { useJudge: true, judgeTimeout: 5 });
		flow = await n8n.publish(
			workflow({ Gate, Model }, ['Items > Gate', 'Model > Gate (ai_languageModel)']),
		);
	});

	test('sees only what the free checks passed, and its reasoning and tokens are recorded', async () => {
		model.play([say({ reasoning: 'It holds up.', verdict: 'allow' })]);

		const execution = await flow.run([sound, unsupported]);

		expect(model.requests).toHaveLength(1);
		expect(execution.json('Gate', ALLOWED)).toHaveLength(1);
		expect(execution.json('Gate', AUDIT)[0].judge).toEqual({
			verdict: 'allow',
			reasoning: 'It holds up.',
			tokens: { input: expect.any(Number), output: expect.any(Number) },
		});
	});

	test.each([
		['an unreadable answer', () => 'Looks fine to me!', 'judge.unreadable'],
		['no answer in time', () => new Promise(() => undefined), 'judge.timeout'],
	])('never allows on %s', async (_what, script, expected) => {
		model.play(script);

		const execution = await flow.run([sound]);

		expect(execution.json('Gate', HELD)).toMatchObject([
			{ gate: { verdict: unsure, reasons: [{ code: expected }] } },
		]);
	});
});

test('a reply in another language is unchecked, unless the judge lists its claims', async () => {
	const policy = { version: 1, evidence: { checkValues: true } };
	const nodes = {
		Plain: gateWith('evidenceGate', policy),
		Judged: gateWith('evidenceGate', policy, { useJudge: true, judgeTimeout: 5 }),
		Model,
	};
	const wires = ['Items > Plain', 'Items > Judged', 'Model > Judged (ai_languageModel)'];
	const flow = await n8n.publish(workflow(nodes, wires));
	const claim = { quote: 'geannuleerd', verb: 'cancel', object: 'order', own: true };
	model.play([say({ reasoning: 'It is polite.', verdict: 'allow', claims: [claim] })]);
	const replies = ['Ik heb het geannuleerd.', 'Ich habe es storniert.', 'Das kostet 1.234,50 €.'];
	// A lookup backs no claim of a cancellation, whoever found the claim.
	const messages = [
		{
			role: 'assistant',
			tool_calls: [{ id: 'c1', function: { name: 'get_order', arguments: '{}' } }],
		},
		{ role: 'tool', tool_call_id: 'c1', content: '{"id":"A1","status":"open"}' },
	];

	const execution = await flow.run(replies.map((output) => ({ output, messages })));

	const unchecked = [{ check: 'claims' }];
	const codesAt = (name) => execution.json(name, HELD).map(({ gate }) => gate.reasons[0].code);
	expect(execution.json('Plain', ALLOWED)).toMatchObject([{ gate: { unchecked } }]);
	expect(execution.json('Plain', AUDIT)[0]).toMatchObject({ verdict: 'allow', unchecked });
	expect(codesAt('Plain')).toEqual(['claim.no-run', 'value.unknown-amount']);
	expect(codesAt('Judged')).toEqual(['claim.no-run', 'claim.no-run', 'value.unknown-amount']);
	expect(execution.json('Judged', AUDIT)[0].unchecked).toBeUndefined();
});
