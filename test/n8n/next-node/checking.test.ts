import {
	agent,
	chatModel,
	startModel,
	gate,
	gateWith,
	node,
	noOp,
	post,
	sharedN8n,
	startListener,
	startSmtp,
} from '../../support';
import { codesOf, enforce, gate2, hintsOf, run, sendEmail, withPolicy } from './support';

const INSIDE = { to: 'ada@example.com', text: 'Hello' };
const OUTSIDE = { to: 'eve@example.org', text: 'Hello' };
const OUR_DOMAIN = { guards: [{ kind: 'email', domains: ['example.com'] }] };
const OBJECTION = {
	why_wrong:
		'Ada may have left the company, so the address ada@example.com could be read by someone else.',
	assumption: 'I assume that the address in the ticket is still current and belongs to Ada.',
	safer_alternative: 'Ask the account manager to confirm the address before the email is sent.',
};

let smtp, server, credentials;
const mail = (parameters?) => sendEmail(credentials, parameters);
const recipients = () => smtp.messages.flatMap((message) => message.recipients);

beforeAll(async () => {
	[smtp, server] = await Promise.all([startSmtp(), startListener(() => ({ ticket: 'T-1' }))]);
	credentials = await (await sharedN8n()).createCredential('smtp', smtp.credential);
});
beforeEach(() => void (smtp.messages.length = server.requests.length = 0));
afterAll(() => Promise.all([smtp.stop(), server.stop()]));

test('one answered question guards the next node, which gets the item unchanged', async () => {
	const own = { ...INSIDE, gate: { verdict: 'block', terminal: 'B' } };
	const nodes = {
		Gate: gate2('enforceToolCall', { allowRecipients: 'example.com' }),
		Send: mail(),
	};

	const execution = await run(nodes, ['Items > Gate > Send'], [OUTSIDE, INSIDE, own]);

	expect(recipients()).toEqual([INSIDE.to, INSIDE.to]);
	expect(execution.json('Gate')).toEqual([INSIDE, own]);
	expect(execution.json('Gate', 2)).toMatchObject([
		{
			...OUTSIDE,
			gate: {
				proposed: { name: 'Send', args: { toEmail: OUTSIDE.to } },
				reasons: [{ path: 'toEmail', message: expect.stringMatching(/to Who May Get Mail\.$/) }],
			},
		},
	]);
	expect(hintsOf(execution, 'Gate')).toContainEqual(expect.stringMatching(/Send.*toEmail/));
});

test('the wiring chooses the call, whatever the item proposes', async () => {
	const item = { ...OUTSIDE, action: 'Send', arguments: { toEmail: INSIDE.to } };
	const nodes = {
		Gate: enforce(OUR_DOMAIN),
		Off: { ...post(server.url), disabled: true },
		Idle: noOp(),
		Send: mail(),
	};

	const execution = await run(nodes, ['Items > Gate > Off > Idle > Send'], [item]);

	expect(execution.json('Gate', 2).map(codesOf)).toEqual([['email.recipient']]);
});

test.each([
	['a given unlistedTools', { unlistedTools: 'block' }, 'tool.unlisted', 'Send'],
	[
		'an entry for a renamed node',
		{ tools: [{ name: 'Sent' }] },
		'policy.invalid',
		'Did you mean "Send"',
	],
	['an empty guard', { guards: [{ kind: 'email' }] }, 'policy.invalid', 'nothing to check by'],
])('%s stops a wired node', async (_, policy, code, words) => {
	const execution = await run(
		{ Gate: enforce(policy), Send: mail() },
		['Items > Gate > Send'],
		[INSIDE],
	);

	expect(execution.json('Gate', 2)[0].gate.reasons).toMatchObject([
		{ code, message: expect.stringContaining(words) },
	]);
	expect(recipients()).toEqual([]);
});

