import fc from 'fast-check';
import { readCall, readProposals } from '../../../src/core/proposal';

const call = { name: 'refund', args: { id: 'A1', amount: 5 } };
const plain = { action: 'refund', arguments: call.args };
const text = JSON.stringify(plain);
const argsText = JSON.stringify(call.args);
const openAi = { type: 'function', function: { name: 'refund', arguments: argsText } };

/** Each reading as its call, its reason code, or `reply`. */
const read = (item, options?) =>
	readProposals(item, options).map((reading) => {
		if (reading.kind === 'call') return reading.proposal.call;
		return reading.kind === 'reply' ? 'reply' : reading.finding.code;
	});

describe.each([
	['a plain proposal', plain],
	['name and args', call],
	['tool and input', { tool: 'refund', input: call.args }],
	['an MCP request', { method: 'tools/call', params: { name: 'refund', arguments: call.args } }],
	['OpenAI tool calls', { role: 'assistant', content: null, tool_calls: [openAi] }],
	['an OpenAI completion', { choices: [{ message: { tool_calls: [openAi] } }] }],
	[
		'a Responses function call',
		{
			output: [
				{ type: 'reasoning' },
				{ type: 'function_call', name: 'refund', arguments: argsText },
			],
		},
	],
	[
		'Anthropic blocks',
		{
			content: [
				{ type: 'text', text: 'On it.' },
				{ type: 'tool_use', name: 'refund', input: call.args },
			],
		},
	],
	['Gemini parts', { candidates: [{ content: { parts: [{ functionCall: call }] } }] }],
])('%s', (_shape, shape) => {
	const json = JSON.stringify(shape, null, 2);

	test.each([
		['as the item', shape],
		['in output', { output: shape }],
		['in a doubled output', { output: { output: shape } }],
		['as text', { text: json }],
		['fenced among prose', { output: `Here {it} is:\r\n\`\`\`json\r\n${json}\r\n\`\`\`\r\nOK?` }],
		['after a think block', { output: `<think>{"action":"drop","arguments":{}}</think>${json}` }],
		["in a webhook's body", { webhookUrl: 'x', headers: {}, body: shape }],
	])('is read %s', (_where, item) => {
		expect(read(item)).toEqual([call]);
	});
});

test('keeps the id, the reason and the counter-position', () => {
	const item = {
		reason: 'Lost.',
		counter_position: 'Maybe late.',
		tool_calls: [{ ...openAi, id: 'c1' }],
	};

	expect(readProposals(item)).toEqual([
		{
			kind: 'call',
			proposal: { call: { ...call, id: 'c1' }, reason: 'Lost.', counterPosition: 'Maybe late.' },
		},
	]);
});

test('takes a counter-position out of the arguments', () => {
	const item = { name: 'refund', args: { ...call.args, counter_position: 'Maybe late.' } };

	expect(readProposals(item)).toEqual([
		{ kind: 'call', proposal: { call, counterPosition: 'Maybe late.' } },
	]);
});

test('gives each of several calls a reading, a broken one too', () => {
	const broken = { function: { name: 'refund', arguments: '{"id":' } };

	expect(read({ tool_calls: [openAi, broken, null, { function: { name: 'ping' } }] })).toEqual([
		call,
		'proposal.malformed',
		'proposal.malformed',
		{ name: 'ping', args: {} },
	]);
	expect(read({ output: `[${text}, ${text}]` })).toEqual([call, call]);
});

test('reads the field that is named, and says when it is absent', () => {
	expect(read({ output: 'Hello', a: { b: text } }, { field: 'a.b' })).toEqual([call]);
	expect(read({ output: text }, { field: 'answer' })).toEqual(['proposal.missing']);
});

test.each([
	['the same proposal twice in one text', { output: `${text} I repeat: ${text}` }],
	['a proposal beside other JSON', { output: `For {"id": "A1"} I propose ${text}` }],
	['a proposal after thoughts with no opening tag', { output: `{"action":"x"}</think>${text}` }],
])('reads %s as one call', (_what, item) => {
	expect(read(item)).toEqual([call]);
});

test('leaves a think tag inside an argument alone', () => {
	const args = { body: '<think>a</think> } b' };

	expect(read({ output: JSON.stringify({ name: 'post', args }) })).toEqual([
		{ name: 'post', args },
	]);
});

test.each([
	['two different proposals', { output: `${text} or ${text.replace('5', '6')}` }],
	['different proposals in two fields', { ...plain, output: text.replace('5', '6') }],
	['a duplicate key', { output: '{"action":"a","arguments":{"n":1,"n":2}}' }],
	['a duplicate key in an escaped spelling', { name: 'a', arguments: '{"n":1,"\\u006e":2}' }],
	['two names', { ...plain, tool: 'get_order' }],
	['two sets of arguments', { ...plain, args: {} }],
])('refuses %s as ambiguous', (_what, item) => {
	expect(read(item)).toEqual(['proposal.ambiguous']);
});

