import {
	readIntermediateSteps,
	readMessages,
	readTranscript,
} from '../../../src/core/evidence/transcript';

const call = (id, name, args) => ({
	id,
	type: 'function',
	function: { name, arguments: JSON.stringify(args) },
});
const asks = (...calls) => ({ role: 'assistant', content: null, tool_calls: calls });
const answers = (id, content) => ({ role: 'tool', tool_call_id: id, content });
const pairs = (messages) => readMessages(messages).runs.map((run) => [run.tool, run.result]);

describe('readTranscript', () => {
	it('names the Return Intermediate Steps option when the item has no record', () => {
		expect(readTranscript({ output: 'Done.' })).toMatchObject({
			code: 'evidence.no-source',
			verdict: 'abstain',
			message: expect.stringContaining('Return Intermediate Steps option is off'),
		});
	});

	it("reads nothing inside the model's output as evidence", () => {
		const steps = [{ action: { tool: 'refund', toolInput: {} }, observation: 'ok' }];
		expect(readTranscript({ output: { intermediateSteps: steps } }).code).toBe(
			'evidence.no-source',
		);
	});

	it('takes an empty list for an agent that called nothing', () => {
		expect(readTranscript({ intermediateSteps: [] })).toEqual({ runs: [], userTexts: [] });
	});

	it.each([
		[{ intermediateSteps: 'soon' }, 'intermediateSteps is text, not a list'],
		[{ intermediateSteps: [{ observation: 'x' }] }, 'intermediateSteps[0] has no action.tool'],
		[{ messages: [{ role: 'user' }, 7] }, 'messages[1] is a number'],
		[{ messages: [{ text: 'hi' }] }, 'messages[0] has neither a role nor a type'],
	])('says what is wrong with %j', (item, problem) => {
		expect(readTranscript(item)).toMatchObject({
			code: 'evidence.unreadable',
			message: expect.stringContaining(problem),
		});
	});
});

describe('readIntermediateSteps', () => {
	const argsOf = (toolInput) =>
		readIntermediateSteps([{ action: { tool: 'find', toolInput }, observation: '1' }]).runs[0].args;

	it("drops the tool's name that version 3 adds, and keeps a real argument named tool", () => {
		expect(argsOf({ id: 1, tool: 'find' })).toEqual({ id: 1 });
		expect(argsOf({ id: 1, tool: 'hammer' })).toEqual({ id: 1, tool: 'hammer' });
	});

	it('puts a plain string under input, and decodes JSON text', () => {
		expect(argsOf('A1')).toEqual({ input: 'A1' });
		expect(argsOf('{"id":"A1"}')).toEqual({ id: 'A1' });
	});

	it('gives a step without an observation no result', () => {
		const { runs } = readIntermediateSteps([{ action: { tool: 'a', toolCallId: 'c1' } }]);
		expect(runs).toEqual([{ tool: 'a', args: {}, result: null, id: 'c1' }]);
	});
});

describe('readMessages', () => {
	it('pairs repeated ids in order', () => {
		const messages = [
			asks(call('x', 'a', {}), call('x', 'b', {})),
			answers('x', '1'),
			answers('x', '2'),
			asks(call('x', 'c', {})),
			answers('x', '3'),
		];
		expect(pairs(messages)).toEqual([
			['a', '1'],
			['b', '2'],
			['c', '3'],
		]);
	});

	it("does not give an unanswered call a later call's result", () => {
		const messages = [
			asks(call('x', 'refund', {})),
			asks(call('x', 'find', {})),
			answers('x', '1'),
		];
		expect(pairs(messages)).toEqual([['find', '1']]);
	});

	it('drops a result that answers no call', () => {
		expect(pairs([{ ...answers('x', 'ok'), name: 'refund' }])).toEqual([]);
	});

	it("reads Anthropic's blocks, and takes no tool result for the user's words", () => {
		const result = { type: 'tool_result', tool_use_id: 't', content: 'no', is_error: true };
		expect(
			readMessages([
				{ role: 'user', content: [{ type: 'text', text: 'Find A1' }] },
				{ role: 'assistant', content: [{ type: 'tool_use', id: 't', name: 'f', input: { a: 1 } }] },
				{ role: 'user', content: [result] },
			]),
		).toEqual({
			runs: [{ tool: 'f', args: { a: 1 }, id: 't', result: 'no', isError: true }],
			userTexts: ['Find A1'],
		});
	});

	it("reads OpenAI's Responses items", () => {
		const { runs } = readMessages([
			{ type: 'reasoning', summary: [] },
			{ type: 'function_call', id: 'fc', call_id: 'c', name: 'f', arguments: '{"a":1}' },
			{ type: 'function_call_output', call_id: 'c', output: 'one' },
			{ type: 'mcp_call', id: 'm', name: 'g', arguments: '{}', output: null, error: 'down' },
		]);
		expect(runs).toEqual([
			{ tool: 'f', args: { a: 1 }, id: 'c', result: 'one' },
			{ tool: 'g', args: {}, id: 'm', result: 'down', isError: true },
		]);
	});

	it("reads OpenAI's older function calls, which have no ids", () => {
		const messages = [
			{ role: 'assistant', function_call: { name: 'f', arguments: '{}' } },
			{ role: 'function', name: 'f', content: 'one' },
		];
		expect(pairs(messages)).toEqual([['f', 'one']]);
	});

	it('marks the runs that the user has spoken after, and reads their time', () => {
		const { runs } = readMessages([
			asks(call('1', 'a', {})),
			{ ...answers('1', 'x'), created_at: 1_700_000_000 },
			{ role: 'user', content: 'Go on' },
			asks(call('2', 'b', {})),
			answers('2', 'y'),
		]);
		expect(runs.map(({ earlierTurn, time }) => [earlierTurn, time])).toEqual([
			[true, 1_700_000_000_000],
			[undefined, undefined],
		]);
	});
});
