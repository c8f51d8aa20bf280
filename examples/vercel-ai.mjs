// Protects the tools of Vercel's AI SDK. It needs ai and zod, and no model: run it with node.
import { generateText, stepCountIs, tool } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { protectAll } from 'n8n-nodes-agent-gates';
import { z } from 'zod';

const policy = {
	version: 1,
	tools: [
		{ name: 'get_order', effect: 'read' },
		{ name: 'refund', evidence: { grounded: ['order_id'] } },
	],
};

// Call this once for each conversation. The SDK tells the model a refusal as the tool's error.
const guarded = await protectAll(
	{
		async *get_order({ order_id }) {
			yield { status: 'searching' };
			yield { order_id, total: 40 };
		},
		refund: ({ order_id }) => `Refunded ${order_id}.`,
	},
	{ policy },
);

const inputSchema = z.object({ order_id: z.string() });
const tools = {
	get_order: tool({ description: 'Looks up an order', inputSchema, execute: guarded.get_order }),
	refund: tool({ description: 'Refunds an order', inputSchema, execute: guarded.refund }),
};

// Use your own model. Here, a list stands in for its calls.
const script = ['refund', 'get_order', 'refund'];
const model = new MockLanguageModelV3({
	doGenerate: script.map((toolName, index) => ({
		content: [
			{ type: 'tool-call', toolCallId: `${index}`, toolName, input: '{"order_id":"A1001"}' },
		],
		finishReason: { unified: 'tool-calls' },
		usage: { inputTokens: {}, outputTokens: {} },
		warnings: [],
	})),
});

const prompt = 'Please refund order A1001.';
const { steps } = await generateText({
	model,
	tools,
	prompt,
	stopWhen: stepCountIs(script.length),
});
for (const { toolName, output, error } of steps.map(({ content }) => content.at(-1))) {
	console.log(`${toolName}: ${error?.message ?? JSON.stringify(output)}`);
}
