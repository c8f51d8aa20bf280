import { agent, AGENT_3, aiNode, gateWith, IS_N8N_1, node, noOp, workflow } from '../../support';
import { NEWEST_SUB_AGENT, subAgent, workflowTool } from '../protect-tools/agents';
import {
	byPrompt,
	call,
	fromAi,
	httpTool,
	lookUp,
	refund,
	toolWires,
	turn,
	useLoop,
} from '../protect-tools/loop';

const loop = useLoop();
const AGENTS = [1.9, 2.2, AGENT_3];
const SENT = "I've sent the email.";
const REFUNDED = 'I have refunded it.';
const send = (to = 'ann@example.com') => call('send_email', { to });
const proposal = (order_id) => JSON.stringify({ action: 'refund', arguments: { order_id } });
const requires = [{ tool: 'get_order', same: { order_id: 'order_id' } }];
const POLICY = {
	version: 1,
	tools: [
		{ name: 'get_order', effect: 'read' },
		{ name: 'refund', evidence: { requires } },
	],
};
const withoutSteps = (version, options = {}) =>
	agent({ returnIntermediateSteps: false, ...options }, version);
const tools = () => ({
	get_order: loop.tools.get_order,
	send_email: httpTool(`${loop.shop.url}/mail`, { to: fromAi('to') }),
});

/** Plays each script on the item of that prompt, and gives the prompts of the items that passed. */
async function passed(nodes, wires, scripts, prompts = Object.keys(scripts)) {
	const Evidence = gateWith('evidenceGate', POLICY, { evidenceSource: 'agent' });
	const flow = await loop.n8n.publish(
		workflow({ Model: loop.Model, Evidence, ...nodes }, [
			...(nodes.Loop ? [] : ['Items > Agent > Evidence']),
			'Model > Agent (ai_languageModel)',
			...wires,
		]),
	);
	loop.model.play(byPrompt(scripts));
	const execution = await flow.run(prompts.map((prompt) => ({ prompt })));
	expect(execution.error).toBeUndefined();
	const verdicts = execution.json('Evidence', 3).map(({ verdict }) => verdict);
	expect(verdicts).toHaveLength(prompts.length);
	return prompts.filter((_, index) => verdicts[index] === 'allow');
}

const direct = (Agent, scripts, attached = tools()) =>
	passed({ Agent, ...attached }, toolWires(attached, 'Agent'), scripts);

describe.each(AGENTS)('with AI Agent %s and no Return Intermediate Steps', (version) => {
	test("one item's send backs its own claim, and never another's", async () => {
		const scripts = {
			sends: [turn(send()), turn(lookUp()), SENT],
			looks: [turn(lookUp('B2')), turn(lookUp('B3')), SENT],
			'sends last': [turn(lookUp('C3')), turn(send('cy@example.com')), SENT],
		};

		// n8n 1 keeps whose a call of AI Agent 3 was for the last round only.
		const backed = IS_N8N_1 && version === AGENT_3 ? ['sends last'] : ['sends', 'sends last'];

		expect(await direct(withoutSteps(version), scripts)).toEqual(backed);
	});

	test('each round of a loop has its own runs', async () => {
		const Loop = node('splitInBatches', 3, { batchSize: 1 });
		const nodes = { Agent: withoutSteps(version), Loop, Done: noOp(), ...tools() };
		const wires = ['Items > Loop > Done', 'Loop:1 > Agent > Evidence > Loop'];
		const stopped = ['Evidence:1 > Loop', 'Evidence:2 > Loop'];
		const scripts = {
			first: [turn(send()), turn(lookUp()), SENT],
			second: [turn(lookUp()), SENT],
			third: [turn(send()), turn(lookUp()), SENT],
		};

		const allowed = await passed(
			nodes,
			[...wires, ...stopped, ...toolWires(tools(), 'Agent')],
			scripts,
		);

		expect(allowed).toEqual(['first', 'third']);
	});

	test('a lookup counts for the order that the tool really asked for', async () => {
		const fields = { order_id: fromAi('order_id'), filter: fromAi('query', 'json') };
		const get_order = httpTool(`${loop.shop.url}/orders`, fields);
		const twisted = turn(call('get_order', { order_id: 'A1001', query: { order_id: 'B2002' } }));
		const scripts = { named: [twisted, proposal('A1001')], asked: [twisted, proposal('B2002')] };

		expect(await direct(withoutSteps(version), scripts, { get_order })).toEqual(['asked']);
		expect(loop.received('/orders')[0].order_id).toBe('B2002');
	});
});

