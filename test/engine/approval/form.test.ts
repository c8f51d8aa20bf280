import { UNKNOWN_HOST } from '../../../src/core/guards/kind';
import { withFields } from '../../../src/engine/approval/argument-fields';
import { MemoryLedger } from '../../../src/engine/memory-ledger';
import { isFinal, readAnswer } from '../../../src/engine/approval/form';
import { Attachments } from '../../../src/engine/approval/attachments';
import { readOffer, writeOffer } from '../../../src/engine/approval/offer';
import { approvalRecord, decisionOf, summaryOf } from '../../../src/engine/approval/ruling';
import { loadPolicy } from '../../../src/engine/load-policy';
import { callDigest } from '../../../src/base/digest';
import { answer, ARGS, edit, pending, ruleOn, STORED } from './support';

const ANN = { name: 'Ann', authenticated: true };
const refusalsOf = async (answering) => (await answering).edit.refusals.map(({ code }) => code);

describe('a stored call', () => {
	test('of the first format can still be approved', async () => {
		const ruled = await ruleOn(await answer({ decision: 'approve' }), ANN);
		expect(decisionOf(ruled)).toMatchObject({
			verdict: 'allow',
			call: { name: 'refund', args: ARGS },
		});
	});

	test('of a later format is refused, with the fix', () => {
		expect(() => readOffer({ payload: { ...STORED, version: 3 } })).toThrow(
			'Update n8n-nodes-agent-gates',
		);
	});

	test('cannot be edited if what its evidence was judged by is lost', async () => {
		const stored = writeOffer(
			{ ...STORED, policy: await loadPolicy(STORED.policy), bases: null },
			new Attachments(),
		);
		expect(stored.allowedDecisions).toEqual(['approve', 'reject']);
	});
});

describe('an answer', () => {
	test.each([[undefined], [''], ['yes'], [['approve', 'reject']], [{}]])(
		'with the decision %j decides nothing',
		async (decision) => expect(isFinal(await answer({ decision }))).toBe(false),
	);

	test('approves the arguments as a browser sends them back', async () => {
		const args = JSON.stringify(ARGS, null, 2).replaceAll('\n', '\r\n');
		expect(isFinal(await answer({ decision: 'approve', args }))).toBe(true);
	});

	test("does not approve the agent's arguments for a reviewer who changed them", async () => {
		const given = await answer({ decision: 'approve', args: '{ "amount": 1 }' });
		expect(given.problem).toContain('You changed the arguments');
	});

	test('rejects whatever was left in the arguments', async () => {
		expect(isFinal(await answer({ decision: 'reject', args: '{' }))).toBe(true);
	});
});

describe('the fields of the arguments', () => {
	const args = { to: { city: 'Ulm' }, amount: 5, urgent: false, tags: ['a'], body: 'a\r\nb' };

	test('give each value its own type back, and keep the line endings of a text', () => {
		expect(withFields(args, [' Bonn', ' 7.5 ', 'true', '["b"]', 'a\r\nc'])).toEqual({
			to: { city: ' Bonn' },
			amount: 7.5,
			urgent: true,
			tags: ['b'],
			body: 'a\r\nc',
		});
	});

	test.each(['', '1,250', '"5"', '5 EUR', '1e999'])('refuse %j for a number', (typed) => {
		expect(withFields(args, [undefined, typed])).toContain('amount must be a number');
	});

	test.each([
		[{ 'decision.0': 'approve' }, 'You changed the arguments'],
		[{ rest: 'approve' }, 'You changed the arguments'],
		[{ 'decision.0': 'edit', 'args.0': '{}' }, 'both the fields and the JSON'],
	])('are not overruled in silence by %j', async (fields, problem) => {
		const context = { host: UNKNOWN_HOST, ledger: new MemoryLedger() };
		const given = await readAnswer({ ...fields, 'arg.0.0': '7' }, 0, pending(), context);
		expect(given.problem).toContain(problem);
	});
});

describe('an edit', () => {
	test.each([
		['{ "amount": ', 'cannot be read as JSON'],
		['{ "amount": 1, "amount": 2 }', 'appears twice'],
		['[]', 'must be an object'],
		[JSON.stringify(ARGS), 'unchanged'],
	])('of %s is refused', async (args, problem) => {
		expect((await answer({ decision: 'edit', args })).problem).toContain(problem);
	});

	test.each([
		[{ amount: undefined }, 'schema.'],
		[{ amount: 2500 }, 'number.'],
		[{ amount: 900 }, 'evidence.comparison-failed'],
		[{ order_id: 'ORD-3003' }, 'evidence.comparison-failed'],
		[{ order_id: 'ORD-2002' }, 'evidence.ungrounded'],
		[{ order_id: ['ORD-1001'] }, 'limit.unreadable'],
	])('to %o is refused as %s', async (args, code) => {
		expect((await refusalsOf(edit(args))).join()).toContain(code);
	});

	test('may keep a gap in the evidence that the reviewer was asked about', async () => {
		const bases = [{ ...STORED.bases[0], transcript: { runs: [], userTexts: [] } }];
		const { refusals: reasons } = (await edit({ amount: 200 }, { bases })).edit;
		const decision = { ...STORED.decision, reasons };

		expect(reasons).not.toEqual([]);
		expect(await refusalsOf(edit({ amount: 200 }, { bases, decision }))).toEqual([]);
	});

	test('counts only once that very edit was shown', async () => {
		const shown = callDigest((await edit({ amount: 200 })).edit.call);
		const confirm = (amount) =>
			answer({ decision: 'edit', args: JSON.stringify({ ...ARGS, amount }), shown });

		expect(isFinal(await edit({ amount: 200 }))).toBe(false);
		expect(isFinal(await confirm(300))).toBe(false);
		expect(isFinal(await confirm(200))).toBe(true);
	});

	test('is released with its secrets, and recorded without them', async () => {
		const ruled = await ruleOn(await edit({ login: { password: 'hunter2' } }), ANN);
		const record = approvalRecord({ time: '2026-01-01T00:00:00.000Z' }, ruled);

		expect(ruled.call.args.login).toEqual({ password: 'hunter2' });
		expect(record.changes).toEqual([{ path: 'login', to: { password: '[redacted]' } }]);
		expect(JSON.stringify(record)).not.toContain('hunter2');
	});
});

test("a reviewer's name and comment are inert in the summary", async () => {
	const name = '<!channel>';
	for (const decision of ['approve', 'reject']) {
		const ruled = await ruleOn(await answer({ decision, comment: '<b>no</b>' }), { ...ANN, name });
		expect(summaryOf(ruled)).toMatch(/^(Approved|Rejected): refund[^<>]*channel[^<>]*$/);
	}
});
