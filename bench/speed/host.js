// What large inputs cost a real n8n with a 1 GB heap: many held calls, and a long conversation.
const path = require('node:path');
const { DatabaseSync } = require('node:sqlite');
const { openStore } = require('../../dist/src/store/open');
const { runScript } = require('../../scripts/setup/checkout');
const support = require('../../test/support');
const { MB, demand, report, sideBySide, timed } = require('./measure');
const { EVIDENCE, refund } = require('./work');

const { agent, chatModel, gate, gateWith, node, noOp, workflow } = support;
const range = (length) => Array.from({ length }, (_, index) => index);
const orderId = (index) => refund(index).arguments.order_id;

/** Rows of distinct values, so that nothing gains from repetition. */
const rows = (first, count) =>
	range(count).map((at) => ({
		order_id: orderId(first + at),
		total: 900,
		note: `Parcel ${first + at} left depot ${at % 97} by road.`,
	}));

runScript(async () => {
	const n8n = await support.startN8n({ env: { NODE_OPTIONS: '--max-old-space-size=1024' } });
	const [model, shop] = [
		await support.startModel(),
		await support.startListener(({ body }) => ({ ...body, total: 900 })),
	];
	const folder = path.join(n8n.userFolder, '.n8n/agent-gates');
	const store = await openStore({ folder });

	async function growthOf(work) {
		const size = () => {
			const database = new DatabaseSync(path.join(folder, 'store.sqlite'));
			const { bytes } = database
				.prepare('SELECT page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size')
				.get();
			database.close();
			return bytes;
		};
		const before = size();
		await work();
		return (size() - before) / MB;
	}

	try {
		await manyHeldCalls(n8n, growthOf);
		await longConversation({ n8n, model, shop, store }, growthOf);
		return 0;
	} finally {
		await Promise.all([store.close(), model.stop(), shop.stop(), n8n.stop()]);
	}
});

async function manyHeldCalls(n8n, growthOf) {
	const tool = { name: 'refund', decision: 'review', evidence: { grounded: ['order_id'] } };
	const policy = { version: 1, tools: [tool] };
	const nodes = {
		Evidence: gateWith('evidenceGate', policy),
		Gate: gateWith('enforceToolCall', policy),
		Message: noOp(),
		Checkpoint: gate('approvalCheckpoint'),
	};
	const flow = await n8n.publish(
		workflow(nodes, ['Items > Evidence > Gate', 'Gate:1 > Message > Checkpoint']),
	);
	const messages = [
		{
			role: 'assistant',
			tool_calls: [{ id: 'c1', function: { name: 'list_orders', arguments: '{}' } }],
		},
		{ role: 'tool', tool_call_id: 'c1', content: JSON.stringify(rows(0, 13_000)) },
	];
	const item = { output: range(1000).map((index) => refund(index)), messages };

	const growth = await growthOf(async () => {
		const execution = await flow.run([item]);
		demand(
			execution.status === 'waiting' && execution.items('Gate', 1).length === 1000,
			'1,000 calls to wait',
		);
	});
	report('One item with 1,000 calls and their lookup', JSON.stringify(item).length / MB, 'MB');
	report('The store grows, as they wait, by', growth, 'MB', { atMost: 20 });
}

async function longConversation({ n8n, model, shop, store }, growthOf) {
	const fields = (...names) =>
		names.map(([name, type]) => ({ name, value: `={{ $fromAI('${name}', '', '${type}') }}` }));
	const tool = (parameters) =>
		node('httpRequestTool', 4.2, {
			method: 'POST',
			url: shop.url,
			sendBody: true,
			bodyParameters: { parameters },
		});
	const review = { kind: 'number', argument: 'amount', max: 100, onFail: 'review' };
	const policy = {
		version: 1,
		tools: [
			{ name: 'get_order', effect: 'read' },
			{ name: 'refund', guards: [review], evidence: EVIDENCE },
		],
	};
	const options = { sessionKey: '={{ $json.chat }}' };
	const nodes = {
		Agent: agent(),
		Model: await chatModel(n8n, model),
		Protect: gateWith('protectTools', policy, { options }),
		get_order: tool(fields(['order_id', 'string'])),
		refund: tool(fields(['order_id', 'string'], ['amount', 'number'])),
		Evidence: gateWith('evidenceGate', policy, {
			evidenceSource: 'none',
			options: { sessionKey: "={{ $('Items').item.json.chat }}" },
		}),
	};
	const tools = ['get_order > Protect', 'refund > Protect', 'Protect > Agent'].map(
		(wire) => `${wire} (ai_tool)`,
	);
	const built = workflow(nodes, [
		'Items > Agent > Evidence',
		'Model > Agent (ai_languageModel)',
		...tools,
	]);
	built.nodes[0].parameters.responseMode = 'lastNode';
	const flow = await n8n.publish(built);

	for (const turn of range(1000)) {
		const owner = { workflowId: flow.id, executionId: `turn-${turn}`, sessionKey: 'long' };
		const run = {
			tool: 'list_orders',
			args: { page: turn },
			result: rows(turn * 1200, 1200),
			time: Date.now(),
		};
		await store.commit({ records: [], runs: [{ ...run, ...owner }] });
	}

	let serial = 0;
	async function turnIn(chat, amount, reply) {
		const order_id = `B${++serial}000`;
		const calls = [
			['get_order', { order_id }],
			['refund', { order_id, amount }],
		];
		model.play([...calls.map(([name, args]) => ({ toolCalls: [{ name, args }] })), reply]);
		const sent = shop.requests.length;
		await flow.call([{ prompt: 'Please refund my order.', chat }]);
		demand(shop.requests.length - sent === (amount > 100 ? 1 : 2), 'only small refunds to run');
	}
	const ordinary = (chat) => () => timed(() => turnIn(chat(), 20, 'I have refunded your order.'));
	const time = await sideBySide(
		{ fresh: ordinary(() => `new-${serial}`), long: ordinary(() => 'long') },
		9,
	);
	report('A turn in a new conversation', time.fresh, 'ms');
	report('A turn after 1,000 runs of 100 KB', time.long, 'ms');
	report('Longer by', time.long / time.fresh, 'x', { atMost: 2 });
	const held = () => turnIn('long', 500, 'A colleague will look at it.');
	report('A held call there grows the store by', await growthOf(held), 'MB', { atMost: 1 });
}
