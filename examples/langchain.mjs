// Protects LangChain JS tools. It needs @langchain/core and zod, and no model: run it with node.
import { tool } from '@langchain/core/tools';
import { ConstraintViolation, protectAll } from 'n8n-nodes-agent-gates';
import { z } from 'zod';

const policy = {
	version: 1,
	tools: [
		{ name: 'get_order', effect: 'read' },
		{
			name: 'refund',
			guards: [{ kind: 'number', argument: 'amount', min: 0.01, max: 100 }],
			evidence: { requires: [{ tool: 'get_order', same: { order_id: 'order_id' } }] },
		},
	],
};

const getOrder = tool(({ order_id }) => JSON.stringify({ order_id, total: 40 }), {
	name: 'get_order',
	description: 'Looks up an order',
	schema: z.object({ order_id: z.string() }),
});

const refund = tool(({ order_id, amount }) => `Refunded ${amount} for ${order_id}.`, {
	name: 'refund',
	description: 'Refunds all or part of an order',
	schema: z.object({ order_id: z.string(), amount: z.number() }),
});

/** The same tools behind the policy. Call it once for each conversation. */
async function protectTools(originals) {
	const calls = originals.map((original) => [
		original.name,
		(args, config) => original.invoke(args, { signal: config?.signal }),
	]);
	const guarded = await protectAll(Object.fromEntries(calls), { policy });

	// A refusal becomes the tool's result, so that the agent can try something else.
	const tellAgent = (error) => {
		if (error instanceof ConstraintViolation) return error.message;
		throw error;
	};
	return originals.map(({ name, description, schema }) =>
		tool((args, config) => guarded[name](args, config).catch(tellAgent), {
			name,
			description,
			schema,
		}),
	);
}

// Give these to your agent. Here, a list stands in for the model's calls.
const tools = await protectTools([getOrder, refund]);
const toolCalls = [
	{ name: 'refund', args: { order_id: 'A1001', amount: 40 } },
	{ name: 'get_order', args: { order_id: 'A1001' } },
	{ name: 'refund', args: { order_id: 'A1001', amount: 5000 } },
	{ name: 'refund', args: { order_id: 'A1001', amount: 40 } },
];
for (const [index, call] of toolCalls.entries()) {
	const chosen = tools.find(({ name }) => name === call.name);
	const message = await chosen.invoke({ type: 'tool_call', id: `call_${index}`, ...call });
	console.log(`${call.name}: ${message.content}`);
}
