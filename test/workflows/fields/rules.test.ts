import { loadFields } from '../../../src/workflows/fields';
import { decideAll, decideOne } from '../../core/rules/support';

const rows = (...condition) => ({ condition });
const withRule = (rule) =>
	loadFields({ unlistedTools: 'allow', callRules: { rule: [{ name: 'the rule', ...rule }] } });
const ORDER = { source: 'lookup', tool: 'get_order', same: 'order_id=id' };
const around = {
	now: '2030-06-14T14:30:00Z',
	timeZone: 'Europe/Berlin',
	trusted: { 'the role': 'clerk' },
	runs: [
		{ tool: 'get_order', args: { id: 'A' }, result: [{ total: '200.00', at: '2030-06-01' }] },
		{ tool: 'get_order', args: { id: 'B' }, result: { total: 5, at: 1_900_000_000 } },
	],
};
const n = (comparison, otherValue) => ({ argument: 'n', comparison, otherValue });

test.each([
	[{ argument: 'n', otherValue: '5' }, { n: '5' }, { n: '10' }],
	[n('atLeast', '0.5'), { n: 0.5 }, { n: 0.49 }],
	[n('lessThan', '-1'), { n: -2 }, { n: -1 }],
	[n('moreThan', '2030-01-01'), { n: '2030-01-02' }, { n: '2030-01-01' }],
	[n('equals', 'say "hi") || true'), { n: 'say "hi") || true' }, { n: 'x' }],
	[n('equals', '007'), { n: '007' }, { n: 7 }],
	[n('notEquals', 'true'), { n: false }, { n: true }],
	[n('oneOf', 'red, 2'), { n: '2' }, { n: 'blue' }],
	[n('noneOf', 'red, 2'), { n: 'blue' }, { n: 2 }],
	[n('contains', '1'), { n: 213 }, { n: 'two' }],
	[n('endsWith', '.pdf'), { n: 'a.pdf' }, { n: 'a.pdf.exe' }],
	[n('matches', '^A\\d+$'), { n: 'A12' }, { n: 'A12b' }],
	[
		{ argument: 'in.a-b[*].n', otherValue: '5' },
		{ in: { 'a-b': [{ n: 1 }] } },
		{ in: { 'a-b': [{ n: 1 }, { n: 6 }] } },
	],
	[
		{ ...ORDER, field: 'at', comparison: 'daysOld', otherValue: '30' },
		{ order_id: 'A' },
		{ order_id: 'B' },
	],
	[
		{
			argument: 'n',
			otherSource: 'lookup',
			otherTool: 'get_order',
			otherSame: 'id',
			otherField: 'total',
		},
		{ n: 200, id: 'A' },
		{ n: 200, id: 'B' },
	],
	[
		{ argument: 'n', comparison: 'equals', otherSource: 'trusted', otherTrusted: 'the role' },
		{ n: 'clerk' },
		{ n: 'boss' },
	],
	[
		{ argument: 'n', comparison: 'moreThan', otherSource: 'now' },
		{ n: '2030-06-15' },
		{ n: '2030-06-14' },
	],
	[{ source: 'expression', expression: 'args.n * 2 < 5 // why' }, { n: 2 }, { n: 3 }],
])('the row %j passes %j and stops %j', async (row, good, bad) => {
	const decisions = await decideAll(await withRule({ require: rows(row) }), [good, bad], around);
	expect(decisions.map(({ reasons }) => reasons.map(({ message }) => message))).toEqual([
		[],
		[expect.stringContaining('is not met')],
	]);
});

test('rows read the day and the time in the workflow’s zone', async () => {
	const policy = await withRule({
		when: rows({ source: 'weekday', comparison: 'oneOf', otherValue: 'Friday, sat' }),
		require: rows({ source: 'timeOfDay', comparison: 'lessThan', otherValue: '16:00' }),
		otherwise: 'twoApprovers',
	});
	const at = (now) => decideOne(policy, {}, { ...around, now });
	expect(await at('2030-06-14T14:00:00Z')).toMatchObject({ verdict: 'review', approvers: 2 });
	expect((await at('2030-06-14T13:59:00Z')).verdict).toBe('allow');
	expect((await at('2030-06-13T14:00:00Z')).verdict).toBe('allow');
});

test('a rule needs all of its rows, or any', async () => {
	const require = rows(n('lessThan', '0'), n('moreThan', '9'));
	expect((await decideOne(await withRule({ require }), { n: 10 })).verdict).toBe('block');
	expect((await decideOne(await withRule({ require, match: 'any' }), { n: 10 })).verdict).toBe(
		'allow',
	);
});

test('a limit’s row takes its maximum from a lookup', async () => {
	const limit = {
		counts: 'sum',
		argument: 'n',
		by: 'id',
		maxSource: 'lookup',
		maxTool: 'get_order',
		maxSame: 'id',
		maxField: 'total',
	};
	const policy = await loadFields({
		tools: { tool: [{ name: 'act', options: { limits: { limit: [limit] } } }] },
	});
	const decisions = await decideAll(
		policy,
		[150, 140, 50].map((amount) => ({ id: 'A', n: amount })),
		around,
	);
	expect(decisions.map(({ verdict }) => verdict)).toEqual(['allow', 'block', 'allow']);
});

test.each([
	[[], 'Rule "the rule": It requires nothing.'],
	[[{ otherValue: '5' }], 'Rule "the rule": Argument is empty.'],
	[[{ argument: 'n' }], 'The value to compare with is empty.'],
	[[{ source: 'weekday', otherValue: 'Freitag' }], '"Freitag" is no day of the week.'],
	[[{ source: 'timeOfDay', otherValue: '4pm' }], '"4pm" is no time of day.'],
	[[n('atMost', '1,000')], '"1,000" is no number or date'],
	[[{ source: 'expression', expression: 'arg.n > 1' }], 'Rule "the rule" > Require: At character'],
])('names the mistake in the rows %j', async (conditions, message) => {
	await expect(withRule({ require: rows(...conditions) })).rejects.toThrow(message);
});
