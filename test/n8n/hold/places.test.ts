import { agent, AGENT_3, gate, gateWith, IS_N8N_1, node, review, webhook } from '../../support';
import { workflowTool } from '../protect-tools/agents';
import { asRun, fromAi, httpTool } from '../protect-tools/loop';
import { asking, POLICY, refund, useChat } from './chat';

const chat = useChat();

test.each(['wait', 'answerNow'])(
	"with %s, each of an agent's items gets its own call and outcome",
	async (onReview) => {
		const tool = httpTool(chat.shop.url, {
			order_id: fromAi('order_id'),
			amount: fromAi('amount', 'number'),
			own: '={{ $json.customer }}',
			linked: "={{ $('Split').item.json.customer }}",
		});
		const nodes = {
			Chat: webhook(),
			Split: node('splitOut', 1, { fieldToSplitOut: 'body', options: {} }),
			Agent: agent(),
			Done: node('set', 3.4, {
				mode: 'raw',
				jsonOutput:
					"={{ { to: $('Split').item.json.customer, order: $json.gate.call.args.order_id } }}",
			}),
		};
		const wires = ['Chat > Split > Agent'];
		const flow = await chat.publish({ onReview, nodes, wires, tools: { refund: tool } });
		const names = ['ada', 'bo'].map((name) => `${name}-${onReview}`);
		const waiting = await flow.run(
			names.map((customer) => ({ customer, prompt: asking(refund(customer)) })),
		);

		await review(await chat.linkFor(names[1]), ['approve', 'approve']);

		const execution = await chat.ended(waiting.id);
		expect(names.flatMap(chat.refunds)).toMatchObject(names.map((own) => ({ own, linked: own })));
		expect(execution.json(onReview === 'wait' ? 'Agent' : 'Done')).toMatchObject(
			(onReview === 'wait' ? names : asRun(names)).map((to) =>
				onReview === 'wait' ? { output: expect.stringContaining(`R-${to}`) } : { to, order: to },
			),
		);
	},
);

test('a call that waits in a sub-workflow holds up the parent, whose agent then gets the answer', async () => {
	const inner = {
		Inner: agent(),
		Model: chat.parts.Model,
		Tell: chat.parts.Tell,
		Guard: gateWith('protectTools', POLICY, { onReview: 'wait' }, { typeVersion: 2 }),
		refund: httpTool(chat.shop.url, {
			order_id: fromAi('order_id'),
			amount: fromAi('amount', 'number'),
		}),
	};
	const payer = await workflowTool(chat.n8n, inner, [
		'Start > Inner',
		'Model > Inner (ai_languageModel)',
		'refund > Guard > Inner (ai_tool)',
		'Tell > 1:Guard (ai_tool)',
	]);
	const policy = { version: 1, tools: [{ name: 'payer' }] };
	const flow = await chat.publish({ onReview: 'wait', policy, tools: { payer } });
	const waiting = await chat.say(
		flow,
		asking({ name: 'payer', args: { task: asking(refund('nested')) } }),
	);

	await review(await chat.linkFor('nested'), ['approve']);

	const [{ output }] = (await chat.ended(waiting.id)).json('Agent');
	// n8n 1 never gives the parent a sub-workflow's late result.
	expect(output.includes('R-nested')).toBe(!IS_N8N_1);
	expect(chat.refunds('nested')).toHaveLength(1);
});

test('an approved call does not run once the policy credential blocks it', async () => {
	const type = 'agentGatesPolicyApi';
	const credentials = await chat.n8n.createCredential(type, { policyJson: JSON.stringify(POLICY) });
	const flow = await chat.publish({
		parameters: { policySource: 'credential' },
		settings: { credentials },
	});
	const waiting = await chat.say(flow, asking(refund('revoked')));
	const { id, name } = credentials[type];
	const policyJson = JSON.stringify({ version: 1, tools: [{ name: 'refund', decision: 'block' }] });
	await chat.n8n.request('PATCH', `/rest/credentials/${id}`, { name, type, data: { policyJson } });

	await review(await chat.linkFor('revoked'), ['approve']);

	const [{ gate: field }] = (await chat.ended(waiting.id)).json('Not Done');
	expect(field.reasons[0].code).toBe('approval.policy-changed');
	expect(chat.refunds('revoked')).toEqual([]);
});

test("at a checkpoint, an edit of version 1's call is judged by what it resolves to", async () => {
	const url = `=${chat.shop.url}/{{ $fromAI('route') }}`;
	const guards = [
		{ kind: 'url', hosts: ['127.0.0.1:*/open'], schemes: ['http'], allowPrivate: true },
	];
	const policy = { version: 1, tools: [{ name: 'ship', decision: 'review', guards }] };
	const nodes = {
		Chat: webhook(),
		Agent: {
			...agent({}, AGENT_3),
			parameters: { promptType: 'define', text: '={{ $json.body.text }}' },
		},
		Protect: gateWith('protectTools', policy),
		Trail: gate('auditTrail', { operation: 'getDecisions' }),
		Checkpoint: gate('approvalCheckpoint'),
	};
	const tools = {
		ship: node('httpRequestTool', 4.2, { toolDescription: 'Ships', method: 'POST', url }),
	};
	const wires = ['Chat > Agent > Trail > Checkpoint'];
	const flow = await chat.publish({ nodes, tools, wires, reviewer: [] });
	const waiting = await flow.run({ text: asking({ name: 'ship', args: { route: 'open/1' } }) });
	const edit = (route) =>
		review(waiting.json('Trail')[0].gate.review.url, ['edit'], {
			'args.0': JSON.stringify({ route }),
		});

	expect((await edit('closed/1')).status).toBe(422);
	expect((await edit('open/2')).status).toBe(200);
});
