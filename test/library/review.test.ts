import { protectAll } from '../../src/library';
import { openStore } from '../../src/store/open';
import { scratchFolder } from '../cli/run-cli';

const folder = scratchFolder();
const number = { kind: 'number', argument: 'amount' };
const guards = [
	{ ...number, max: 1000 },
	{ ...number, max: 100, onFail: 'review' },
];

/** `refund` answers with the arguments that ran, or else with the reasons why none did. */
async function shop(answers, rules = {}, options = {}) {
	const records = [];
	const onReview = jest.fn(typeof answers === 'function' ? answers : () => answers.shift());
	const tools = await protectAll(
		{ refund: (args) => args, get_order: ({ order_id }) => ({ order_id, total: 900 }) },
		{
			policy: { version: 1, tools: [{ name: 'get_order' }, { name: 'refund', guards, ...rules }] },
			onReview,
			onRecord: (record) => records.push(record),
			...options,
		},
	);
	const codesOf = ({ decision }) => decision.reasons.map(({ code }) => code).join();
	return { tools, onReview, records, refund: (args) => tools.refund(args).catch(codesOf) };
}

test('only a call that needs review is put to the reviewer, and runs once approved', async () => {
	const { refund, onReview, records } = await shop([{ decision: 'approve', approver: 'Ann' }]);

	expect([await refund({ amount: 5 }), await refund({ amount: 5000 })]).toEqual([
		{ amount: 5 },
		expect.stringContaining('number'),
	]);
	expect(await refund({ amount: 500 })).toEqual({ amount: 500 });

	expect(onReview.mock.calls).toMatchObject([
		[{ call: { args: { amount: 500 } }, reasons: [{ code: 'number.too-high' }] }],
	]);
	expect(records.slice(-3)).toMatchObject([
		{ kind: 'decision', verdict: 'review' },
		{ kind: 'approval', verdict: 'allow', approver: { name: 'Ann', authenticated: false } },
		{ kind: 'outcome', callId: records.at(-3).callId },
	]);
});

test('the agent is told the comment on a rejection', async () => {
	const { tools } = await shop([{ decision: 'reject', comment: 'Offer a voucher.' }]);

	await expect(tools.refund({ amount: 500 })).rejects.toThrow('Offer a voucher.');
});

test('an edit must meet the guards, the evidence rules and the predicates', async () => {
	const edits = [{ amount: 300 }, { amount: 5000 }, { order_id: 'B2002' }, { amount: 13 }];
	const answers = edits.map((edit) => ({
		decision: 'edit',
		args: { order_id: 'A1001', amount: 200, ...edit },
	}));
	const predicates = { lucky: ({ args }) => args.amount !== 13 };
	const { tools, refund } = await shop(
		answers,
		{ evidence: { grounded: ['order_id'] } },
		{ predicates },
	);
	await tools.get_order({ order_id: 'A1001' });

	const results = [];
	while (answers.length > 0) results.push(await refund({ order_id: 'A1001', amount: 500 }));

	expect(results).toEqual([
		{ order_id: 'A1001', amount: 300 },
		'number.too-high',
		'evidence.ungrounded',
		'predicate.refused',
	]);
});

test.each([
	['nothing', () => undefined],
	['true', () => true],
	['an error', () => Promise.reject(new Error('Nobody is there'))],
	['a decision that the tool rules out', () => ({ decision: 'edit', args: { amount: 1 } })],
	['an approval with other arguments', () => ({ decision: 'approve', args: { amount: 1 } })],
])('a reviewer that answers with %s releases nothing', async (_, reviewer) => {
	const { refund } = await shop(reviewer, { allowedDecisions: ['approve', 'reject'] });

	expect(await refund({ amount: 500 })).toBe('approval.failed');
});

test('a reviewer cannot change the call by changing what it was shown', async () => {
	const { refund } = await shop(({ call }) => ((call.args.amount = 5000), { decision: 'approve' }));

	expect(await refund({ amount: 500 })).toEqual({ amount: 500 });
});

test.each([
	[['Ann', 'Bo'], true, { amount: 500 }],
	[['Ann', 'ann'], true, 'approval.failed'],
	[['Ann', 'Bo'], false, 'approval.failed'],
])('of two approvers, %j (authenticated: %s) give %j', async (names, authenticated, expected) => {
	const answers = names.map((approver) => ({ decision: 'approve', approver, authenticated }));

	expect(await (await shop(answers, { approvers: 2 })).refund({ amount: 500 })).toEqual(expected);
});

test('approved calls count against limits, and leave a trail with nothing pending', async () => {
	const store = { folder: `${folder.path}/store` };
	const rules = { limits: [{ sum: 'amount', max: 800 }] };
	const { refund } = await shop(() => ({ decision: 'approve' }), rules, { store });

	const results = await Promise.all([refund({ amount: 500 }), refund({ amount: 500 })]);

	expect(results).toEqual(expect.arrayContaining([{ amount: 500 }, 'limit.sum']));
	const opened = await openStore(store);
	expect(await opened.search({ kind: 'approval' }, 10)).toHaveLength(2);
	expect((await opened.unfinished('', 10)).size).toBe(0);
});
