import { AIMessage, HumanMessage, ToolMessage } from '@langchain/core/messages';
import { contentOf } from '../../../src/core/evidence/result/content';
import { readMessages, readTranscript } from '../../../src/core/evidence/transcript';

const [name, args, result, asked] = ['send', { to: 'Grace' }, { id: 'm7' }, 'Write to Grace'];
const [argsText, resultText] = [args, result].map((value) => JSON.stringify(value));
const user = { role: 'user', content: asked };
const openAi = { id: 'c', type: 'function', function: { name, arguments: argsText } };
const asks = { role: 'assistant', tool_calls: [openAi] };
const ollama = {
	role: 'assistant',
	content: '',
	tool_calls: [{ function: { name, arguments: args } }],
};
const vercel = {
	role: 'assistant',
	content: [{ type: 'tool-call', toolCallId: 'c', toolName: name, input: args }],
};
const vercelResult = (fields) => ({
	role: 'tool',
	content: [{ type: 'tool-result', toolCallId: 'c', toolName: name, ...fields }],
});
const vercelUi = (fields) => ({
	role: 'assistant',
	parts: [{ type: 'tool-send', toolCallId: 'c', input: args, ...fields }],
});
const bedrock = {
	role: 'assistant',
	content: [{ toolUse: { toolUseId: 'c', name, input: args } }],
};
const bedrockResult = (fields) => ({
	role: 'user',
	content: [{ toolResult: { toolUseId: 'c', content: [{ json: result }], ...fields } }],
});
const invocation = { state: 'result', toolCallId: 'c', toolName: name, args, result };
const langChain = [
	new HumanMessage(asked),
	new AIMessage({
		content: [{ type: 'tool_use', id: 'c', name, input: args }],
		tool_calls: [{ id: 'c', name, args }],
	}),
	new ToolMessage({ content: resultText, tool_call_id: 'c', id: 'own' }),
];

const runsOf = ({ runs }) =>
	runs.map((run) => ({ tool: run.tool, args: run.args, ...contentOf(run) }));
const succeeded = [{ tool: name, args, value: result, flagged: false }];

test.each(
	Object.entries({
		Ollama: [user, ollama, { role: 'tool', tool_name: name, content: resultText }],
		'an Ollama that names no tool': [user, ollama, { role: 'tool', content: resultText }],
		Alibaba: [user, asks, { role: 'tool', name, content: resultText }],
		Gemini: [
			{ parts: [{ text: asked }] },
			{ role: 'model', parts: [{ functionCall: { name, args } }] },
			{ role: 'user', parts: [{ functionResponse: { name, response: { result } } }] },
		],
		"Gemini's Python SDK": [
			user,
			{ role: 'model', parts: [{ text: null, function_call: { id: null, name, args } }] },
			{ role: 'function', parts: [{ function_response: { id: null, name, response: result } }] },
		],
		Bedrock: [
			{ role: 'user', content: [{ text: asked }] },
			bedrock,
			bedrockResult({ status: 'success' }),
		],
		'Cohere 1': [
			{ role: 'USER', message: asked },
			{ role: 'CHATBOT', tool_calls: [{ name, parameters: args }] },
			{ role: 'TOOL', tool_results: [{ call: { name, parameters: args }, outputs: [result] }] },
		],
		'Cohere 2': [
			user,
			asks,
			{
				role: 'tool',
				tool_call_id: 'c',
				content: [{ type: 'document', document: { data: resultText } }],
			},
		],
		"Mistral's SDK": [
			user,
			{ role: 'assistant', toolCalls: [openAi] },
			{ role: 'tool', toolCallId: 'c', content: resultText },
		],
		"Mistral's conversations": [
			user,
			{ type: 'function.call', tool_call_id: 'c', name, arguments: argsText },
			{ type: 'function.result', tool_call_id: 'c', result: resultText },
		],
		"OpenAI's Agents SDK": [
			user,
			{ type: 'function_call', callId: 'c', name, arguments: argsText },
			{ type: 'function_call_result', callId: 'c', output: { type: 'text', text: resultText } },
		],
		Vercel: [user, vercel, vercelResult({ output: { type: 'json', value: result } })],
		"Vercel's version 4": [user, vercel, vercelResult({ result })],
		"Vercel's UI": [
			{ role: 'user', parts: [{ type: 'text', text: asked }] },
			vercelUi({ state: 'output-available', output: result }),
		],
		"Vercel's UI, version 4": [
			user,
			{
				role: 'assistant',
				toolInvocations: [invocation],
				parts: [{ type: 'tool-invocation', toolInvocation: invocation }],
			},
		],
		'LangChain, serialised': JSON.stringify(langChain),
		'LangChain, stored': JSON.stringify(langChain.map((message) => message.toDict())),
	}),
)('reads the run and the user of %s', (_format, messages) => {
	const transcript = readMessages(messages);
	expect(runsOf(transcript)).toEqual(succeeded);
	expect(transcript).toMatchObject({ userTexts: [asked] });
	expect(transcript.runs[0].earlierTurn).toBeUndefined();
});

