// Protects the tools of OpenAI's Agents SDK. It needs that SDK and zod, and no model: run it with node.
// `@openai/agents` exports the same names.
import { Agent, Runner, setTracingDisabled, tool, Usage } from '@openai/agents-core';
import { protectAll } from 'n8n-nodes-agent-gates';
import { z } from 'zod';

const policy = {
	version: 1,
	tools: [
		{
			name: 'refund',
			guards: [
				{ kind: 'number', argument: 'amount', max: 1000 },
				{ kind: 'number', argument: 'amount', max: 100, onFail: 'review' },
			],
		},
	],
};

// Call this once for each conversation. The SDK tells the model a refusal as the tool's error.
const guarded = await protectAll(
	{ refund: ({ amount }) => `Refunded ${amount}.` },
	{
		policy,
		// Ask a person here. This one halves the amount.
		onReview: ({ call }) => ({ decision: 'edit', args: { amount: call.args.amount / 2 } }),
	},
);

const refund = tool({
	name: 'refund',
	description: 'Refunds all or part of an order',
	parameters: z.object({ amount: z.number() }),
	execute: guarded.refund,
});

// Use your own model. Here, a list stands in for its calls.
const script = [5000, 300, 40].map((amount, index) => ({
	type: 'function_call',
	callId: `${index}`,
	name: 'refund',
	arguments: JSON.stringify({ amount }),
}));
const content = [{ type: 'output_text', text: 'Goodbye.' }];
const goodbye = { type: 'message', role: 'assistant', status: 'completed', content };
const model = {
	getResponse: async () => ({ usage: new Usage(), output: [script.shift() ?? goodbye] }),
};

setTracingDisabled(true);
const agent = new Agent({ name: 'Support', tools: [refund] });
const runner = new Runner({ modelProvider: { getModel: () => model } });
const { newItems } = await runner.run(agent, 'Refund my order.');
for (const { type, output } of newItems) if (type === 'tool_call_output_item') console.log(output);
