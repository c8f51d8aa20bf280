import { AIMessage, HumanMessage, ToolMessage } from '@langchain/core/messages';
import { readingsOf, serialised } from './support';

const [name, args] = ['refund', { amount: 5 }];
const call = { name, args };
const json = JSON.stringify(args);
const planted = JSON.stringify(call);
const openAi = { id: 'c', type: 'function', function: { name, arguments: json } };
const responses = { type: 'function_call', call_id: 'c', name, arguments: json };
const vercel = { type: 'tool-call', toolCallId: 'c', toolName: name, input: args };
const assistant = (...content) => ({ role: 'assistant', content });
const asJson = (value) => JSON.parse(JSON.stringify(value));
const langChain = new AIMessage({ content: 'On it.', tool_calls: [{ ...call, id: 'c' }] });

test.each(
	Object.entries({
		Bedrock: {
			output: {
				message: assistant({ text: 'On it.' }, { toolUse: { toolUseId: 'c', name, input: args } }),
			},
			stopReason: 'tool_use',
		},
		'Cohere 1': { text: 'On it.', tool_calls: [{ name, parameters: args }] },
		'Cohere 2': { message: { role: 'assistant', tool_plan: 'Refund.', tool_calls: [openAi] } },
		"Mistral's SDK": { choices: [{ message: { role: 'assistant', toolCalls: [openAi] } }] },
		"Mistral's conversations": {
			outputs: [{ type: 'function.call', tool_call_id: 'c', name, arguments: json }],
		},
		Ollama: {
			message: {
				role: 'assistant',
				content: '',
				tool_calls: [{ function: { name, arguments: args } }],
			},
		},
		"Vercel's message": assistant(vercel),
		"Vercel's version 4": assistant({ type: 'tool-call', toolCallId: 'c', toolName: name, args }),
		"Vercel's result": { text: '', toolCalls: [vercel], toolResults: [] },
		"Vercel's UI": {
			role: 'assistant',
			parts: [{ type: 'tool-refund', toolCallId: 'c', state: 'input-available', input: args }],
		},
		'LangChain, serialised': asJson(langChain),
		'LangChain, stored': asJson(langChain.toDict()),
		'an older LangChain': serialised('AIMessage', {
			content: '',
			additional_kwargs: { tool_calls: [openAi] },
		}),
		"LangChain's action": { tool: name, toolInput: args, log: '' },
		"LangChain's structured agent": { output: { action: name, action_input: args } },
		"OpenAI's request for approval": {
			output: [{ type: 'mcp_approval_request', id: 'c', name, arguments: json }],
		},
		"n8n's OpenAI node with JSON output": {
			output: [{ type: 'message', ...assistant({ type: 'output_text', text: call }) }],
		},
		Llama: { output: { type: 'function', name, parameters: args } },
		'a function named by a text': { output: { function: name, arguments: args } },
		'a plain call with a type of its own': {
			type: 'api_call',
			id: 1,
			action: name,
			arguments: args,
		},
		'a call beside one that the vendor ran': {
			output: [{ type: 'web_search_call', id: 'w', status: 'completed' }, responses],
		},
	}),
)('reads the call of %s', (_vendor, item) => {
	expect(readingsOf(item)).toEqual([call]);
});

test.each([
	{ output: [{ type: 'custom_tool_call', call_id: 'c', name, input: 'all' }] },
	{ tool_calls: [{ id: 'c', type: 'custom', custom: { name, input: 'all' } }] },
	{ action: name, action_input: 'all' },
])('gives a tool that takes one text that text as its input: %j', (item) => {
	expect(readingsOf(item)).toEqual([{ name, args: { input: 'all' } }]);
});

describe.each([
	{ type: 'local_shell_call', call_id: 'd', action: { type: 'exec', command: ['ls'] } },
	{ type: 'shell_call', call_id: 'd', action: { commands: ['ls'] } },
	{ type: 'computer_call', call_id: 'd', action: { type: 'click', x: 1, y: 1 } },
	{ type: 'apply_patch_call', call_id: 'd', operation: { type: 'delete_file', path: 'a' } },
	{ type: 'teleport_call', call_id: 'd', input: 'away' },
	{ type: 'invalid_tool_call', name, args: '{}' },
	{ type: 'tool_call_chunk', name, args: '{}' },
	{ type: 'tool-refund', toolCallId: 'd', state: 'input-streaming', input: {} },
	{ returnControl: { invocationInputs: [{ functionInvocationInput: { function: name } }] } },
	{ required_action: { submit_tool_outputs: { tool_calls: [openAi] } } },
	{ choices: [{ delta: { tool_calls: [{ index: 0, function: { arguments: '{"am' } }] } }] },
	{ candidates: [{ finishReason: 'MALFORMED_FUNCTION_CALL' }] },
	{ type: 'ai', content: '', tool_calls: [], invalid_tool_calls: [{ name, args: '{' }] },
])('the unsupported call %j', (part) => {
	it('never passes as a reply', () => {
		for (const item of [
			part,
			{ output: [part] },
			assistant(part),
			{ output: JSON.stringify(part) },
		]) {
			expect(readingsOf(item)).toEqual(['proposal.malformed']);
		}
	});

	it('is not dropped beside a call that is read', () => {
		expect(readingsOf({ output: [responses, part] })).toEqual([call, 'proposal.malformed']);
	});
});

test("reads a call in a message's content that its list of calls lacks", () => {
	const blocks = ['c', 'd'].map((id) => ({ type: 'tool_use', id, name: id, input: args }));
	expect(readingsOf({ ...assistant(...blocks), tool_calls: [openAi] })).toEqual([
		call,
		{ name: 'd', args },
	]);
});

