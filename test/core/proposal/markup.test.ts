import { checkItem } from '../../../src/engine/check';
import { loadPolicy } from '../../../src/engine/load-policy';
import { readingsOf } from './support';

const call = { name: 'refund', args: { to: 'Dana', amount: 5 } };
const json = JSON.stringify(call.args);
const read = (output) => readingsOf({ output });

const FORMS = Object.entries({
	Hermes: `<tool_call>\n{"name": "refund", "arguments": ${json}}\n</tool_call>`,
	Qwen: '<tool_call>\n<function=refund>\n<parameter=to>\nDana\n</parameter>\n<parameter=amount>\n5\n</parameter>\n</function>\n</tool_call>',
	GLM: '<tool_call>refund\n<arg_key>to</arg_key>\n<arg_value>Dana</arg_value><arg_key>amount</arg_key><arg_value>5</arg_value>\n</tool_call>',
	MiniMax:
		'<minimax:tool_call><invoke name="refund"><parameter name="to">Dana</parameter><parameter name="amount">5</parameter></invoke></minimax:tool_call>',
	"Llama's function tag": `<function=refund>${json}</function>`,
	"Llama's JSON": `<|python_tag|>{"name": "refund", "parameters": ${json}}<|eom_id|>`,
	"Llama's Python": "[refund(to='Dana', amount=5)]",
	Gemini: '```tool_code\nprint(default_api.refund(to="Dana", amount=5))\n```',
	"Mistral's list": `[TOOL_CALLS] [{"name": "refund", "arguments": ${json}}]`,
	Mistral: `[TOOL_CALLS]refund[ARGS]${json}`,
	'DeepSeek 3': `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>refund\n\`\`\`json\n${json}\n\`\`\`<｜tool▁call▁end｜><｜tool▁calls▁end｜>`,
	'DeepSeek 3.1': `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>refund<｜tool▁sep｜>${json}<｜tool▁call▁end｜>`,
	'DeepSeek 3.2':
		'<｜DSML｜function_calls><｜DSML｜invoke name="refund"><｜DSML｜parameter name="to" string="true">Dana</｜DSML｜parameter><｜DSML｜parameter name="amount" string="false">5</｜DSML｜parameter></｜DSML｜invoke>',
	Kimi: `<|tool_calls_section_begin|><|tool_call_begin|>functions.refund:0<|tool_call_argument_begin|>${json}<|tool_call_end|>`,
	Harmony: `<|channel|>commentary to=functions.refund <|constrain|>json<|message|>${json}<|call|>`,
	Cohere: `<|START_ACTION|>[{"tool_call_id": "0", "tool_name": "refund", "parameters": ${json}}]<|END_ACTION|>`,
	ReAct: `Thought: It is due.\r\nAction: refund\r\nAction Input: ${json}`,
	"n8n's agent": `Calling refund with input: ${json}`,
});

describe.each(FORMS)('the markup of %s', (_model, text) => {
	it('is read as a call, also after a thought', () => {
		expect(read(text)).toEqual([call]);
		expect(read(`<think>${text.replace('5', '6')}</think>\n${text}`)).toEqual([call]);
	});

	it('is neither a reply nor another call once its arguments are cut off', () => {
		for (let length = text.indexOf('Dana'); length < text.length; length++) {
			expect([['proposal.malformed'], [call]]).toContainEqual(read(text.slice(0, length)));
		}
	});
});

test('reads tags in a row as several calls, and a repeated one once', () => {
	const [one, other] = ['refund', 'notify'].map(
		(name) => `<tool_call>{"name":"${name}","arguments":${json}}</tool_call>`,
	);
	expect(read(`On it.\n${one}\n${other}\n${one}`)).toEqual([call, { ...call, name: 'notify' }]);
});

test('keeps as text a value that spells no JSON, or a number that would be changed', () => {
	const values = {
		zip: '007',
		id: '12345678901234567891',
		body: 'a\n<think>"b"',
		list: '[1, true]',
	};
	const tags = Object.entries(values).map(
		([key, value]) => `<parameter=${key}>${value}</parameter>`,
	);
	expect(read(`<function=a>${tags.join('')}</function>`)).toEqual([
		{ name: 'a', args: { ...values, list: [1, true] } },
	]);
});

test('reads 1,000 tags, and refuses more', () => {
	const tags = (count) =>
		Array.from({ length: count }, (_, n) => `<function=a>{"n":${n}}`).join('');
	expect(read(tags(1000))).toHaveLength(1000);
	expect(read(tags(1001))).toEqual(['proposal.malformed']);
});

test("reads Python's literals", () => {
	expect(
		read(String.raw`[a(text='it\'s "so")', on=True, more={'k': [None, -1.5]},), b()]`),
	).toEqual([
		{ name: 'a', args: { text: `it's "so")`, on: true, more: { k: [null, -1.5] } } },
		{ name: 'b', args: {} },
	]);
});

test.each([
	'<function=a><parameter=n>1</parameter><parameter=n>2</parameter></function>',
	'[a(n=1, n=2)]',
	`<function=a>{}</function> {"action":"b","arguments":{}}`,
])('refuses %j as ambiguous', (text) => {
	expect(read(text)).toEqual(['proposal.ambiguous']);
});

test.each([
	'<tool_call>refund five dollars</tool_call>',
	'<tool_call>{"amount": 5}</tool_call>',
	'<tool_use><name>refund</name></tool_use>',
	'<start_function_call>call:refund{amount:5}<end_function_call>',
	'<function=a><parameter=to>Dana<parameter=n>1</parameter></function>',
	'<|python_tag|>import os',
	'[a(n=2*3)]',
	'[a(n=1 2)]',
	'[a(n=1), b(2)]',
	'```tool_code\na(n=1)\nb(n=other())\n```',
])('never passes %j as a reply', (text) => {
	expect(read(text)).toEqual(['proposal.malformed']);
});

test.each([
	'Hermes wraps each call in `<tool_call>`.',
	'[getUser()](https://example.com/docs) returns the user.',
	'Write rows = [Row(id=1)] and api = default_api.DefaultApi(client).',
	'Action: none is needed.',
])('reads %j as a reply', (text) => {
	expect(read(text)).toEqual([{ reply: text }]);
});

test('markup passes the evidence check only as a call to a tool that the policy names', async () => {
	const item = { output: `<function=refund>${json}</function>`, intermediateSteps: [] };
	const decide = async (tools) =>
		await checkItem('evidence', item, await loadPolicy({ version: 1, tools }));
	expect(await decide([])).toMatchObject([
		{ verdict: 'abstain', reasons: [{ code: 'proposal.leaked' }] },
	]);
	expect(await decide([{ name: 'refund' }])).toMatchObject([{ verdict: 'allow' }]);
});
