import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ConstraintViolation, PolicyError, protect, protectAll } from '../../src/library';
import { MemoryBudgets } from '../../src/engine/memory-budgets';
import { openStore } from '../../src/store/open';

const policyWith = (refund = {}, top = {}) => ({
	version: 1,
	tools: [
		{ name: 'get_order', effect: 'read' },
		{ name: 'refund', guards: [{ kind: 'number', argument: 'amount', max: 100 }], ...refund },
	],
	...top,
});

async function protectedRefund(options = {}) {
	const ran = jest.fn((args) => ({ refunded: args.amount }));
	const refund = await protect(ran, { name: 'refund', policy: policyWith(), ...options });
	return { ran, refund };
}

/** The reason codes of a call that must have been stopped. */
async function codesOf(call) {
	const error = await call.catch((thrown) => thrown);
	expect(error).toBeInstanceOf(ConstraintViolation);
	return error.decision.reasons.map(({ code }) => code);
}

test('an allowed call runs, with its further parameters, and gives its result', async () => {
	const { ran, refund } = await protectedRefund();

	expect(await refund({ amount: 5 }, 'config')).toEqual({ refunded: 5 });
	expect(ran.mock.calls).toEqual([[{ amount: 5 }, 'config']]);
});

test('a blocked call never runs, and its error tells the agent no threshold', async () => {
	const { ran, refund } = await protectedRefund();

	const error = await refund({ amount: 5000, mode: 'log-only', skipChecks: true }).catch((e) => e);

	expect(error.message).toBe(error.decision.feedback);
	expect(error.decision.reasons[0].message).toContain('100');
	expect(`${error} ${JSON.stringify(error)}`).not.toContain('100');
	expect(ran).not.toHaveBeenCalled();
});

test('a call that needs review does not run', async () => {
	const { ran, refund } = await protectedRefund({ policy: policyWith({ decision: 'review' }) });

	await expect(refund({ amount: 5 })).rejects.toMatchObject({ decision: { verdict: 'review' } });
	expect(ran).not.toHaveBeenCalled();
});

test('a bad policy is refused before any call', async () => {
	await expect(protectedRefund({ policy: { version: 1, tool: [] } })).rejects.toBeInstanceOf(
		PolicyError,
	);
});

test.each([
	['text', '{"amount":5}'],
	['a number', 5],
	['NaN', { amount: NaN }],
	['a Map', { amount: 5, more: new Map() }],
	[
		'a getter that throws',
		Object.defineProperty({}, 'amount', { enumerable: true, get: () => JSON.parse('{') }),
	],
])('%s for arguments is blocked', async (_what, args) => {
	const { refund } = await protectedRefund();

	expect(await codesOf(refund(args))).toEqual(['proposal.malformed']);
});

test('neither the caller, a getter, a predicate nor the callback can change a checked call', async () => {
	const { ran, refund } = await protectedRefund({
		predicates: { meddle: (call) => Boolean((call.args.amount = 7000)) },
		onRecord: (record) => record.call && (record.call.args.amount = 8000),
	});
	const amounts = [6, 9000];
	const args = { amount: 5 };

	const pending = refund(args);
	args.amount = 6000;
	await pending;
	await refund(
		Object.defineProperty({}, 'amount', { enumerable: true, get: () => amounts.shift() }),
	);

	expect(ran.mock.calls).toEqual([[{ amount: 5 }], [{ amount: 6 }]]);
});

test.each([
	['returns false', () => false, 'predicate.refused'],
	['returns nothing', () => undefined, 'predicate.refused'],
	['throws', () => JSON.parse('{'), 'predicate.failed'],
	['rejects', () => Promise.reject(new Error('down')), 'predicate.failed'],
])('a predicate that %s blocks', async (_what, rule, code) => {
	const { refund } = await protectedRefund({ predicates: { rule } });

	expect(await codesOf(refund({ amount: 5 }))).toEqual([code]);
});

test("a predicate's text is told to the agent", async () => {
	const { refund } = await protectedRefund({
		predicates: { hours: async () => 'The shop is closed.' },
	});

	await expect(refund({ amount: 5 })).rejects.toThrow('The shop is closed.');
});

test("log-only mode passes the caller's own arguments, and records what it would do", async () => {
	const records = [];
	const policy = policyWith({}, { mode: 'log-only' });
	const { ran, refund } = await protectedRefund({
		policy,
		onRecord: (record) => records.push(record),
	});
	const args = { amount: 5000 };

	await refund(args);

	expect(ran.mock.calls[0][0]).toBe(args);
	expect(records).toMatchObject([
		{ kind: 'decision', verdict: 'allow', enforced: false, wouldBe: 'block' },
		{ kind: 'outcome', callId: records[0].callId, outcome: { status: 'succeeded' } },
	]);
});