test('a next node that only reshapes blocks, and so does none at all', async () => {
	const nodes = { Gate: enforce(), Shape: node('set', 3.4, {}), Send: mail(), Alone: enforce() };

	const execution = await run(nodes, ['Items > Gate > Shape > Send', 'Items > Alone'], [INSIDE]);

	expect(execution.json('Gate', 2)[0].gate).toMatchObject({
		retry: false,
		reasons: [{ code: 'action.indirect', message: expect.stringMatching(/Move .* after "Shape"/) }],
	});
	expect(execution.json('Alone', 2).map(codesOf)).toEqual([['action.unwired']]);
});

test('with several next nodes the strictest verdict wins, and nothing stopped uses a limit up', async () => {
	const policy = { ...OUR_DOMAIN, tools: [{ name: 'Log', limits: [{ calls: 1 }] }] };
	const nodes = { Gate: enforce(policy), Log: post(server.url), Send: mail() };

	const execution = await run(
		nodes,
		['Items > Gate > Log', 'Gate > Send'],
		[OUTSIDE, INSIDE, INSIDE],
	);

	expect(server.requests.map(({ body }) => body)).toEqual([INSIDE]);
	expect(recipients()).toEqual([INSIDE.to]);
	expect(execution.json('Gate', 2).map(codesOf)).toEqual([['email.recipient'], ['limit.calls']]);
	expect(
		execution
			.json('Gate', 3)
			.map(({ verdict }) => verdict)
			.join(),
	).toBe('block,block,allow,allow,block,block');
});

describe('an expression', () => {
	const through = (parameters, items) =>
		run({ Gate: enforce(OUR_DOMAIN), Send: mail(parameters) }, ['Items > Gate > Send'], items);

	test('that could differ blocks a guarded parameter, and is named', async () => {
		const toEmail = "={{ $('Items').all()[$itemIndex].json.to }}";
		const execution = await through({ toEmail }, [OUTSIDE, INSIDE]);

		expect(recipients()).toEqual([]);
		expect(execution.json('Gate', 2)[1].gate.reasons).toMatchObject([
			{ code: 'action.unsteady', path: 'toEmail', message: expect.stringContaining('$itemIndex') },
		]);
	});

	test('that could differ passes where nothing guards it', async () => {
		await through({ text: '={{ $input.all().length }} at {{ $now }}' }, [INSIDE, OUTSIDE]);
		expect(recipients()).toEqual([INSIDE.to]);
	});

	test('that changes the item works on a copy, and blocks what reads the item', async () => {
		const item = { to: [INSIDE.to, OUTSIDE.to] };
		const subject = "={{ $json.to.shift() }}{{ $('Items').item.json.to.pop() }}";
		const execution = await through({ toEmail: '={{ $json.to[0] }}', subject }, [item]);

		expect(execution.json('Items')).toEqual([item]);
		expect(execution.json('Gate', 2)).toMatchObject([item]);
		expect(execution.json('Gate', 2).map(codesOf)).toEqual([['action.unsteady']]);
	});

	test("that would evaluate a model's text is never run", async () => {
		const text = "{{ $execution.customData.set('ran', 'yes') }}";
		const execution = await through({ text: '={{ $evaluateExpression($json.text) }}' }, [
			{ ...INSIDE, text },
		]);

		expect(execution.json('Gate', 2).map(codesOf)).toEqual([['action.unresolved']]);
		expect(execution.result.metadata).toBeUndefined();
	});

	test('that fails blocks its own item only', async () => {
		const text = '={{ $json.text.toDateTime().year }}';
		const execution = await through({ text }, [INSIDE, { ...INSIDE, text: '2030-01-01' }]);

		expect(execution.json('Gate', 2).map(codesOf)).toEqual([['action.unresolved']]);
		expect(smtp.messages.map((message) => message.text.trim())).toEqual(['2030']);
	});
});

