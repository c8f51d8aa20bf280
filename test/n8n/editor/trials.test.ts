// What the editor's Execute Step and Execute Workflow buttons ask of n8n, without the browser.
import {
	agent,
	aiNode,
	chatModel,
	code,
	gate,
	gateWith,
	node,
	post,
	sharedN8n,
	startListener,
	startModel,
	workflow,
} from '../../support';
import { arguedProposal } from '../../support/replies';
import { enforce, hintsOf, run, withPolicy } from '../next-node/support';

const ITEM = { output: arguedProposal('refund', { order_id: 'A1001', amount: 5 }) };

let n8n, server;
beforeAll(async () => void ([n8n, server] = await Promise.all([sharedN8n(), startListener()])));
afterAll(() => server.stop());

const starters = () => ({
	Start: node('manualTrigger', 1),
	Draft: code(`return [{ json: ${JSON.stringify(ITEM)} }]`),
});

/** Runs up to a node. Given an earlier trial, it keeps that one's data, as the editor does. */
async function executeStep(id, nodeName, earlier?) {
	const runData = earlier?.result.runData;
	const start = earlier
		? { runData, dirtyNodeNames: [] }
		: { triggerToStartFrom: { name: 'Start' } };
	const body = { destinationNode: { nodeName, mode: 'inclusive' }, ...start };
	const { executionId } = await n8n.request('POST', `/rest/workflows/${id}/run`, body);
	return await n8n.execution(executionId);
}

test.each([
	[1, gateWith, 'refund'],
	[2, withPolicy, 'Effect'],
])('a later gate of version %i can be tried again and again', async (_, make, name) => {
	const policy = { version: 1, tools: [{ name, risk: 'medium' }] };
	const nodes = {
		...starters(),
		Doubt: make('requireCounterPosition', policy),
		Gate: make('enforceToolCall', policy),
		Effect: post(server.url, '{ "order_id": "A1001" }'),
	};
	const { id } = await n8n.createWorkflow(
		workflow(nodes, ['Start > Draft > Doubt > Gate > Effect']),
	);

	const first = await executeStep(id, 'Doubt');
	const trials = [await executeStep(id, 'Gate', first), await executeStep(id, 'Gate', first)];

	expect(trials.map((trial) => trial.json('Gate', 3)[0].reasons)).toEqual([[], []]);
	expect(trials[1].runs('Doubt')[0].startTime).toBe(first.runs('Doubt')[0].startTime);
});

test('trials count against limits of their own', async () => {
	const policy = { tools: [{ name: 'Effect', limits: [{ calls: 1, perSeconds: 3600 }] }] };
	const nodes = { ...starters(), Gate: enforce(policy), Effect: post(server.url) };
	const flow = await n8n.publish(
		workflow(nodes, ['Start > Draft > Gate > Effect', 'Items > Gate']),
	);

	const executions = [
		await executeStep(flow.id, 'Gate'),
		await executeStep(flow.id, 'Gate'),
		await flow.run([ITEM]),
		await flow.run([ITEM]),
	];

	const verdicts = executions.map((execution) => execution.json('Gate', 3)[0].verdict);
	expect(verdicts).toEqual(['allow', 'block', 'allow', 'block']);
});

test('a broken policy fails a trial, unless the node would then pass its input on', async () => {
	const broken = enforce({ guards: [{ kind: 'number', argument: 'amount' }] });
	const nodes = {
		...starters(),
		Gate: broken,
		Lenient: { ...broken, onError: 'continueRegularOutput' },
		Effect: post(server.url),
	};
	const wires = ['Start > Draft > Gate > Effect', 'Draft > Lenient > Effect'];
	const { id } = await n8n.createWorkflow(workflow(nodes, wires));

	const [failed, lenient] = [await executeStep(id, 'Gate'), await executeStep(id, 'Lenient')];

	expect(failed.error.message).toContain('Fill in "min" or "max"');
	expect([lenient.json('Lenient').length, lenient.json('Lenient', 2).length]).toEqual([0, 1]);
});

test('version 1 warns of an empty guard and of mistyped names', async () => {
	const guards = {
		number: [{ argument: 'amount' }],
		text: [{ argument: 'order_idd', maxLength: '9', optional: true }],
	};
	const tools = {
		tool: [
			{ name: 'ref*', guards },
			{ name: 'refnud', decision: 'block' },
		],
	};

	const execution = await run(
		{ Gate: gate('enforceToolCall', { tools }) },
		['Items > Gate'],
		[ITEM],
	);

	expect(execution.json('Gate')).toHaveLength(1);
	expect(hintsOf(execution, 'Gate').map((hint) => hint.replaceAll('&quot;', '"'))).toEqual([
		expect.stringContaining('Blocked'),
		expect.stringMatching(/^Tool "ref\*" &gt; Number guard on "amount".*Minimum or Maximum/),
		expect.stringContaining('no argument "order_idd". Did you mean "order_id"?'),
		expect.stringMatching(/No tool is called "refnud".*Did you mean "refund"\?/),
	]);
});

test("Audit Trail's default operation passes an agent's answer on, and says what to choose", async () => {
	const model = await startModel(['Hello.']);
	const nodes = {
		Agent: agent(),
		Model: await chatModel(n8n, model),
		Tool: aiNode('toolCalculator', 1),
		Protect: gate('protectTools'),
		Trail: gate('auditTrail'),
	};
	const wires = [
		'Items > Agent > Trail',
		'Model > Agent (ai_languageModel)',
		'Tool > Protect > Agent (ai_tool)',
	];

	const execution = await run(nodes, wires, [{ prompt: 'Hi' }]);
	await model.stop();

	expect(execution.json('Trail')).toMatchObject([{ output: 'Hello.' }]);
	expect(hintsOf(execution, 'Trail')).toEqual([expect.stringContaining('Get Decisions')]);
});
