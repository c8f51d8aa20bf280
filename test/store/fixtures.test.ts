import { createPrivateKey } from 'node:crypto';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { agentGates } from '../cli/run-cli';
import { chargeIn } from './steps';
import { records, storePlaces } from './support';

// Stores as format 1 wrote them. Every later release must open these, so never make them again.
const fixture = (name) => join(__dirname, '../fixtures/store-v1', name);
const WRITTEN = Date.parse('2026-12-01T12:00:00Z');

/** The fixtures were signed with the key of seed 1, and after a rotation with that of seed 2. */
function keyOfSeed(seed) {
	const key = Buffer.concat([
		Buffer.from('302e020100300506032b657004220420', 'hex'),
		Buffer.alloc(32, seed),
	]);
	return createPrivateKey({ key, format: 'der', type: 'pkcs8' }).export({
		format: 'pem',
		type: 'pkcs8',
	});
}
const keys = `${keyOfSeed(2)}${keyOfSeed(1)}`;

describe.each(['SQLite', 'PostgreSQL'] as const)('a %s store of format 1', (kind) => {
	const places = storePlaces(kind);
	let store;
	beforeEach(async () => {
		jest.spyOn(Date, 'now').mockReturnValue(WRITTEN + 60_000);
		const place = await places.create();
		if (kind === 'PostgreSQL') await place.sql(readFileSync(fixture('postgres.sql'), 'utf8'));
		else {
			copyFileSync(fixture('store.sqlite'), join(place.where, 'store.sqlite'));
			writeFileSync(join(place.where, 'signing-key.pem'), keys);
		}
		store = await place.open(kind === 'PostgreSQL' ? { signingKey: { privateKey: keys } } : {});
	});
	afterEach(() => jest.restoreAllMocks());

	it('is searched, extended and verified', async () => {
		const story = await store.search({ callId: 'refund-1' }, 9);
		expect(story.map((record) => record.kind)).toEqual(['decision', 'approval', 'outcome']);
		await store.commit({ records: records(1) });
		expect(await store.verify()).toMatchObject({
			ok: true,
			records: 5,
			head: { start: { seq: 2 } },
		});
	});

	it('still has its waiting approval, its runs, its spending and its receipt keys', async () => {
		const execution = { workflowId: 'w1', executionId: '1' };
		expect(await store.approvals(execution)).toMatchObject([{ payload: { amount: 250 } }]);
		expect(await store.held(['waiting'])).toMatchObject([{ status: 'pending' }]);
		const nextTurn = { ...execution, executionId: '9', sessionKey: 'chat' };
		expect(await store.runs(nextTurn)).toMatchObject([{ tool: 'get_order' }]);
		const refund = (amount) => [{ key: 'refunds a day', amount, max: 300, perSeconds: 86_400 }];
		expect(await chargeIn(store, [refund(99.51), refund(99.5)], Date.now())).toEqual([
			0,
			undefined,
		]);
		expect(store.receiptKeys[0].export().toString('hex', 0, 4)).toBe('e57e0405');
	});
});

it('verifies an export of format 1 against its saved head', async () => {
	const trust = ['--public-key', fixture('public-key.txt'), '--head', fixture('head.json')];
	const { stdout } = await agentGates(['verify', fixture('export.jsonl'), ...trust]);
	expect(stdout).toContain('OK: 4 records verified, 3 to 6');
});
