import { AGENT_3, agent, aiNode, gate, node, startListener, startSmtp } from '../../support';
import { call, decisionsOf, fromAi, httpTool, lookUp, refund, TRAIL, turn, useLoop } from './loop';

const loop = useLoop(2);
const AGENTS = [1.9, 2.2, AGENT_3];
let smtp, elsewhere, mail;
beforeAll(async () => {
	[smtp, elsewhere] = await Promise.all([startSmtp(), startListener()]);
	const parameters = {
		fromEmail: 'shop@example.com',
		toEmail: "={{ $fromAI('user') }}@{{ $fromAI('domain') }}",
		subject: 'Hello',
		emailFormat: 'text',
		text: 'Hello',
		options: {},
	};
	const credentials = await loop.n8n.createCredential('smtp', smtp.credential);
	mail = node('emailSendTool', 2.1, parameters, { credentials });
});
afterAll(() => Promise.all([smtp?.stop(), elsewhere?.stop()]));

const requests = () => loop.shop.requests.map(({ method, path }) => `${method} ${path}`);
const order = (method) =>
	node('httpRequestTool', 4.2, {
		toolDescription: 'Works on an order',
		method,
		url: `=${loop.shop.url}/orders/{{ $fromAI('id') }}`,
	});

describe.each(AGENTS)('under AI Agent %s', (version) => {
	test('with no policy, reads run, writes go to review and deletions are blocked, whatever the names', async () => {
		const tools = { delete_it: order('GET'), look: order('POST'), get_it: order('DELETE') };
		const nodes = {
			...TRAIL.nodes,
			Protect: gate('protectTools', { tellReviewer: 'trigger' }, { typeVersion: 2 }),
		};
		const flow = await loop.publish(version, {}, { ...TRAIL, nodes, tools });
		const turns = Object.keys(tools).map((name) => turn(call(name, { id: 'A1' })));

		const execution = await loop.run(flow, turns);

		expect(requests()).toEqual(['GET /orders/A1']);
		expect(execution.json('Trail', 0)).toMatchObject([{ gate: { proposed: { name: 'look' } } }]);
		expect(execution.json('Trail', 1)).toMatchObject([{ gate: { proposed: { name: 'get_it' } } }]);
	});

	test('a guard with no argument judges the whole resolved recipient', async () => {
		smtp.messages.length = 0;
		const guards = [{ kind: 'email', domains: ['example.com'] }];
		const policy = { version: 1, guards, tools: [{ name: 'mail' }] };
		const flow = await loop.publish(version, policy, { tools: { mail } });
		const to = (user, domain) => turn(call('mail', { user, domain }));

		await loop.run(flow, [
			to('eve', 'evil.test'),
			to('eve@evil.test, ann', 'example.com'),
			to('ann', 'example.com'),
		]);

		expect(smtp.messages.map(({ recipients }) => recipients)).toEqual([['ann@example.com']]);
	});

	test.each([1, 1.1])(
		'the placeholders of the older HTTP tool %s are filled in first',
		async (toolVersion) => {
			const url = `http://127.0.0.1:{port}/pages`;
			const tools = {
				fetch: aiNode('toolHttpRequest', toolVersion, { toolDescription: 'Reads', url }),
			};
			const guard = { kind: 'url', hosts: [`127.0.0.1:${loop.shop.port}`], schemes: ['http'] };
			const policy = { version: 1, guards: [{ ...guard, allowPrivate: true }] };
			const flow = await loop.publish(version, policy, { ...TRAIL, tools });
			const at = ({ port }) => {
				const args = { port: `${port}` };
				return turn(call('fetch', toolVersion === 1 ? { input: JSON.stringify(args) } : args));
			};

			const execution = await loop.run(flow, [at(elsewhere), at(loop.shop)]);

			expect(decisionsOf(execution)).toEqual([expect.stringMatching(/^url\./), 'allow']);
			expect([elsewhere.requests, requests()]).toEqual([[], ['GET /pages']]);
		},
	);

	test('in log-only mode the services get exactly the requests that they get without the node', async () => {
		const fields = {
			amount: fromAi('amount', 'number'),
			filter: fromAi('query', 'json'),
			account: '={{ $json.account }}',
			linked: "={{ $('Items').item.json.account }}",
			keys: '={{ Object.keys($json).sort().join() }}',
		};
		const jsCode = `await this.helpers.httpRequest({ method: 'POST', url: '${loop.shop.url}/code', body: query, json: true }); return 'done';`;
		const schema = { specifyInputSchema: true, jsonSchemaExample: '{ "account": "a" }' };
		const tools = {
			pay: httpTool(`${loop.shop.url}/pay`, fields),
			wipe: order('DELETE'),
			script: aiNode('toolCode', 1.3, { description: 'Runs code', jsCode, ...schema }),
		};
		const pay = (args) => call('pay', { amount: 5, query: { open: true }, ...args });
		const unfit = version === AGENT_3 ? [pay({ amount: 'five' }), call('script', {})] : [];
		const turns = [
			turn(pay({ account: 'bob' }), pay({ query: { amount: 5000 } }), call('wipe', { id: 'A1' })),
			turn(call('script', { account: 'cy' }), ...unfit),
		];
		const policy = { version: 1, mode: 'log-only', tools: [{ name: 'pay', risk: 'medium' }] };
		const sent = async (chosen) => {
			const flow = await loop.publish(version, chosen, { tools });
			await loop.run(flow, turns, [{ account: 'ann' }, { account: 'dee' }]);
			const all = loop.shop.requests
				.splice(0)
				.map(({ method, path, text }) => [method, path, text]);
			return all.sort();
		};

		const without = await sent(undefined);

		expect(without.length).toBeGreaterThanOrEqual(8);
		expect(await sent(policy)).toEqual(without);
	});
});

