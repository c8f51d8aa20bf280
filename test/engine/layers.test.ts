import { checkItem, decideOnce } from '../../src/engine/check';
import { receiptMaxAgeOf } from '../../src/engine/layers';
import { loadPolicy, withShared } from '../../src/engine/load-policy';
import { NO_SOURCE, STAGES } from '../../src/engine/request';
import { UNKNOWN_HOST } from '../../src/core/guards/kind';
import { protect } from '../../src/library';

const capped = (max, guard = {}) => ({
	name: 'refund',
	guards: [{ kind: 'number', argument: 'amount', max, ...guard }],
});
const layered = async (own, shared) =>
	await withShared(await loadPolicy({ version: 1, ...own }), [
		await loadPolicy({ version: 1, ...shared }),
	]);
const decide = async (policy, args, name = 'refund') =>
	(await checkItem('tool-call', { name, args }, policy))[0];
const inOneBatch = (policy, calls) =>
	decideOnce(
		policy,
		calls.map((args) => ({
			callId: '',
			reading: { kind: 'call', proposal: { call: { name: 'refund', args } } },
			source: NO_SOURCE,
			host: UNKNOWN_HOST,
			now: 0,
			seen: {},
		})),
		STAGES['tool-call'],
	);

test('the strictest verdict wins, and a reason says that it is the shared policy’s', async () => {
	const policy = await layered(
		{ tools: [capped(50, { onFail: 'review' })] },
		{ tools: [capped(100)] },
	);
	expect((await decide(policy, { amount: 50 })).verdict).toBe('allow');
	expect((await decide(policy, { amount: 70 })).verdict).toBe('review');
	const { verdict, reasons } = await decide(policy, { amount: 101 });
	expect(verdict).toBe('block');
	expect(reasons.map(({ shared }) => shared)).toEqual([true, undefined]);
});

test('a shared policy’s unlistedTools applies only if it is given', async () => {
	const own = { tools: [{ name: 'lookup' }] };
	expect((await decide(await layered(own, {}), {}, 'lookup')).verdict).toBe('allow');
	expect(
		(await decide(await layered(own, { unlistedTools: 'review' }), {}, 'lookup')).verdict,
	).toBe('review');
	expect(
		(await decide(await layered(own, { tools: [{ name: 'drop' }] }), {}, 'drop')).verdict,
	).toBe('block');
});

test('a workflow cannot loosen the shared policy by its mode or by an effect', async () => {
	const own = { mode: 'log-only', tools: [{ name: 'refund', effect: 'read' }] };
	const policy = await layered(own, { unlistedTools: { read: 'allow', write: 'review' } });
	expect(await decide(policy, {})).toMatchObject({ verdict: 'review', enforced: true });
});

test.each([
	['its own', { mode: 'log-only', tools: [capped(10)] }, { tools: [capped(100)] }],
	['the shared', { tools: [capped(100)] }, { mode: 'log-only', tools: [capped(10)] }],
])('only records what %s log-only policy would stop', async (_which, own, shared) => {
	const decision = await decide(await layered(own, shared), { amount: 50 });
	expect(decision).toMatchObject({ verdict: 'allow', enforced: true, wouldBe: 'block' });
	expect(decision.reasons).toMatchObject([{ logOnly: true }]);
	expect(decision.feedback).toBeUndefined();
});

test('the shared policy checks the call as the other’s schema decodes it', async () => {
	const schema = { type: 'object', properties: { order: { type: 'object' } } };
	const guards = [{ kind: 'number', argument: 'order.amount', max: 5 }];
	const policy = await layered({ tools: [{ name: 'refund', schema }] }, { guards });
	expect((await decide(policy, { order: '{"amount":5}' })).call?.args).toEqual({
		order: { amount: 5 },
	});
	expect((await decide(policy, { order: '{"amount":6}' })).verdict).toBe('block');
});

test('counts the limits of both, and a log-only one stops nothing', async () => {
	const limited = (limit, mode = 'enforce') => ({
		mode,
		tools: [{ name: 'refund', limits: [limit] }],
	});
	const fates = async (own, shared) =>
		(
			await inOneBatch(await layered(own, shared), [
				{ amount: 60, fee: 0 },
				{ amount: 60, fee: 0 },
				{ amount: 1, fee: 0 },
				{ amount: 1, fee: 0 },
			])
		).map(({ verdict, wouldBe }) => (wouldBe ? `would ${wouldBe}` : verdict));
	const total = { sum: 'amount', max: 100, scope: 'refunds' };
	expect(await fates(limited({ calls: 2 }), limited(total))).toEqual([
		'allow',
		'block',
		'allow',
		'block',
	]);
	expect(await fates(limited({ calls: 3 }), limited(total, 'log-only'))).toEqual([
		'allow',
		'would block',
		'allow',
		'block',
	]);
	// A limit on the same budget that counts nothing must not stand in for the shared one.
	expect(await fates(limited({ ...total, sum: 'fee', max: 99 }), limited(total))).toEqual([
		'allow',
		'block',
		'allow',
		'allow',
	]);
});

test('a shared limit’s reason says whose it is', async () => {
	const shared = { tools: [{ name: 'refund', limits: [{ sum: 'amount', max: 5 }] }] };
	const policy = await layered({ unlistedTools: 'allow' }, shared);
	const decisions = await inOneBatch(policy, [{ amount: 6 }, {}]);
	expect(decisions.map(({ reasons }) => reasons)).toMatchObject([
		[{ code: 'limit.sum', shared: true }],
		[{ code: 'limit.unreadable', shared: true }],
	]);
});

test('a workflow cannot lengthen the receipt age that a shared policy gives', async () => {
	const own = { receiptMaxAgeSeconds: 7200 };
	expect(receiptMaxAgeOf(await layered(own, { receiptMaxAgeSeconds: 60 }))).toBe(60);
	expect(receiptMaxAgeOf(await layered(own, {}))).toBe(7200);
});

test('a mistake in a shared policy names its place', async () => {
	await expect(loadPolicy({ version: 1, shared: [{ version: 1, mode: 'x' }] })).rejects.toThrow(
		'shared[0].mode: ',
	);
});

test('the library makes one record of a layered decision', async () => {
	const records = [];
	const refund = await protect(() => 'done', {
		name: 'refund',
		policy: { version: 1, tools: [{ name: 'refund' }] },
		sharedPolicy: { version: 1, tools: [capped(100)] },
		onRecord: (record) => records.push(record),
	});
	await expect(refund({ amount: 101 })).rejects.toThrow();
	expect(records).toMatchObject([{ verdict: 'block', reasons: [{ shared: true }] }]);
});