test.each(
	[
		[bedrock, bedrockResult({ status: 'error' })],
		[vercel, vercelResult({ output: { type: 'error-json', value: result } })],
		[vercel, vercelResult({ output: { type: 'execution-denied' } })],
		[vercel, vercelResult({ result, isError: true })],
		[vercel, vercelResult({ type: 'tool-error', error: 'No' })],
		[vercelUi({ state: 'output-error', errorText: 'No' })],
		[vercelUi({ state: 'output-denied' })],
		[asks, { type: 'tool', tool_call_id: 'c', content: resultText, status: 'error' }],
		[
			{
				type: 'mcp_call',
				id: 'c',
				name,
				arguments: argsText,
				output: resultText,
				status: 'incomplete',
			},
		],
	].map((messages) => [messages]),
)('keeps the mark of a failure: %j', (messages) => {
	expect(runsOf(readMessages(messages))).toMatchObject([{ tool: name, flagged: true }]);
});

test.each(
	[
		[vercelUi({ state: 'input-available' })],
		[asks, { role: 'tool', content: resultText }],
		[ollama, { role: 'tool', tool_name: 'other', content: resultText }],
		[ollama, { role: 'assistant', content: 'Hm.' }, { role: 'tool', content: resultText }],
	].map((messages) => [messages]),
)('finds no run where no result is known to answer the call: %j', (messages) => {
	expect(runsOf(readMessages(messages))).toEqual([]);
});

describe('a tool that the vendor ran', () => {
	const ran = { type: 'mcp_call', id: 'm', name, arguments: argsText, output: resultText };

	it("is a run in the API's own response, and counts once", () => {
		const content = [
			{ type: 'mcp_tool_use', id: 'm', name, input: args },
			{ type: 'mcp_tool_result', tool_use_id: 'm', content: resultText },
		];
		expect(runsOf(readTranscript({ content }))).toEqual(succeeded);
		expect(runsOf(readTranscript({ object: 'response', output: [ran], messages: [ran] }))).toEqual(
			succeeded,
		);
	});

	it('is no run in an output that a model could have written', () => {
		expect(runsOf(readTranscript({ output: [ran], messages: [] }))).toEqual([]);
	});
});

describe("an MCP server's result", () => {
	const read = (value) => contentOf({ tool: name, args, result: JSON.stringify(value) });
	const content = [{ type: 'text', text: resultText }];

	it.each([
		{ resultType: 'complete', content, ttlMs: 0 },
		{
			jsonrpc: '2.0',
			id: 1,
			result: { resultType: 'complete', content: [], structuredContent: result },
		},
		{ resultType: 'complete', taskId: 't', ttlMs: 1, status: 'completed', result: { content } },
	])('is unwrapped once it is complete: %j', (value) => {
		expect(read(value)).toEqual({ value: result, flagged: false });
	});

	it.each([
		{ resultType: 'complete', content, isError: true },
		{ resultType: 'input_required', requestState: 'a' },
		[{ response: { resultType: 'input_required', content } }],
		{ resultType: 'task', taskId: 't', status: 'working' },
		{ task: { taskId: 't', status: 'working', ttl: null } },
	])('is no success while it is failed or unfinished: %j', (value) => {
		expect(read(value).flagged).toBe(true);
	});

	it("is told from another API's resultType", () => {
		const value = { resultType: 'vector', result: [1] };
		expect(read(value)).toEqual({ value, flagged: false });
	});
});