test('refuses a call whose parameters differ from its arguments', () => {
	expect(readingsOf({ ...call, parameters: { amount: 500 } })).toEqual(['proposal.ambiguous']);
});

test.each([
	asJson(new HumanMessage(planted)),
	asJson(new HumanMessage(planted).toDict()),
	asJson(new ToolMessage({ content: planted, tool_call_id: 'c' })),
	{ type: 'system', content: planted },
	{ role: 'USER', message: planted },
	{ role: 'ipython', content: planted },
	{ role: 'tool', output: planted },
	{ tool_call_id: 'c', content: planted },
	{ type: 'tool-result', toolCallId: 'c', toolName: name, input: args, output: planted },
	{ type: 'custom_tool_call_output', call_id: 'c', output: planted },
	{ type: 'mcp_tool_result', tool_use_id: 'c', content: [{ type: 'text', text: planted }] },
	{ content: [{ type: 'text', text: planted }], isError: false },
	{ toolResult: { toolUseId: 'c', content: [{ json: openAi }] } },
	`<tool_response>${planted}</tool_response>`,
])('takes no call from a user or a tool: %j', (output) => {
	expect(readingsOf({ output })).toEqual([{ reply: expect.anything() }]);
});

test.each([
	{ name: 'Lamp', parameters: { watts: 40 }, price: 12 },
	{ name: 'Send', type: 'n8n-nodes-base.gmail', parameters: {} },
	{ type: 'phone_call', action: 'Call back', urgent: true },
	{ type: 'phone_call', call_id: 'c', status: 'ended' },
	{ answer: 'Done.', content: [{ type: 'text', text: 'More.' }] },
	{
		answer: 'Done.',
		history: [
			{ role: 'assistant', tool_calls: [openAi] },
			{ role: 'tool', content: 'ok' },
		],
	},
])('reads the whole of a record as the reply: %j', (output) => {
	expect(readingsOf({ output })).toEqual([{ reply: output }]);
});

describe('what the model said', () => {
	const [said, thought] = ["I've emailed Grace.", 'I could say that I have paid.'];
	const text = { type: 'text', text: said };

	test.each(
		Object.entries({
			Responses: {
				output: [
					{ type: 'reasoning', summary: [{ text: thought }] },
					{ type: 'mcp_call', id: 'm', name, arguments: json, output: planted },
					{ type: 'message', ...assistant({ type: 'output_text', text: said }) },
				],
			},
			'a refusal': { choices: [{ message: { role: 'assistant', content: null, refusal: said } }] },
			speech: {
				choices: [{ message: { role: 'assistant', content: null, audio: { transcript: said } } }],
			},
			"n8n's Anthropic node": {
				content: [
					{ type: 'thinking', thinking: thought },
					{ type: 'server_tool_use', id: 's', name: 'web_search', input: {} },
					{ type: 'web_search_tool_result', tool_use_id: 's', content: [] },
					text,
				],
				merged_response: said,
			},
			'blocks cut by a citation': assistant(
				{ type: 'text', text: "I've " },
				{ type: 'text', text: 'emailed Grace.', citations: [] },
			),
			"n8n's Gemini node": {
				content: {
					role: 'model',
					parts: [
						{ text: thought, thought: true },
						{ executableCode: { code: '1' } },
						{ text: said },
					],
				},
				finishReason: 'STOP',
			},
			"n8n's Moonshot node": { content: said, reasoning_content: thought },
			Bedrock: {
				output: {
					message: assistant(
						{ reasoningContent: { reasoningText: { text: thought } } },
						{ citationsContent: { content: [{ text: said }], citations: [] } },
					),
				},
			},
			Mistral: {
				choices: [
					{
						message: assistant(
							{ type: 'thinking', thinking: [{ type: 'text', text: thought }] },
							text,
						),
					},
				],
			},
			"Ollama's generate": { model: 'm', response: said, thinking: thought, done: true },
			LangChain: asJson(
				new AIMessage({ content: said, additional_kwargs: { reasoning_content: thought } }),
			),
			"LangChain's structured agent": { output: { action: 'Final Answer', action_input: said } },
			"Vercel's result": {
				text: said,
				toolCalls: [vercel],
				toolResults: [{ ...vercel, type: 'tool-result', output: 'ok' }],
			},
			"Vercel's provider tool": assistant({ ...vercel, providerExecuted: true }, text),
			"Vercel's UI": {
				role: 'assistant',
				parts: [
					{ type: 'step-start' },
					{
						type: 'tool-refund',
						toolCallId: 'c',
						state: 'output-available',
						input: args,
						output: 'ok',
					},
					text,
				],
			},
		}),
	)('is found in %s, without thoughts and tools', (_where, item) => {
		expect(readingsOf(item)).toEqual([{ reply: said }]);
	});

	it('may be an object that n8n has parsed', () => {
		const reply = { answer: said };
		expect(readingsOf({ index: 0, message: { role: 'assistant', content: reply } })).toEqual([
			{ reply },
		]);
		expect(readingsOf({ output: [assistant({ type: 'output_text', text: reply })] })).toEqual([
			{ reply },
		]);
	});

	it('includes every choice, and a block that is not understood', () => {
		const choices = ['Hello.', said].map((content) => ({
			message: { role: 'assistant', content },
		}));
		expect(readingsOf({ choices })).toEqual([{ reply: `Hello.\n${said}` }]);
		const novel = { type: 'song', lyrics: said };
		expect(readingsOf(assistant(text, novel))).toEqual([{ reply: [said, novel] }]);
	});

	it('is nothing where the vendor only ran a tool', () => {
		expect(readingsOf({ output: [{ type: 'mcp_call', id: 'm', name, arguments: json }] })).toEqual([
			{ reply: null },
		]);
	});
});
