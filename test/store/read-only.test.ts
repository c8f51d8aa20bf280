import * as fs from 'node:fs';
import os from 'node:os';
import { join } from 'node:path';
import { isRoot } from '../../scripts/setup/command';
import { agentGates } from '../cli/run-cli';
import { removeFolder, temporaryFolder } from '../support/service';
import { canMount, useSmallDisk } from './small-disk';
import { records, storePlaces } from './support';

/** Root ignores the modes of files, and so needs a read-only mount. */
function useLockableFolder() {
	if (isRoot()) return useSmallDisk(8);
	const disk = {
		folder: '',
		makeReadOnly() {
			for (const name of fs.readdirSync(disk.folder)) fs.chmodSync(join(disk.folder, name), 0o400);
			fs.chmodSync(disk.folder, 0o500);
		},
	};
	beforeEach(() => void (disk.folder = temporaryFolder('copy')));
	afterEach(() => (fs.chmodSync(disk.folder, 0o700), removeFolder(disk.folder)));
	return disk;
}

(isRoot() && !canMount ? describe.skip : describe)('a read-only copy', () => {
	const places = storePlaces('SQLite');
	const disk = useLockableFolder();
	afterEach(() => jest.restoreAllMocks());

	it.each([
		['of a closed store', 'closed', []],
		['of a closed store without a log', 'no log', []],
		['with its newest records in the log', 'open', ['-wal']],
		['with the log and its index', 'open', ['-wal', '-shm']],
	])('%s is read whole', async (_, state, sideFiles) => {
		const place = await places.create();
		const store = await place.open();
		await store.commit({ records: records(2) });
		await store.close();
		await store.commit({ records: records(3) });
		if (state !== 'open') await store.close();
		if (state === 'no log') await place.sql('PRAGMA journal_mode = DELETE');
		// A file URL would misread these characters.
		const copy = join(disk.folder, 'copy #1 100%?.sqlite');
		for (const suffix of ['', ...sideFiles]) {
			fs.copyFileSync(join(place.where, `store.sqlite${suffix}`), copy + suffix);
		}
		fs.copyFileSync(join(place.where, 'signing-key.pem'), join(disk.folder, 'signing-key.pem'));
		disk.makeReadOnly();

		const command = async (...argv) => (await agentGates([...argv, '--store', copy])).stdout;
		expect(await command('verify')).toContain('OK: 5 records');
		expect((await command('logs', '--json')).match(/\n/g)).toHaveLength(5);
		expect((await command('export', '--format', 'jsonl')).match(/\n/g)).toHaveLength(6);
		expect(await command('status')).toContain('5');
		expect(await command('head')).toContain('"seq":5');
	});

	it('is not read without its log, where that cannot be copied', async () => {
		const place = await places.create();
		await (await place.open()).commit({ records: records(2) });
		fs.cpSync(place.where, disk.folder, {
			recursive: true,
			filter: (file) => !file.endsWith('-shm'),
		});
		disk.makeReadOnly();
		jest.spyOn(os, 'tmpdir').mockReturnValue(disk.folder);

		const { stdout, stderr } = await agentGates(['verify', '--store', disk.folder]);

		expect([stdout, stderr]).toEqual(['', expect.stringContaining('with its -wal file failed')]);
	});
});
