import { UNKNOWN_HOST } from '../../src/core/guards/kind';
import { abandon } from '../../src/engine/approval/close';
import { checkEdit } from '../../src/engine/approval/edit';
import { reviewOf } from '../../src/engine/approval/review';
import { expiry } from '../../src/engine/approval/ruling';
import { Engine } from '../../src/engine/engine';
import { loadPolicy } from '../../src/engine/load-policy';
import { MemoryLedger } from '../../src/engine/memory-ledger';
import { STAGES } from '../../src/engine/request';
import { DAY, run, storePlaces } from '../store/support';

const KB = 1024;
const chat = (executionId) => ({ workflowId: 'w1', executionId, sessionKey: 'chat' });
const lookup = (order_id, size, more = {}) => ({
	tool: 'get_order',
	args: { order_id },
	result: { order_id, status: 'paid', notes: 'lorem ipsum '.repeat(size / 12) },
	...more,
});
const LOOKED_UP = { requires: [{ tool: 'get_order', same: { order_id: 'order_id' } }] };

/** Decides refunds with these arguments, all of one output. */
async function decide(
	ledger,
	tool,
	calls,
	{ runs = [], witness = undefined, evidence = undefined } = {},
) {
	const policy = await loadPolicy({ version: 1, tools: [{ name: 'refund', ...tool }] });
	const readings = calls.map((args) => ({
		kind: 'call',
		proposal: { call: { name: 'refund', args } },
	}));
	const own = { transcript: { runs, userTexts: [] } };
	const source = { readings, evidence: evidence ?? (() => own), conversation: chat('now') };
	const requests = readings.map((reading) => {
		return {
			callId: crypto.randomUUID(),
			reading,
			source,
			host: UNKNOWN_HOST,
			now: Date.now(),
			seen: {},
		};
	});
	const engine = new Engine({ policy, ledger, origin: {}, scope: chat('now'), witness });
	const outcomes = await engine.decide(requests, { stages: STAGES.all, onReview: () => 'offer' });
	return outcomes.map(({ decision }) => decision.reasons.map(({ code }) => code).join() || 'allow');
}

describe.each(['memory', 'SQLite', 'PostgreSQL'])('on %s', (kind) => {
	const places = kind === 'memory' ? undefined : storePlaces(kind);
	const open = async () => (places ? await (await places.create()).open() : new MemoryLedger());
	const witness = () => Promise.reject(new Error('The disk is full'));

	test.each([{ calls: 1 }, { calls: 1, perSeconds: 60 }])(
		'a call that could not be recorded takes nothing from the limit %j',
		async (limit) => {
			const [ledger, tool] = [await open(), { limits: [limit] }];

			expect(await decide(ledger, tool, [{}], { witness })).toEqual(['store.unavailable']);
			expect(await decide(ledger, tool, [{}, {}])).toEqual(['allow', 'limit.calls']);
		},
	);

	test('a fault is named for what it is, beside what the checks had found', async () => {
		const [ledger, tool] = [await open(), { decision: 'block' }];
		const evidence = () => JSON.parse('{');

		expect(await decide(ledger, tool, [{}], { witness })).toEqual([
			'store.unavailable,tool.blocked',
		]);
		expect(await decide(ledger, tool, [{}], { evidence })).toEqual(['gate.error,tool.blocked']);
	});
});

describe.each(['SQLite', 'PostgreSQL'])('a long conversation on %s', (kind) => {
	const places = storePlaces(kind);
	let place, store;
	beforeEach(async () => {
		place = await places.create();
		store = await place.open();
		const runs = Array.from({ length: 30 }, (_, turn) =>
			run({ ...lookup(`A${1000 + turn}`, 100 * KB), ...chat(`${turn}`) }),
		);
		await store.commit({ records: [], runs });
	});
	afterEach(() => jest.restoreAllMocks());

	async function heldBytes() {
		const sum = (table) => `(SELECT COALESCE(SUM(length(sealed)), 0) FROM agent_gates_${table})`;
		const [{ bytes }] = await place.sql(
			`SELECT ${sum('approvals')} + ${sum('attachments')} AS bytes`,
		);
		return Number(bytes);
	}

	async function refusalsOfEdit(args) {
		const [approval] = await store.approvals(chat('now'));
		const pending = reviewOf(approval);
		const edit = await checkEdit(pending, args, { host: UNKNOWN_HOST, ledger: store });
		return edit.refusals.map(({ code }) => code);
	}

	test('is read from its end, and only as far as a turn usually needs', async () => {
		const runs = await store.runs(chat('now'));

		expect(runs.map(({ args }) => args.order_id)).toEqual(['A1027', 'A1028', 'A1029']);
	});

	test('still backs a call with its first lookup', async () => {
		const calls = [{ order_id: 'A1000' }, { order_id: 'A1029' }, { order_id: 'A2000' }];

		expect(await decide(store, { evidence: LOOKED_UP }, calls)).toEqual([
			'allow',
			'allow',
			'evidence.run-missing',
		]);
	});

	test('never lets an old lookup stand for a later one that was not read', async () => {
		const later = Array.from({ length: 9 }, (_, turn) =>
			lookup(turn === 0 ? 'B7' : `C${turn}`, 200 * KB, { result: `B7 ${'x '.repeat(100 * KB)}` }),
		);
		const runs = [lookup('B7', 12), ...later].map((one) => run({ ...one, ...chat('earlier') }));
		await store.commit({ records: [], runs });

		expect(await decide(store, { evidence: LOOKED_UP }, [{ order_id: 'B7' }])).toEqual([
			'evidence.run-failed',
		]);
	});

	test('is not copied into a held call, and outlives its time while that call waits', async () => {
		await decide(store, { decision: 'review', evidence: LOOKED_UP }, [{ order_id: 'A1029' }]);
		expect(await heldBytes()).toBeLessThan(10 * KB);

		jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 40 * DAY);
		await store.prune(0);
		expect(await refusalsOfEdit({ order_id: 'A1001' })).toEqual([]);
		expect(await refusalsOfEdit({ order_id: 'A2000' })).toEqual(['evidence.run-missing']);

		await abandon(store, (await store.approvals(chat('now'))).map(reviewOf), expiry(0));
		jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 8 * DAY);
		await store.prune(0);
		expect([await store.runs(chat('now')), await heldBytes()]).toEqual([[], 0]);
	});

	test('keeps a lookup once, however many held calls rest on it', async () => {
		const calls = Array.from({ length: 50 }, (_, amount) => ({ order_id: 'B1', amount }));

		await decide(store, { decision: 'review', evidence: LOOKED_UP }, calls, {
			runs: [lookup('B1', 500 * KB)],
		});

		expect(await heldBytes()).toBeLessThan(1000 * KB);
		expect(await refusalsOfEdit({ order_id: 'B1', amount: 7 })).toEqual([]);
	});
});
