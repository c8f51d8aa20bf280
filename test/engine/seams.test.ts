// Where two features of the engine meet.
import { UNKNOWN_HOST } from '../../src/core/guards/kind';
import { openReviews } from '../../src/engine/approval/close';
import { checkEdit } from '../../src/engine/approval/edit';
import { reviewOf } from '../../src/engine/approval/review';
import { Engine } from '../../src/engine/engine';
import { loadPolicy } from '../../src/engine/load-policy';
import { MemoryLedger } from '../../src/engine/memory-ledger';
import { setPause } from '../../src/engine/pause';
import { STAGES } from '../../src/engine/request';
import { OBJECTION } from '../n8n/gates/refunds';
import { run, storePlaces } from '../store/support';

const scope = { workflowId: 'w1', executionId: 'now', sessionKey: 'chat' };
const ANN = { approver: { name: 'Ann', authenticated: false } };
const host = UNKNOWN_HOST;
const places = storePlaces('SQLite');
const openStore = async () => await (await places.create()).open();
const engineOn = (ledger, policy?) => new Engine({ policy, ledger, origin: {}, scope });
const codesOf = (findings) => findings.map(({ code }) => code).join() || 'allow';

async function decide(ledger, rules, proposals, { runs = [], userTexts = [], ...more } = {}) {
	const readings = proposals.map((proposal) => ({ kind: 'call', proposal }));
	const evidence = { transcript: { runs, userTexts } };
	const source = { readings, evidence: () => evidence, conversation: scope };
	const requests = readings.map((reading) => {
		return {
			callId: crypto.randomUUID(),
			reading,
			source,
			host,
			now: Date.now(),
			seen: {},
			...more,
		};
	});
	const engine = engineOn(ledger, await loadPolicy({ version: 1, ...rules }));
	const outcomes = await engine.decide(requests, { stages: STAGES.all, onReview: () => 'offer' });
	return outcomes.map(({ decision }) => codesOf(decision.reasons));
}

/** The one call that the store holds, open for anyone to decide. */
async function heldIn(store) {
	const read = async () => reviewOf((await store.approvals(scope))[0]);
	const terms = { deadline: Date.now() + 60_000, deciders: {}, sharesLink: false };
	await openReviews(store, [await read()], { origin: {} }, () => terms);
	return read;
}

describe.each(['memory', 'SQLite'])('calls that run together, on %s', (kind) => {
	const open = async () => (kind === 'memory' ? new MemoryLedger() : await openStore());
	const pay = (name, amount) => ({ call: { name, args: { amount } } });
	const rules = { tools: [{ name: 'pay*', limits: [{ sum: 'amount', max: 0.3 }] }] };
	const both = (ledger, one, other) =>
		decide(ledger, rules, [pay('pay A', one), pay('pay B', other)], { together: 0 });

	test('must fit into a budget that they share, both at once', async () => {
		const ledger = await open();

		expect(await both(ledger, 0.2, 0.2)).toEqual(['gate.together', 'limit.sum']);
		expect(await both(ledger, 0.1, 0.2)).toEqual(['allow', 'allow']);
		expect(await decide(ledger, rules, [pay('pay A', 0.01)])).toEqual(['limit.sum']);
	});

	test('use nothing up if a limit cannot read one of them', async () => {
		const ledger = await open();

		expect(await both(ledger, 0.3, 'much')).toEqual(['gate.together', 'limit.unreadable']);
		expect(await decide(ledger, rules, [pay('pay A', 0.3)])).toEqual(['allow']);
	});
});

describe('a held read that a reviewer edits into a write', () => {
	const actionOf = (effect) => ({ effect, basis: 'node', roles: [] });
	const pause = (store) => setPause(store, { paused: true, by: ANN.approver });

	async function edited() {
		const store = await openStore();
		const query = { call: { name: 'db', args: { sql: 'SELECT 1' } }, action: actionOf('read') };
		await decide(store, { tools: [{ name: 'db', decision: 'review' }] }, [query]);
		const read = await heldIn(store);
		const context = { host, ledger: store, resolve: async () => actionOf('destructive') };
		const edit = await checkEdit(await read(), { sql: 'DELETE FROM orders' }, context);
		return { store, read, answer: { ...(await read()), choice: 'edit' as const, edit } };
	}

	test('cannot be approved during a pause, though the read can', async () => {
		const { store, read, answer } = await edited();
		await pause(store);

		expect(await engineOn(store).settle([answer], ANN)).toBe('paused');
		const approval = { ...(await read()), choice: 'approve' as const };
		expect(await engineOn(store).settle([approval], ANN)).toBeUndefined();
	});

	test('is not released during a pause', async () => {
		const { store, read, answer } = await edited();
		await engineOn(store).settle([answer], ANN);
		await pause(store);

		const [{ ruling }] = await engineOn(store).release([await read()], { host });

		expect(codesOf(ruling.findings)).toBe('gate.paused');
	});
});

test('a rule that is added during the wait does not take runs that were not kept for none', async () => {
	const store = await openStore();
	const runs = [{ tool: 'read_payroll', args: {}, result: { rows: 3 } }];
	const mail = { call: { name: 'mail', args: {} } };
	await decide(store, { tools: [{ name: 'mail', decision: 'review' }] }, [mail], { runs });
	const read = await heldIn(store);
	await engineOn(store).settle([{ ...(await read()), choice: 'approve' }], ANN);
	const rules = [{ name: 'no leak', require: "last('read_payroll') == null" }];
	const shared = [await loadPolicy({ version: 1, rules })];

	const [{ ruling }] = await engineOn(store).release([await read()], { host, shared });

	expect(codesOf(ruling.findings)).toBe('approval.policy-changed,rule.failed');
});

test('the origin check is not the evidence rule that a high risk tool needs', async () => {
	const rules = { evidence: { origin: {} }, tools: [{ name: 'refund', risk: 'high' }] };
	const call = { name: 'refund', args: { order_id: 'A1', amount: 500, to: 'ann@example.com' } };
	const userTexts = ['Refund A1 to ann@example.com'];

	const [codes] = await decide(new MemoryLedger(), rules, [{ call, counterPosition: OBJECTION }], {
		userTexts,
	});

	expect(codes).toContain('receipt.missing');
});

test('a log-only layer is given the older runs that an enforcing one would be', async () => {
	const store = await openStore();
	const lookUp = (order_id) => {
		const result = { order_id, notes: 'lorem ipsum '.repeat(30_000) };
		return run({ ...scope, executionId: order_id, tool: 'get_order', args: { order_id }, result });
	};
	await store.commit({ records: [], runs: ['A1', 'A2', 'A3'].map(lookUp) });
	const evidence = { requires: [{ tool: 'get_order', same: { order_id: 'order_id' } }] };
	const watching = { version: 1, mode: 'log-only', tools: [{ name: 'refund', evidence }] };
	const rules = { tools: [{ name: 'refund' }], shared: [watching] };

	const refund = { call: { name: 'refund', args: { order_id: 'A1' } } };
	expect(await decide(store, rules, [refund])).toEqual(['allow']);
});