test('an argument named "tool" does not make a lookup of Think', async () => {
	const invented = '{"order_id":"A1001","total":5000}';
	const think = call('Think', { tool: 'get_order', order_id: 'A1001', input: invented });
	const scripts = {
		thinks: [turn(think), proposal('A1001')],
		looks: [turn(lookUp()), proposal('A1001')],
	};
	const attached = { ...tools(), Think: aiNode('toolThink', 1.1) };

	expect(await direct(agent(), scripts, attached)).toEqual(['looks']);
});

test('items that AI Agent 2 takes side by side are told apart by their steps, or not at all', async () => {
	const batching = { batchSize: 2 };
	const scripts = { looks: [turn(lookUp()), SENT], sends: [turn(send()), SENT] };

	expect(await direct(agent({ batching }, 2.2), scripts)).toEqual(['sends']);
	expect(await direct(withoutSteps(2.2, { batching }), scripts)).toEqual([]);
});

describe('a sub-agent', () => {
	const ask = (task) => turn(call('refund_agent', { task }));
	const scripts = {
		refused: [ask('refuse'), REFUNDED],
		boasted: [ask('boast'), REFUNDED],
		paid: [ask('pay'), REFUNDED],
		refuse: [turn(lookUp()), 'The refund was refused.'],
		boast: ['The refund has been made.'],
		pay: [turn(lookUp()), turn(refund(10)), 'Fine.'],
	};
	const ITEMS = ['refused', 'boasted', 'paid'];

	test.each([
		[2.2, 2.2],
		[AGENT_3, 2.2],
		[AGENT_3, NEWEST_SUB_AGENT],
	])('of AI Agent %s, version %s, backs a claim by its runs alone', async (version, subVersion) => {
		const nodes = {
			Agent: withoutSteps(version),
			refund_agent: subAgent(subVersion),
			...loop.tools,
		};
		const wires = [
			'refund_agent > Agent (ai_tool)',
			'Model > refund_agent (ai_languageModel)',
			...toolWires(loop.tools, 'refund_agent'),
		];

		expect(await passed(nodes, wires, scripts, ITEMS)).toEqual(['paid']);
	});

	test.each(IS_N8N_1 ? [2.2] : [2.2, AGENT_3])(
		'in a workflow of its own, under AI Agent %s, backs a claim by its runs alone',
		async (version) => {
			const Answer = node('set', 3.4, {
				mode: 'raw',
				jsonOutput: "={{ { 'response': $json.output } }}",
			});
			const refund_agent = await workflowTool(
				loop.n8n,
				{ Agent: withoutSteps(version), Model: loop.Model, Answer, ...loop.tools },
				[
					'Start > Agent > Answer',
					'Model > Agent (ai_languageModel)',
					...toolWires(loop.tools, 'Agent'),
				],
			);
			const nodes = { Agent: withoutSteps(version), refund_agent };

			const allowed = await passed(nodes, ['refund_agent > Agent (ai_tool)'], scripts, ITEMS);

			expect(allowed).toEqual(['paid']);
		},
	);

	test("in a workflow of its own backs no claim by its agent's item, with a warning where n8n hides its runs", async () => {
		const refund_agent = await workflowTool(
			loop.n8n,
			{ Agent: withoutSteps(AGENT_3), Model: loop.Model },
			['Start > Agent', 'Model > Agent (ai_languageModel)'],
		);
		const Evidence = gateWith('evidenceGate', POLICY, { evidenceSource: 'agent' });
		const setUp = {
			tools: { refund_agent },
			nodes: { Evidence },
			wires: ['Items > Agent > Evidence'],
		};
		const flow = await loop.publish(AGENT_3, undefined, setUp);

		const execution = await loop.play(flow, { boasted: scripts.boasted }, scripts);

		expect(execution.json('Evidence', 3)).toMatchObject([{ verdict: 'abstain' }]);
		const hints = JSON.stringify(execution.runs('Evidence')[0].hints ?? []);
		expect(hints.includes('does not tell what ran inside')).toBe(IS_N8N_1);
	});
});
