import { chainHash } from '../../src/core/trail/entry';
import { generateKey } from '../../src/core/trail/keys';
import { DAY, daysAgo, records, storePlaces } from './support';

const TABLES = ['agent_gates_head', 'agent_gates_batches', 'agent_gates_tallies'];

describe.each(['SQLite', 'PostgreSQL'] as const)('someone without the key, on %s,', (kind) => {
	const places = storePlaces(kind);
	let place, store;

	// Three batches: the records 1 to 4, 5 to 8 and 9 to 12.
	beforeEach(async () => {
		place = await places.create();
		store = await place.open();
		for (const executionId of ['1', '2', '3'])
			await store.commit({ records: records(4, { executionId }) });
	});
	afterEach(() => jest.restoreAllMocks());

	const problem = async (options?) => (await store.verify(options)).problem;

	async function rewrite(lastSeq, change) {
		const where = `WHERE last_seq = ${lastSeq}`;
		const [{ entries }] = await place.sql(`SELECT entries FROM agent_gates_batches ${where}`);
		const lines = change(entries.split('\n').map((line) => JSON.parse(line)));
		const text = lines.map((line) => (typeof line === 'string' ? line : JSON.stringify(line)));
		await place.sql(`UPDATE agent_gates_batches SET entries = $1 ${where}`, [text.join('\n')]);
	}

	async function copyTrail(from = place) {
		const copies = await Promise.all(TABLES.map((table) => from.sql(`SELECT * FROM ${table}`)));
		return async function restore() {
			for (const [index, table] of TABLES.entries()) {
				await place.sql(`DELETE FROM ${table}`);
				for (const values of copies[index].map(Object.values)) {
					await place.sql(
						`INSERT INTO ${table} VALUES (${values.map((_, n) => `$${n + 1}`)})`,
						values,
					);
				}
			}
		};
	}

	const blocked = (entry) => ({ ...entry, record: { ...entry.record, verdict: 'block' } });

	it.each([
		['edit a record', ([a, b, c, d]) => [a, blocked(b), c, d], 'edited', 6],
		['garble a record', ([a, b, , d]) => [a, b, '{"seq":7', d], 'edited', 7],
		['remove a record', ([a, b, , d]) => [a, b, d], 'removed', 7],
		['remove the last record of a batch', ([a, b, c]) => [a, b, c], 'removed', 8],
		['swap two records', ([a, b, c, d]) => [a, c, b, d], 'reordered', 6],
		['repeat a record', ([a, b, c, d]) => [a, b, b, c, d], 'inserted', 7],
		['add a field beside a record', ([a, ...rest]) => [{ ...a, note: 'x' }, ...rest], 'edited', 5],
		[
			'strip a signature',
			([a, b, c, d]) => [a, b, c, { ...d, seal: undefined }],
			'bad-signature',
			5,
		],
	])('cannot %s unnoticed', async (_, change, expected, seq) => {
		await rewrite(8, change);
		expect(await store.verify()).toMatchObject({ ok: false, problem: { kind: expected, seq } });
	});

	it('cannot hide an edit by working out the hashes again', async () => {
		await rewrite(8, ([a, b, c, d]) => {
			const forged = blocked(d);
			return [a, b, c, { ...forged, hash: chainHash(c.hash, JSON.stringify(forged.record)) }];
		});
		expect(await problem()).toMatchObject({ kind: 'bad-signature', seq: 5 });
	});

	it.each([
		['the oldest records', 'last_seq = 4', 'removed', 1],
		['an execution', 'last_seq = 8', 'removed', 5],
		['the newest records', 'last_seq = 12', 'cut-off', 9],
		['every record', 'TRUE', 'cut-off', 1],
	])(
		'cannot delete %s unnoticed, even once the gates have gone on',
		async (_, where, expected, seq) => {
			await place.sql(`DELETE FROM agent_gates_batches WHERE ${where}`);
			expect(await problem()).toMatchObject({ kind: expected, seq });
			await store.commit({ records: records(1) });
			expect(await problem()).toMatchObject({ seq });
		},
	);

	it.each([
		['moved', `UPDATE agent_gates_head SET head = replace(head, '"seq":12', '"seq":8')`],
		['emptied', 'UPDATE agent_gates_head SET head = NULL'],
		['deleted', 'DELETE FROM agent_gates_head'],
	])('cannot get a gate to sign on top of a head that was %s', async (_, statement) => {
		await place.sql(statement);
		await expect(store.commit({ records: records(1) })).rejects.toThrow('takes no records');
		expect(await problem()).toMatchObject({ kind: 'bad-head' });
	});

	it('cannot swap in a trail under a key of their own', async () => {
		const theirs = await places.create();
		await (
			await theirs.open({ signingKey: { privateKey: generateKey() } })
		).commit({ records: records(12) });
		await (
			await copyTrail(theirs)
		)();
		expect(await problem()).toMatchObject({ kind: 'untrusted-key' });
	});

	it.each([
		"execution_id = 'x'",
		"workflow_id = 'x'",
		'earliest = 0',
		'latest = 0',
		'last_seq = 7',
	])('cannot hide records from a search unnoticed, by setting %s', async (change) => {
		await place.sql(`UPDATE agent_gates_batches SET ${change} WHERE last_seq = 8`);
		expect(await problem()).toMatchObject({ kind: 'bad-index', seq: 5 });
		expect(await store.search({ executionId: 'x' }, 9)).toEqual([]);
	});

	it.each([
		'UPDATE agent_gates_tallies SET count = 1',
		'DELETE FROM agent_gates_tallies WHERE hour = -1',
		"INSERT INTO agent_gates_tallies VALUES (-1, 'decision:block', 9)",
	])('cannot change the counts unnoticed: %s', async (statement) => {
		await place.sql(statement);
		expect(await problem()).toMatchObject({ kind: 'bad-index' });
	});

	it('cannot get records pruned by making them look old', async () => {
		await place.sql('UPDATE agent_gates_batches SET earliest = 0, latest = 0');
		await expect(store.prune(Date.now() - DAY)).rejects.toThrow('Pruning stopped');
		await rewrite(4, (entries) =>
			entries.map((one) => ({ ...one, record: { ...one.record, ...daysAgo(9) } })),
		);
		await expect(store.prune(Date.now() - DAY)).rejects.toThrow('Record 1 was edited');
		expect(await store.search({}, 99)).toHaveLength(12);
	});

	it('does not stop the gates by making pruning fail', async () => {
		await place.sql('UPDATE agent_gates_batches SET latest = 0');
		const warn = jest.spyOn(process, 'emitWarning').mockImplementation();
		await (await place.open({ retentionDays: 1 })).commit({ records: records(1) });
		expect(warn).toHaveBeenCalledWith(
			expect.stringContaining('Pruning stopped'),
			expect.anything(),
		);
		expect(await store.search({}, 99)).toHaveLength(13);
	});

	it('can put an older copy back, but a head kept elsewhere shows it', async () => {
		const rollBack = await copyTrail();
		await store.commit({ records: records(2) });
		const { head: savedHead } = await store.verify();
		await store.commit({ records: records(1) });
		expect(await problem({ savedHead })).toBeUndefined();

		await rollBack();
		expect(await problem()).toBeUndefined();
		expect(await problem({ savedHead })).toMatchObject({ kind: 'cut-off', seq: 13 });
		await store.commit({ records: records(5) });
		expect(await problem({ savedHead })).toMatchObject({ kind: 'replaced' });
	});

	it('can start the trail anew, but a head kept elsewhere shows it', async () => {
		const { head: savedHead } = await store.verify();
		await place.sql('DELETE FROM agent_gates_batches');
		await place.sql('DELETE FROM agent_gates_tallies');
		await place.sql('UPDATE agent_gates_head SET head = NULL');
		expect(await problem({ savedHead })).toBeDefined();
		await store.commit({ records: records(20) });
		expect(await problem({ savedHead })).toMatchObject({ kind: 'replaced' });
	});
});
