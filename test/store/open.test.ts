import * as fs from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { rotateKeyFile } from '../../src/store/folder';
import { openStore } from '../../src/store/open';
import { checkpointAside } from '../../src/store/sqlite/checkpoint';
import { daysAgo, records, storePlaces } from './support';

const places = storePlaces('SQLite');
let place;
const file = (name) => join(place.where, name);
beforeEach(async () => (place = await places.create()));
afterEach(() => {
	jest.restoreAllMocks();
	delete process.env.AGENT_GATES_RETENTION_DAYS;
});

it('makes its folder, key and database for their owner alone', async () => {
	const store = await place.open({ folder: file('new') });
	await store.commit({ records: records(1) });
	const mode = (name) => fs.statSync(file(`new/${name}`)).mode & 0o777;
	expect(mode('')).toBe(0o700);
	expect(fs.readdirSync(file('new')).map((name) => [name, mode(name)])).toEqual(
		[
			'signing-key.pem',
			'store.sqlite',
			'store.sqlite-reserve',
			'store.sqlite-shm',
			'store.sqlite-wal',
		].map((name) => [name, 0o600]),
	);
});

it('gives the same store again', async () => {
	expect(await place.open()).toBe(await place.open());
});

it('signs with a rotated key from the next run on', async () => {
	await (await place.open()).commit({ records: records(1) });
	rotateKeyFile(place.where);
	const store = await place.open();
	await store.commit({ records: records(1) });
	const { ok, head } = await store.verify();
	expect([ok, head.keys.length]).toEqual([true, 2]);
});

it('never writes to a database that was deleted under it', async () => {
	const store = await place.open();
	await store.commit({ records: records(2) });
	fs.rmSync(place.where, { recursive: true });
	await expect(store.commit({ records: records(1) })).rejects.toThrow('store.sqlite');

	await (await place.open()).commit({ records: records(1) });
	expect(await (await place.read()).summary()).toMatchObject({ records: 1 });
});

it('makes no second key for a store whose key is gone, and works once it is back', async () => {
	await (await place.open()).commit({ records: records(1) });
	fs.renameSync(file('signing-key.pem'), file('aside'));
	await expect(place.open()).rejects.toThrow('is missing. Restore it from a backup');
	fs.renameSync(file('aside'), file('signing-key.pem'));
	expect(await (await place.open()).verify()).toMatchObject({ ok: true, records: 1 });
});

it.each([
	['signing-key.pem', '', 'is empty'],
	['signing-key.pem', 'hello', 'signing-key.pem cannot be read'],
	['store.sqlite', 'hello'.repeat(999), 'not a database. Restore the file'],
])('names the cause when %s is damaged', async (name, content, cause) => {
	await (await place.open()).close();
	fs.rmSync(file(name));
	fs.writeFileSync(file(name), content);
	await expect(place.open({ retentionDays: 1 })).rejects.toThrow(cause);
});

it('names a folder that cannot be one', async () => {
	fs.writeFileSync(file('plain'), '');
	await expect(place.open({ folder: file('plain') })).rejects.toThrow('It must be a folder');
});

it("waits for another program's lock without stalling this process", async () => {
	const store = await place.open();
	const other = new DatabaseSync(file('store.sqlite'));
	other.exec('BEGIN IMMEDIATE');
	const committing = store.commit({ records: records(1) }).then(() => 'committed');
	expect(await Promise.race([committing, sleep(50, 'waiting')])).toBe('waiting');
	other.close();
	expect(await committing).toBe('committed');
});

it('names the fix on a Node without SQLite, and makes no files', async () => {
	jest.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
	await expect(place.open()).rejects.toThrow('Use Node 22.13 or later, or the PostgreSQL store');
	expect(fs.readdirSync(place.where)).toEqual([]);
});

it('refuses PostgreSQL without a signing key', async () => {
	await expect(openStore({ postgres: {} })).rejects.toThrow('needs a signing key');
});

it('takes the retention from the environment', async () => {
	await (await place.open()).commit({ records: records(2, daysAgo(31)) });
	process.env.AGENT_GATES_RETENTION_DAYS = ' 30 ';
	await (await place.open()).commit({ records: records(1) });
	expect(await (await place.read()).summary()).toMatchObject({ records: 1 });
});

it.each(['30d', '-1'])('refuses a retention of %s', async (setting) => {
	process.env.AGENT_GATES_RETENTION_DAYS = setting;
	await expect(place.open()).rejects.toThrow('Set it to a number of days');
});

it('copies a large commit out of its log before the next write, which then reuses the log', async () => {
	const store = await place.open();
	const large = () => ({ records: records(50, { reply: 'x'.repeat(100_000) }) });
	const megabytes = (name) => Math.floor(fs.statSync(file(name)).size / 1e6);
	await store.commit(large());
	await store.commit(large());
	await store.commit({ records: records(1) });

	expect([megabytes('store.sqlite'), megabytes('store.sqlite-wal')]).toEqual([10, 5]);
	expect(await store.verify()).toMatchObject({ ok: true, records: 101 });
});

it('makes no database for the sake of that copy', async () => {
	await checkpointAside(file('store.sqlite'));
	expect(fs.readdirSync(place.where)).toEqual([]);
});