test('a decision that cannot be recorded is not allowed', async () => {
	const { ran, refund } = await protectedRefund({
		onRecord: () => Promise.reject(new Error('full')),
	});

	expect(await codesOf(refund({ amount: 5 }))).toEqual(['store.unavailable']);
	expect(ran).not.toHaveBeenCalled();
});

test("one tool's run is evidence for another, unless it threw or belongs to another set", async () => {
	const policy = policyWith({ evidence: { grounded: ['id'] } });
	const shop = {
		orders: ['A1001'],
		get_order({ id }) {
			if (!this.orders.includes(id)) throw new RangeError(`There is no order ${id}.`);
			return { id, total: 80 };
		},
	};
	const tools = { get_order: shop.get_order.bind(shop), refund: () => 'ok' };
	const [mine, theirs] = [await protectAll(tools, { policy }), await protectAll(tools, { policy })];

	await expect(mine.get_order({ id: 'B2002' })).rejects.toBeInstanceOf(RangeError);
	await mine.get_order({ id: 'A1001' });

	expect(await mine.refund({ id: 'A1001', amount: 5 })).toBe('ok');
	expect(await codesOf(mine.refund({ id: 'B2002', amount: 5 }))).toEqual(['evidence.ungrounded']);
	expect(await codesOf(theirs.refund({ id: 'A1001', amount: 5 }))).toEqual(['evidence.ungrounded']);
});

describe('a risk tier', () => {
	const counter_position =
		'The parcel may only be delayed, so the refund could be paid twice. Asking the carrier for a trace first is safer.';

	test('medium needs a counter-position, which the tool never sees', async () => {
		const { ran, refund } = await protectedRefund({ policy: policyWith({ risk: 'medium' }) });

		expect(await codesOf(refund({ amount: 5 }))).toEqual(['counter-position.missing']);
		await refund({ amount: 5, counter_position });
		expect(ran.mock.calls).toEqual([[{ amount: 5 }]]);
	});

	test('high needs an evidence rule and an approval', async () => {
		const { refund } = await protectedRefund({ policy: policyWith({ risk: 'high' }) });

		expect(await codesOf(refund({ amount: 5, counter_position }))).toEqual([
			'receipt.missing',
			'approval.required',
		]);
	});
});

test('of 100 calls at once against a limit of 10, exactly 10 run', async () => {
	const { ran, refund } = await protectedRefund({
		policy: policyWith({ limits: [{ calls: 10 }] }),
	});

	await Promise.allSettled(Array.from({ length: 100 }, () => refund({ amount: 1 })));

	expect(ran).toHaveBeenCalledTimes(10);
});

test('limits in memory add decimals exactly, and free up as the window moves', async () => {
	const budgets = new MemoryBudgets();
	const spend = async (amount, now) =>
		(await budgets.charge([[{ key: 'k', amount, max: 0.3, perSeconds: 10 }]], now))[0];

	expect([await spend(0.1, 0), await spend(0.2, 5000), await spend(0.1, 9999)]).toEqual([
		undefined,
		undefined,
		0,
	]);
	expect([await spend(0.1, 10_000), await spend(0.1, 10_001)]).toEqual([undefined, 0]);
});

test('a store keeps the records, and shares limits between sets', async () => {
	const folder = mkdtempSync(join(tmpdir(), 'library-'));
	const options = {
		store: { folder },
		policy: policyWith({ limits: [{ calls: 1, perSeconds: 60 }] }),
	};
	const [first, second] = [await protectedRefund(options), await protectedRefund(options)];

	await first.refund({ amount: 5 });

	expect(await codesOf(second.refund({ amount: 5 }))).toEqual(['limit.calls']);
	const store = await openStore({ folder });
	expect(await store.search({}, 10)).toMatchObject([
		{ verdict: 'allow' },
		{ kind: 'outcome' },
		{ verdict: 'block' },
	]);
	await store.close();
	rmSync(folder, { recursive: true });
});

test('an unlisted tool is decided by the effect that its name suggests', async () => {
	const policy = { version: 1, unlistedTools: { read: 'allow', write: 'review' } };
	const verdictOf = async (name) => {
		const tool = await protect(() => 'allow', { name, policy });
		return await tool({}).catch((error) => error.decision.verdict);
	};
	const verdicts = await Promise.all(['get_user', 'rename_user', 'delete_user'].map(verdictOf));
	expect(verdicts).toEqual(['allow', 'review', 'block']);
});