test("the conversational agent's calls are checked too", async () => {
	const options = {
		agent: 'conversationalAgent',
		promptType: 'define',
		text: 'Help.',
		options: {},
	};
	const page = (method) =>
		aiNode('toolHttpRequest', 1.1, {
			toolDescription: 'A page',
			method,
			url: `${loop.shop.url}/{id}`,
		});
	const nodes = { Agent: aiNode('agent', 1.6, options) };
	const tools = { read: page('GET'), remove: page('DELETE') };
	const flow = await loop.publish(1.6, { version: 1 }, { nodes, tools });
	const step = (action, action_input) => JSON.stringify({ action, action_input });
	loop.model.play([
		step('remove', '{"id":"a"}'),
		step('read', '{"id":"b"}'),
		step('Final Answer', 'Goodbye.'),
	]);

	expect((await flow.run([{}])).error).toBeUndefined();
	expect(requests()).toEqual(['GET /b']);
});

test("one item's lookup permits no other item's call", async () => {
	const evidence = { requires: [{ tool: 'get_order', same: { order_id: 'order_id' } }] };
	const tools = [
		{ name: 'get_order', effect: 'read' },
		{ name: 'refund', evidence },
	];
	const flow = await loop.publish(AGENT_3, { version: 1, tools });
	const scripts = {
		looks: [turn(lookUp()), turn(refund(10)), 'Goodbye.'],
		guesses: [turn(lookUp('B2')), turn(refund(20)), 'Goodbye.'],
	};

	await loop.play(flow, scripts);

	expect(loop.received('/refunds').map(({ amount }) => amount)).toEqual([10]);
});

test.each([2.2, AGENT_3])(
	'under AI Agent %s, hints give the true names and the nearest to a typo',
	async (version) => {
		const guards = [{ kind: 'number', argument: 'ammount', max: 100 }];
		const policy = { version: 1, tools: [{ name: 'Get Order' }, { name: 'refund', guards }] };
		const tools = { 'Get Order!': loop.tools.get_order, refund: loop.tools.refund };
		const flow = await loop.publish(version, policy, {
			tools,
			nodes: { Agent: agent({}, version) },
		});

		const execution = await loop.run(flow, [turn(refund(10))]);

		const hints = execution
			.runs('Protect')[0]
			.hints.map(({ message }) => message)
			.join('\n');
		expect(hints).toMatch(/Did you mean .{1,6}Get_Order_/);
		expect(hints).toMatch(/Did you mean .{1,6}amount/);
		expect(hints).toContain('<b>refund</b>: order_id, amount');
	},
);