test.each([
	['a cut-off list whose first call is whole', { output: `[${text}, {"action":"ref` }],
	['a whole proposal followed by a cut-off one', { output: `${text} {"action":"ref` }],
	['single quotes', { output: text.replaceAll('"', "'") }],
	['a trailing comma', { output: text.replace('5}', '5,}') }],
	['an unfinished think block', { output: `<think>${text}` }],
	['arguments that are a list', { name: 'a', arguments: [1] }],
	['arguments with no name', { arguments: {} }],
	['args whose name is null', { output: { name: null, args: { n: 1 } } }],
	['NaN', { name: 'a', args: { n: NaN } }],
	['a number that would be rounded', { name: 'a', arguments: '{"id":12345678901234567891}' }],
])('refuses %s as malformed', (_what, item) => {
	expect(read(item)).toEqual(['proposal.malformed']);
});

test('never completes a cut-off proposal', () => {
	for (let length = 1; length < text.length; length++) {
		expect(read({ output: text.slice(0, length) })).toEqual([
			expect.stringMatching(/reply|malformed/),
		]);
	}
});

test.each([
	['prose', { output: 'Use {braces} and [brackets] freely.' }],
	['JSON that is no call', { output: 'Your profile: {"name": "A", "city": "B"}' }],
	["a chat trigger's item", { action: 'sendMessage', chatInput: 'Hi' }],
	['a record with a name and an input', { name: 'A', input: 'Hi' }],
	['a record with args and no name', { name: null, args: { q: 'a' }, url: '/get?q=a' }],
	['calls in the transcript', { output: 'Done.', messages: [{ tool_calls: [openAi] }] }],
])('reads %s as a reply', (_what, item) => {
	expect(read(item)).toEqual(['reply']);
});

test.each([
	[{ output: '<think>Hm.</think>Done.' }, 'Done.'],
	[{ choices: [{ message: { role: 'assistant', content: 'Done.' } }] }, 'Done.'],
	[{ role: 'assistant', content: [{ type: 'text', text: 'Done.' }] }, 'Done.'],
	[{ answer: 'Done.', messages: [] }, { answer: 'Done.' }],
])('finds what the model said in %j', (item, output) => {
	expect(readProposals(item)).toEqual([{ kind: 'reply', output }]);
});

describe('limits', () => {
	const nested = (depth) => JSON.parse(`${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`);

	test('64 levels pass and 65 do not, as an object and as text', () => {
		for (const write of [(value) => value, JSON.stringify]) {
			expect(read({ output: write({ name: 'a', args: nested(63) }) })).toMatchObject([
				{ name: 'a' },
			]);
			expect(read({ output: write({ name: 'a', args: nested(64) }) })).toEqual([
				'proposal.too-deep',
			]);
		}
	});

	test('size is counted in bytes, over all calls of the item', () => {
		const sized = (body) => ({ name: 'a', args: { body } });
		const options = { maxBytes: 1000 };

		expect(read(sized('a'.repeat(900)), options)).toMatchObject([{ name: 'a' }]);
		expect(read(sized('語'.repeat(400)), options)).toEqual(['proposal.too-large']);
		expect(read({ output: Array(3).fill(sized('a'.repeat(400))) }, options)).toEqual([
			'proposal.too-large',
		]);
		expect(read({ output: 'a'.repeat(1001) }, options)).toEqual(['proposal.too-large']);
	});

	test('a cycle is too deep', () => {
		const args = { self: {} };
		args.self = args;

		expect(readCall({ name: 'a', args })).toMatchObject({ finding: { code: 'proposal.too-deep' } });
	});
});

test('any arguments come out as they went in, as a copy', () => {
	const key = fc.oneof(
		fc.string(),
		fc.constantFrom('__proto__', 'constructor', 'toJSON', 'action'),
	);
	fc.assert(
		fc.property(
			fc.dictionary(key, fc.jsonValue({ maxDepth: 3 })),
			fc.boolean(),
			(value, asText) => {
				const json = JSON.stringify({ name: 'a', args: value });
				const output = asText ? `Sure. ${json}` : JSON.parse(json);

				const [found] = read({ output });

				expect(JSON.stringify(found)).toBe(json);
				expect(found.args).not.toBe(output.args);
			},
		),
		{ seed: 7, numRuns: 300 },
	);
});

test.each([
	{ role: 'user', content: text },
	{ role: 'user', parts: [{ text }] },
	{ message: { role: 'tool', content: text } },
	{ content: [{ type: 'tool_result', content: text }] },
	{ output: [{ type: 'function_call_output', output: text }] },
])('takes no call from what the model did not say: %j', (item) => {
	expect(read(item)).toEqual(['reply']);
});

test('reads the call of an item that merely has a role', () => {
	expect(read({ role: 'user', output: text })).toEqual([call]);
});

test('counts every digit of a number towards the size limit', () => {
	const item = { name: 'a', args: { list: Array(100).fill(1 / 3) } };

	expect(read(item, { maxBytes: 1000 })).toEqual(['proposal.too-large']);
	expect(read(item, { maxBytes: 2000 })).toEqual([item]);
});