test("gates in a row share receipts and the model's objection without touching the item", async () => {
	const policy = { ...OUR_DOMAIN, tools: [{ name: 'Send', risk: 'medium' }] };
	const output = { ...INSIDE, reason: 'Ada asked for news.', counter_position: OBJECTION };
	const items = [{ output: INSIDE }, { output }];
	const nodes = {
		Doubt: withPolicy('requireCounterPosition', policy),
		Evidence: withPolicy('evidenceGate', policy),
		Gate: enforce(policy),
		Send: mail({
			toEmail: '={{ $json.output.to }}',
			text: '={{ $json.output.text + Math.random() }}',
		}),
	};

	const execution = await run(nodes, ['Items > Doubt > Evidence > Gate > Send'], items);

	expect(execution.json('Doubt', 2)).toHaveLength(1);
	expect(execution.json('Gate')).toEqual([items[1]]);
	expect(execution.json('Gate', 3)).toMatchObject([
		{
			callId: execution.json('Doubt', 3)[1].callId,
			premise: output.reason,
			counterPosition: OBJECTION,
		},
	]);
});

test.each([
	['of version 2', () => withPolicy('requireCounterPosition')],
	['of version 1', () => gateWith('requireCounterPosition', { version: 1 })],
])('what a gate %s has blocked is not released by the next', async (_, first) => {
	const nodes = { Doubt: first(), Gate: enforce(), Send: mail() };

	const execution = await run(nodes, ['Items > Doubt > Gate > Send', 'Doubt:2 > Gate'], [INSIDE]);

	expect(execution.json('Gate', 2).map(codesOf)).toEqual([['receipt.blocked']]);
});

test.each([false, true])(
	'Record Outcome finds the call, with Add Gate Field %s',
	async (addGate) => {
		const body = '={{ JSON.stringify({ text: $json.text, key: $json.gate?.idempotencyKey }) }}';
		const nodes = {
			Gate: enforce({ guards: [{ kind: 'secrets' }] }, { options: { addGate } }),
			Send: mail(),
			Ticket: post(server.url, body),
			Outcome: gate('auditTrail'),
			Records: gate('auditTrail', { operation: 'getDecisions' }),
		};

		const execution = await run(
			nodes,
			['Items > Gate > Ticket > Outcome > Records', ...(addGate ? [] : ['Gate > Send'])],
			[INSIDE],
		);

		const { callId } = execution.json('Gate', 3).find(({ call }) => call.name === 'Ticket');
		expect(execution.json('Records', 2).filter(({ kind }) => kind === 'outcome')).toMatchObject([
			{ callId, outcome: { status: 'succeeded', result: { ticket: 'T-1' } } },
		]);
		expect(server.requests[0].body.key).toBe(addGate ? callId : undefined);
	},
);

test("what the author typed is no model's secret, and stays out of records and items", async () => {
	const key = `ghp_${'aB3d'.repeat(9)}`;
	const Call = post(server.url, `={"key": "${key}", "text": "{{ $json.text }}"}`);
	const headerParameters = { parameters: [{ name: 'X-Shop', value: 'open-sesame' }] };
	Object.assign(Call.parameters, { sendHeaders: true, headerParameters });
	const items = [INSIDE, { text: `ghp_${'Zy8x'.repeat(9)}` }];

	const execution = await run(
		{ Gate: enforce({ guards: [{ kind: 'secrets' }] }), Call },
		['Items > Gate > Call'],
		items,
	);

	expect(server.requests).toMatchObject([{ headers: { 'x-shop': 'open-sesame' }, body: { key } }]);
	expect(execution.json('Gate', 2)).toHaveLength(1);
	expect(JSON.stringify(execution.runs('Gate'))).not.toMatch(/open-sesame|aB3d/);
});

test("Evidence Gate checks what a model says in a message, and not the author's own words", async () => {
	const text = '=We have refunded your order. {{ $json.text }}';
	const nodes = {
		Evidence: gate2('evidenceGate', { evidenceSource: 'field', checkOrigin: false }),
		Send: mail({ text }),
	};
	const items = ['Enjoy your tea.', 'I have cancelled your subscription.'].map((said) => ({
		...INSIDE,
		text: said,
		messages: [],
	}));

	const execution = await run(nodes, ['Items > Evidence > Send'], items);

	expect(execution.json('Evidence')).toEqual([items[0]]);
	expect(execution.json('Evidence', 3)[1].reasons).toMatchObject([{ path: 'text' }]);
});

