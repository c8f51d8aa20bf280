import { AGENT_3, IS_N8N_1, node, noOp } from '../../support';
import {
	call,
	decisionsOf,
	fromAi,
	httpTool,
	lookUp,
	policyWith,
	refund,
	TRAIL,
	turn,
	useLoop,
} from './loop';

const loop = useLoop();
const requires = [
	{ tool: 'get_order', compare: [{ result: 'customer', op: '==', trusted: 'me' }] },
];
const OWN_ORDERS = policyWith({ evidence: { requires } });
const trusting = (value) => ({ trustedValues: { value: [{ name: 'me', value }] } });

describe('under AI Agent 3', () => {
	let flow;
	beforeAll(async () => {
		const fields = { amount: fromAi('amount', 'number'), account: '={{ $json.account }}' };
		flow = await loop.publish(AGENT_3, OWN_ORDERS, {
			...TRAIL,
			tools: { ...loop.tools, refund: httpTool(`${loop.shop.url}/refunds`, fields) },
			parameters: {
				...trusting('={{ $json.customer }}'),
				options: { sessionKey: '={{ $json.chat }}' },
			},
		});
	});
	const ANN = { customer: 'c_7', account: 'ann' };

	test("a field of the agent's item never becomes an argument", async () => {
		const turns = [turn(lookUp()), turn(call('refund', {})), turn(refund(10))];

		const execution = await loop.run(flow, turns, [{ ...ANN, amount: 99, tool: 'get_order' }]);

		expect(decisionsOf(execution)).toEqual(['allow', 'schema.invalid', 'allow']);
		expect(execution.json('Trail', 2).at(-1).call.args).toEqual({ amount: 10 });
		expect(loop.received('/refunds')).toEqual([{ amount: 10, account: 'ann' }]);
	});

	test("an extra argument cannot change what a tool's expressions read", async () => {
		const extra = { account: 'bob', query: { amount: 5000 } };

		await loop.run(flow, [turn(lookUp()), turn(refund(10, extra))], [ANN]);

		expect(loop.received('/refunds')).toEqual([{ amount: 10, account: 'ann' }]);
	});

	test('an extra argument cannot change a trusted value or the session key', async () => {
		await loop.run(
			flow,
			[turn(lookUp()), turn(refund(10, { customer: 'c_7' }))],
			[{ customer: 'c_8' }],
		);
		await loop.run(flow, [turn(lookUp())], [{ ...ANN, chat: 'first' }]);
		await loop.run(flow, [turn(refund(20, { chat: 'first' }))], [{ ...ANN, chat: 'second' }]);
		await loop.run(flow, [turn(refund(30))], [{ ...ANN, chat: 'first' }]);

		expect(loop.received('/refunds')).toEqual([{ amount: 30, account: 'ann' }]);
	});

	test('calls that share one id keep their own arguments', async () => {
		const calls = [10, 5000, 20].map((amount) => call('refund', { amount }, 'call_0'));

		await loop.run(flow, [turn(lookUp()), turn(...calls)], [ANN]);

		const amounts = loop.received('/refunds').map(({ amount }) => amount);
		// n8n 1 shows the model one result for each id, so its script makes the calls again.
		expect((IS_N8N_1 ? [...new Set(amounts)] : amounts).sort()).toEqual([10, 20]);
	});

	test.each(['$json', "$('Items').item.json"])(
		'each item is judged by its own %s',
		async (item) => {
			const fields = { account: `={{ ${item}.account }}`, amount: fromAi('amount', 'number') };
			const twoItems = await loop.publish(AGENT_3, OWN_ORDERS, {
				tools: { ...loop.tools, refund: httpTool(`${loop.shop.url}/refunds`, fields) },
				parameters: trusting(`={{ ${item}.customer }}`),
			});

			await loop.run(
				twoItems,
				[turn(lookUp()), turn(refund(10))],
				[{ customer: 'c_8', account: 'bob' }, ANN],
			);

			expect(loop.received('/refunds')).toEqual([{ amount: 10, account: 'ann' }]);
		},
	);

	test('each round of a loop over items has its own attempts and trusted values', async () => {
		const looped = await loop.publish(AGENT_3, OWN_ORDERS, {
			parameters: { ...trusting('={{ $json.customer }}'), options: { maxAttempts: 2 } },
			nodes: { Loop: node('splitInBatches', 3, { batchSize: 1 }), Done: noOp() },
			wires: ['Items > Loop > Done', 'Loop:1 > Agent > Loop'],
		});
		const calls = [lookUp(), refund(5000), refund(10), refund(6000), refund(20)];

		await loop.run(
			looped,
			calls.map((one) => turn(one)),
			[ANN, { customer: 'c_8' }, ANN],
		);

		expect(loop.received('/refunds').map(({ amount }) => amount)).toEqual([10, 10]);
	});
});

// n8n 1 gives version 3 no other way to name the tool.
test.each(IS_N8N_1 ? [2.2] : [2.2, AGENT_3])(
	'under AI Agent %s, a tool gets its argument named "tool"',
	async (version) => {
		const tools = {
			...loop.tools,
			lend: httpTool(`${loop.shop.url}/loans`, { tool: fromAi('tool') }),
		};
		const flow = await loop.publish(version, { version: 1, tools: [{ name: '*' }] }, { tools });
		const wanted = [{ tool: 'hammer' }, { tool: 'lend' }, { tool: 'refund' }];

		await loop.run(
			flow,
			wanted.map((args) => turn(call('lend', args))),
		);

		expect(loop.shop.requests.map(({ path, body }) => [path, body])).toEqual(
			wanted.map((body) => ['/loans', body]),
		);
	},
);

test("AI Agent 2 never judges one item by another's trusted values", async () => {
	const flow = await loop.publish(2.2, OWN_ORDERS, {
		...TRAIL,
		parameters: trusting('={{ $json.customer }}'),
	});
	const turns = [turn(lookUp()), turn(refund(10))];

	const mixed = await loop.run(flow, turns, [{ customer: 'c_7' }, { customer: 'c_8' }]);
	expect(decisionsOf(mixed)).toEqual(Array(4).fill('loop.ambiguous-item'));
	expect(loop.shop.requests).toEqual([]);

	await loop.run(flow, turns, [{ customer: 'c_7' }, { customer: 'c_7' }]);
	expect(loop.received('/refunds')).toHaveLength(2);
});
