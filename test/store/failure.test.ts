import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { chargeIn, holdCall, openReview } from './steps';
import { otherProcess, records, storePlaces } from './support';

describe.each(['SQLite', 'PostgreSQL'] as const)('several processes on %s', (kind) => {
	const places = storePlaces(kind);
	let place, processes;
	beforeEach(async () => {
		place = await places.create();
		processes = await Promise.all([1, 2, 3].map(() => otherProcess(place.options)));
	});
	afterEach(() => Promise.all(processes.map((one) => one.kill())));

	const atOnce = (count, method, args) =>
		Promise.all(Array.from({ length: count }, (_, n) => processes[n % 3].call(method, ...args())));

	it('make one store and one chain, although all start at once', async () => {
		await atOnce(90, 'commit', () => [{ records: records(3) }]);
		expect(await (await place.open()).verify()).toMatchObject({ ok: true, records: 270 });
	});

	it('let exactly 10 of 100 calls through a limit of 10', async () => {
		const charge = { key: 'refunds', amount: 1, max: 10, perSeconds: 3600 };
		const answers = await atOnce(100, 'chargeIn', () => [[[charge]], Date.now()]);
		expect(answers.filter(([refusal]) => refusal === undefined)).toHaveLength(10);
	});

	it('settle an approval once, of twenty tries', async () => {
		const store = await place.open();
		await openReview(store, await holdCall(store, 'waiting'));
		const answers = await atOnce(20, 'approve', () => ['waiting']);
		expect(answers.toSorted()).toEqual(['approved', ...Array(19).fill('decided')]);
		expect(await store.search({ kind: 'approval' }, 9)).toHaveLength(1);
	});

	it('lose no confirmed commit to kill -9, and keep no half of one', async () => {
		const confirmed = [];
		const writeUntilKilled = async (writer, number) => {
			const commit = (n) => {
				const executionId = `${number}-${n}`;
				const done = writer.call('commit', { records: records(700, { executionId }) });
				return done.then(() => confirmed.push(executionId));
			};
			const queued = Array.from({ length: 12 }, (_, n) => commit(n));
			await queued[1];
			await sleep(number * 7);
			await Promise.allSettled([writer.kill(), ...queued]);
		};
		await Promise.all(processes.map(writeUntilKilled));

		const store = await place.open();
		await store.commit({ records: records(700) });
		const { ok, records: count } = await store.verify();
		expect([ok, count % 700]).toEqual([true, 0]);
		for (const executionId of confirmed) {
			expect(await store.search({ executionId }, 1000)).toHaveLength(700);
		}
	});
});

describe('SQLite on a disk that takes no more', () => {
	const places = storePlaces('SQLite');

	it('refuses the commit, says why, and leaves the trail sound', async () => {
		const place = await places.create();
		// A limit on the size of files fails a write as a full disk does, and needs no privileges.
		const limited = ['-c', 'ulimit -f 1024 && exec "$0" "$@"', process.execPath];
		const writer = await otherProcess(place.options, { execPath: 'sh', execArgv: limited });
		try {
			await writer.call('commit', { records: records(2) });
			await expect(writer.call('commit', { records: records(5000) })).rejects.toThrow(
				/free some space/i,
			);
			await writer.call('commit', { records: records(1) });
		} finally {
			await writer.kill();
		}
		expect(await (await place.open()).verify()).toMatchObject({ ok: true, records: 3 });
	});
});

describe('PostgreSQL in trouble', () => {
	const places = storePlaces('PostgreSQL');

	it('refuses everything while the server is down, and recovers by itself', async () => {
		const place = await places.create();
		const store = await place.open();
		await store.commit({ records: records(2) });
		await places.server.kill();
		const why = /postgres:\/\/127\.0\.0\.1:\d+\/db_\w+ failed: .* Check that the server is running/;
		await expect(store.commit({ records: records(1) })).rejects.toThrow(why);
		await expect(chargeIn(store, [[{ key: 'k', amount: 1, max: 9 }]], 1)).rejects.toThrow(why);
		await expect(place.open({ retentionDays: 9 })).rejects.toThrow('the connection was refused');

		await places.server.restart();
		await store.commit({ records: records(1) });
		const reopened = await place.open({ retentionDays: 9 });
		expect(await reopened.verify()).toMatchObject({ ok: true, records: 3 });
	});

	it("keeps a confirmed commit through a crash, although the server's default would not", async () => {
		const place = await places.create();
		await place.sql(
			`ALTER DATABASE ${place.options.postgres.database} SET synchronous_commit = off`,
		);
		const store = await place.open();
		for (let commits = 0; commits < 5; commits++) await store.commit({ records: records(1) });
		await places.server.restart();
		expect(await store.verify()).toMatchObject({ ok: true, records: 5 });
	});

	it("says to free space when the server's disk is full", async () => {
		const place = await places.create();
		const store = await place.open();
		await place.sql(`CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS
			$$ BEGIN RAISE disk_full; END $$;
			CREATE TRIGGER no_space BEFORE UPDATE ON agent_gates_head EXECUTE FUNCTION no_space()`);
		await expect(store.commit({ records: records(1) })).rejects.toThrow(
			/Free some space on the server's disk, or enlarge it\. Even a removal needs room/,
		);
		expect(await store.search({}, 9)).toEqual([]);
	});

	it.each([
		[{ password: 'not-the-password' }, 'Correct the user and the password'],
		[{ database: 'absent' }, 'Create the database'],
		[{ ssl: true }, 'SSL settings'],
	])('names the fix for %j, and no password', async (mistake, fix) => {
		const place = await places.create();
		const postgres = { ...place.options.postgres, ...mistake };
		const { message } = await place.open({ postgres }).catch((error) => error);
		expect(message).toContain(fix);
		expect(message).not.toContain(postgres.password);
	});

	it('fails, and does not crash, when the server hangs up at once', async () => {
		const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
		await once(server, 'listening');
		const place = await places.create();
		const postgres = { ...place.options.postgres, port: server.address().port };
		await expect(place.open({ postgres }).finally(() => server.close())).rejects.toThrow(
			'Check that',
		);
	});
});