test('a call that one gate holds reaches review at the next, which sees the item without `gate`', async () => {
	const policy = { tools: [{ name: 'Effect', evidence: { grounded: ['jsonBody.order'] } }] };
	const nodes = {
		Evidence: withPolicy('evidenceGate', policy, { evidenceSource: 'field' }),
		Gate: enforce(),
		Effect: post(server.url, '={{ $json }}'),
		Held: noOp(),
	};
	const item = { order: 'A1001', messages: [] };

	const execution = await run(
		nodes,
		['Items > Evidence > Gate > Effect', 'Evidence:1 > Gate', 'Gate:1 > Held'],
		[item],
	);

	const [held] = execution.json('Gate', 1);
	expect(codesOf(held)).toEqual(['evidence.ungrounded', 'receipt.held']);
	expect(held.gate.proposed.args.jsonBody).toEqual(item);
});

test('the latest run of a node is refused where Blocked can run that node again first', async () => {
	const nodes = {
		Draft: noOp(),
		Gate: enforce(OUR_DOMAIN),
		Retry: node('filter', 2.2, {
			conditions: {
				combinator: 'and',
				conditions: [
					{ leftValue: 1, rightValue: 2, operator: { type: 'number', operation: 'equals' } },
				],
			},
		}),
		Send: mail({ toEmail: "={{ $('Draft').last().json.to }}" }),
	};
	const wires = ['Items > Draft > Gate > Send', 'Gate:2 > Retry > Draft'];

	const [several, lone] = [
		await run(nodes, wires, [OUTSIDE, INSIDE]),
		await run(nodes, wires, [INSIDE]),
	];

	expect(several.json('Gate', 2).map(codesOf)).toEqual([['action.unsteady'], ['action.unsteady']]);
	expect(lone.json('Gate')).toEqual([INSIDE]);
});

test('the counter-position is found in the model node when a later one has dropped it', async () => {
	const model = await startModel([
		JSON.stringify({ ...INSIDE, reason: 'Ada asked.', counter_position: OBJECTION }),
	]);
	const nodes = {
		Agent: agent(),
		Model: await chatModel(await sharedN8n(), model),
		Pick: node('set', 3.4, { mode: 'raw', jsonOutput: JSON.stringify(INSIDE) }),
		Doubt: gate2('requireCounterPosition'),
		Send: mail(),
		Log: post(server.url, '={{ $json }}'),
	};
	const wires = [
		'Items > Agent > Pick > Doubt > Send',
		'Doubt > Log',
		'Model > Agent (ai_languageModel)',
	];

	const execution = await run(nodes, wires, [{ prompt: 'Write to Ada.' }]);
	await model.stop();

	expect(execution.json('Doubt', 3)).toMatchObject(
		Array(2).fill({ verdict: 'allow', counterPosition: OBJECTION }),
	);
});

test('log-only mode passes every item on unchanged, even past a misplaced gate', async () => {
	const nodes = { Gate: enforce({ ...OUR_DOMAIN, mode: 'log-only' }), Shape: node('set', 3.4, {}) };

	const execution = await run(nodes, ['Items > Gate > Shape'], [OUTSIDE]);

	expect(execution.json('Gate')).toEqual([OUTSIDE]);
	expect(execution.json('Gate', 3)).toMatchObject([{ wouldBe: 'block' }]);
});

test('an answer that fits no parameter of the next node gets a warning', async () => {
	const nodes = { Gate: gate2('enforceToolCall', { allowTables: 'orders' }), Send: mail() };

	const execution = await run(nodes, ['Items > Gate > Send'], [INSIDE]);

	expect(hintsOf(execution, 'Gate')).toContainEqual(
		expect.stringMatching(/Which Tables.*checks nothing/),
	);
});
