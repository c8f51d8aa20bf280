import { node, startSmtp, visit, IS_N8N_1 } from '../../support';
import { call, policyWith, refund, toolWires, turn, useLoop } from './loop';

const loop = useLoop();

(IS_N8N_1 ? describe.skip : describe)("n8n's human review of tools", () => {
	let smtp, Review, flow;
	beforeAll(async () => {
		smtp = await startSmtp();
		const parameters = {
			fromEmail: 'agent@example.com',
			toEmail: 'ann@example.com',
			subject: '={{ $tool.name }}',
			message: 'May it run?',
			approvalOptions: { values: { approvalType: 'double' } },
		};
		const credentials = await loop.n8n.createCredential('smtp', smtp.credential);
		Review = node('emailSendHitlTool', 2.1, parameters, { credentials });
		flow = await loop.publish(3.1, policyWith(), {
			parent: 'Review',
			nodes: { Review },
			wires: ['Items > Agent', 'Review > Agent (ai_tool)'],
		});
	});
	afterAll(() => smtp?.stop());

	async function answer({ name, args }, approved) {
		const waiting = await loop.run(flow, [
			turn(call(name, { toolParameters: args, hitlParameters: {} })),
		]);
		expect(waiting.status).toBe('waiting');
		expect(loop.shop.requests).toEqual([]);
		const { subject, html } = smtp.messages.at(-1);
		expect(subject).toBe(name);
		const links = [...html.matchAll(/href="([^"]+)"/g)].map(([, link]) =>
			link.replaceAll('&amp;', '&'),
		);
		const headers = {
			'user-agent': 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0',
		};
		await visit(
			links.find((link) => link.includes(`approved=${approved}`)),
			{ headers },
		);
		expect((await loop.n8n.execution(waiting.id, ['success', 'error'])).error).toBeUndefined();
	}

	test('an approved call that the policy allows runs once', async () => {
		await answer(refund(50), true);

		expect(loop.received('/refunds')).toEqual([{ order_id: 'A1001', amount: 50 }]);
	});

	test('an approved call that breaks the policy does not run', async () => {
		await answer(refund(5000), true);

		expect(loop.shop.requests).toEqual([]);
		expect(loop.told()).toEqual([expect.stringContaining('not run')]);
	});

	test('a declined call does not run', async () => {
		await answer(refund(50), false);

		expect(loop.shop.requests).toEqual([]);
	});

	test('an approval of one tool never runs another', async () => {
		await answer(call('get_order', { order_id: 'A1001', amount: 50, tool: 'refund' }), true);

		expect(loop.shop.requests.map(({ path }) => path)).toEqual(['/orders']);
	});

	test('behind Protect Tools, it stops the agent with a message that says where it goes', async () => {
		const reversed = await loop.publish(3.1, policyWith(), {
			tools: { Review },
			nodes: loop.tools,
			wires: ['Items > Agent', ...toolWires(loop.tools, 'Review')],
		});

		const { error } = await loop.run(reversed, [turn(refund(50))]);

		expect(`${error.message} ${error.description}`).toContain('between the agent and this node');
		expect(loop.shop.requests).toEqual([]);
	});
});
