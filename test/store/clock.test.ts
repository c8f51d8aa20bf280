import fc from 'fast-check';
import { MemoryLedger } from '../../src/engine/memory-ledger';
import { chargeIn } from './steps';
import { approval, DAY, daysAgo, records, run, storePlaces } from './support';

const [SECOND, MINUTE, YEAR] = [1000, 60_000, 365 * DAY];
const NOW = Date.now();

describe.each(['memory', 'SQLite', 'PostgreSQL'] as const)('3 a minute, in %s', (kind) => {
	const places = kind === 'memory' ? undefined : storePlaces(kind);
	let place, ledger, ownKey;
	beforeEach(async () => {
		// A new database on PostgreSQL is slow, and a new key does as well.
		if (kind !== 'PostgreSQL' || !place) place = await places?.create();
		ledger = place ? await place.open() : new MemoryLedger();
		ownKey = expect.getState().currentTestName;
	});

	/** How many of so many calls pass, at a time from now. */
	async function passing(count, later, key = ownKey) {
		const calls = Array(count).fill([{ key, amount: 1, max: 3, perSeconds: 60 }]);
		return (await chargeIn(ledger, calls, NOW + later)).filter((one) => one === undefined).length;
	}

	it.each([YEAR, DAY, 7 * MINUTE])('is not jammed by a clock %d ms ahead', async (error) => {
		expect(await passing(1, error)).toBe(1);
		expect(await passing(9, 0)).toBe(2);
		expect(await passing(9, 59 * SECOND)).toBe(0);
		// Also when the time of the wrong call has really come.
		const later = [
			MINUTE,
			2 * MINUTE,
			3 * MINUTE,
			...[-2, -1, 0, 1, 2].map((n) => error + n * MINUTE),
		];
		for (const time of later) expect([time, await passing(9, time)]).toEqual([time, 3]);
	});

	it('is free a minute after a clock that was ahead used it up', async () => {
		expect([await passing(9, YEAR), await passing(9, 0), await passing(9, MINUTE)]).toEqual([
			3, 0, 3,
		]);
	});

	it('still counts what was spent just before a clock was ahead', async () => {
		await passing(3, 0);
		await passing(1, YEAR);
		expect([await passing(9, SECOND), await passing(9, MINUTE + SECOND)]).toEqual([0, 3]);
	});

	it.each([YEAR, 2 * MINUTE, 3 * SECOND])(
		'is not refilled by a clock %d ms behind',
		async (error) => {
			const turns = [
				[2, 0],
				[9, SECOND - error],
				[9, 2 * SECOND],
				[9, 3 * SECOND - error],
				[9, 59 * SECOND],
			];
			const passed = [];
			for (const [count, time] of turns) passed.push(await passing(count, time));
			expect(passed).toEqual([2, 1, 0, 0, 0]);
		},
	);

	it('is not refilled by a clock that is behind, after one that was ahead', async () => {
		await passing(3, YEAR);
		expect([await passing(9, 0), await passing(9, -YEAR), await passing(9, SECOND)]).toEqual([
			0, 0, 0,
		]);
	});

	it('after one wrong reading, agrees with counting the calls in real time', async () => {
		let budget = 0;
		const waits = fc.array(fc.nat(40 * SECOND), { minLength: 30, maxLength: 90, size: 'max' });
		const errors = fc.constantFrom(4 * MINUTE, 7 * MINUTE, YEAR);
		const agrees = fc.asyncProperty(errors, waits, async (error, pauses) => {
			const [key, released] = [`k${budget++}`, [0]];
			await passing(1, error, key);
			let time = 0;
			for (const pause of [0, ...pauses]) {
				time += pause;
				const fits = released.filter((then) => then > time - MINUTE).length < 3;
				expect([time, await passing(1, time, key)]).toEqual([time, Number(fits)]);
				if (fits) released.push(time);
			}
		});
		await fc.assert(agrees, { seed: 7, numRuns: places ? 3 : 300 });
	});
});

describe.each(['SQLite', 'PostgreSQL'] as const)('a wrong clock and old data, in %s', (kind) => {
	const places = storePlaces(kind);
	let place, store;
	beforeEach(async () => (store = await (place = await places.create()).open()));
	afterEach(() => jest.restoreAllMocks());

	async function commitAged(...ages) {
		for (const days of ages) await store.commit({ records: records(1, daysAgo(days)) });
	}

	it.each([
		['among old ones', [50, -365, -365, 40, 1], 4],
		['at the start', [-365, 40, 1], 2],
		['before a recent one', [50, -365, 1, 40], 1],
		['at the end', [50, -365], 1],
	])('prunes a record from the future %s by the age of the next', async (_, ages, pruned) => {
		await commitAged(...ages);
		expect(await store.prune(Date.now() - 30 * DAY)).toBe(pruned);
		expect(await store.verify()).toMatchObject({ ok: true, records: ages.length - pruned });
	});

	it('prunes no recent record that was made to look as if from the future', async () => {
		await commitAged(1, 40);
		await place.sql(`UPDATE agent_gates_batches SET latest = ${NOW + YEAR} WHERE last_seq = 1`);
		await expect(store.prune(Date.now() - 30 * DAY)).rejects.toThrow('was edited');
	});

	it('loses nothing to a commit with a clock that is years ahead, and tidies afterwards', async () => {
		const [waiting, execution] = [approval(), { workflowId: 'w1', executionId: '1' }];
		await commitAged(40);
		await store.commit({ records: records(1), approvals: [waiting], runs: [run()] });
		const pruning = await place.open({ retentionDays: 30 });

		jest.spyOn(Date, 'now').mockReturnValue(NOW + 2 * YEAR);
		await pruning.commit({ records: records(1, daysAgo(0)) });
		jest.restoreAllMocks();
		expect(await store.search({}, 9)).toHaveLength(3);

		await pruning.commit({ records: records(1) });
		expect(await store.verify()).toMatchObject({ records: 3, head: { start: { seq: 1 } } });
		expect(await store.approvals(execution)).toHaveLength(1);
		expect(await store.runs(execution)).toHaveLength(1);
	});
});
