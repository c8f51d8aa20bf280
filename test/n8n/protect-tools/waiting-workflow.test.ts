import { AGENT_3, gateWith, IS_N8N_1, node, post } from '../../support';
import { workflowTool } from './agents';
import { call, refund, turn, useLoop } from './loop';

const loop = useLoop();
const listing = (...tools) => ({ version: 1, tools });

describe('a sub-workflow that waits', () => {
	const policy = listing({ name: '*' });
	const Evidence = gateWith('evidenceGate', listing(), { evidenceSource: 'agent' });
	const send = turn(call('send_email', { task: 'Hello' }));
	let send_email;
	beforeAll(async () => {
		const nodes = {
			Tell: post(`${loop.shop.url}/link`, '={{ { link: $execution.resumeUrl } }}'),
			Wait: node('wait', 1.1, { resume: 'webhook', options: {} }),
			Send: post(`${loop.shop.url}/mail`, '{}'),
		};
		send_email = await workflowTool(loop.n8n, nodes, ['Start > Tell > Wait > Send']);
	});

	test.each([
		['behind Protect Tools', 'Protect'],
		['on the agent itself', 'Agent'],
	])('%s, permits nothing by its placeholder', async (_where, parent) => {
		const needsSend = listing(
			{ name: 'send_email' },
			{ name: 'refund', evidence: { requires: [{ tool: 'send_email' }] } },
		);
		const wires = ['Items > Agent', `send_email > ${parent} (ai_tool)`];
		const flow = await loop.publish(2.2, needsSend, { nodes: { send_email }, wires });

		await loop.run(flow, [send, turn(refund(10))]);

		expect(loop.told()).toEqual([
			// n8n 1 answers with the last item before the wait.
			expect.stringContaining(IS_N8N_1 ? 'ok' : 'paused'),
			expect.stringContaining('send_email'),
		]);
		expect(loop.received('/refunds')).toEqual([]);
	});

	// n8n 1 never gives the agent the late result.
	(IS_N8N_1 ? test.skip : test).each([
		['behind Protect Tools', policy],
		['on the agent itself', undefined],
	])('%s, backs a claim once it has ended', async (_where, chosen) => {
		const setUp = {
			tools: { send_email },
			nodes: { Evidence },
			wires: ['Items > Agent > Evidence'],
		};
		const flow = await loop.publish(AGENT_3, chosen, setUp);

		const { id } = await loop.run(flow, [send], [{}], "I've sent the email.");
		await fetch(loop.received('/link')[0].link);

		const ended = await loop.n8n.execution(id, ['success', 'error']);
		expect(ended.json('Evidence', 0)).toMatchObject([
			{ gate: { evidence: [{ tool: 'send_email', args: { task: 'Hello' } }] } },
		]);
	});
});
