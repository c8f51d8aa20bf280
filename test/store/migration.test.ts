import { MIGRATIONS } from '../../src/store/migrations';
import { releasedStore } from '../release/released-store';
import { otherProcess, records, storePlaces } from './support';

describe.each(['SQLite', 'PostgreSQL'] as const)('migrating a released %s store', (kind) => {
	const places = storePlaces(kind);
	let place, count, processes;
	beforeEach(async () => {
		place = await releasedStore(kind, await places.create());
		count = place.contents.records.length;
		processes = [];
	});
	afterEach(() => Promise.all(processes.map((one) => one.kill())));

	async function start(env = {}) {
		const started = await otherProcess(place.options, { env: { ...process.env, ...env } });
		processes.push(started);
		return started;
	}

	const format = async () =>
		Number((await place.sql('SELECT schema_version FROM agent_gates_head'))[0].schema_version);

	const schema = () =>
		place.sql(
			kind === 'SQLite'
				? 'SELECT sql FROM sqlite_schema ORDER BY name'
				: `SELECT table_name, column_name, data_type, is_nullable FROM information_schema.columns
					WHERE table_schema = 'public' ORDER BY 1, 2`,
		);

	it('happens once, although several workers start at once', async () => {
		await Promise.all([start(), start(), start()]);
		await Promise.all(processes.map((one) => one.call('commit', { records: records(1) })));
		expect(await format()).toBe(MIGRATIONS.length);
		expect(await (await place.open()).verify()).toMatchObject({ ok: true, records: count + 3 });
	});

	it('leaves no trace when it is killed halfway, and is done by the next worker', async () => {
		const before = await schema();
		const doomed = await start({ DIE_BEFORE: 'SET schema_version' });
		await expect(doomed.call('commit', { records: records(1) })).rejects.toThrow('has ended');
		expect([await format(), await schema()]).toEqual([1, before]);

		expect(await (await place.open()).verify()).toMatchObject({ ok: true, records: count });
		expect(await schema()).not.toEqual(before);
	});
});
