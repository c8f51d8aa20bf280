import { rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openStore } from '../../src/store/open';
import { agentGates } from '../cli/run-cli';
import { canMount, useSmallDisk } from './small-disk';
import { daysAgo, records } from './support';

(canMount ? describe : describe.skip)('SQLite on a full disk', () => {
	const disk = useSmallDisk(12);
	let store;
	beforeEach(async () => (store = await openStore({ folder: disk.folder })));
	afterEach(() => store.close());

	const command = (...argv) => agentGates([...argv, '--store', disk.folder]);
	const free = () => statfsSync(disk.folder).bavail * statfsSync(disk.folder).bsize;

	function fillDisk() {
		const filler = () =>
			writeFileSync(join(disk.folder, 'filler'), Buffer.alloc(13e6), { flag: 'a' });
		expect(filler).toThrow('ENOSPC');
	}

	async function commitMany(commits, size, days) {
		for (let n = 0; n < commits; n++) await store.commit({ records: records(size, daysAgo(days)) });
	}

	it.each([
		['runs', 10],
		['runs', 400],
		['has stopped', 10],
	])('is pruned after commits filled it, while n8n %s (%d records each)', async (state, size) => {
		await commitMany(2000 / size, size, 40);
		await expect(commitMany(Infinity, size, 1)).rejects.toThrow('agent-gates prune');
		if (state === 'has stopped') await store.close();
		fillDisk();

		expect((await command('prune', '--before', '30d')).stdout).toContain('Pruned 2,000 records');

		await commitMany(100, 10, 0);
		expect(await store.verify()).toMatchObject({ ok: true, head: { start: { seq: 2000 } } });
	});

	it('is exported and pruned after something else filled it, and gives the space back', async () => {
		await commitMany(20, 500, 40);
		await commitMany(1, 5, 0);
		await store.close();
		fillDisk();

		expect((await command('export', '--format', 'jsonl')).stdout.match(/\n/g)).toHaveLength(10_006);
		expect((await command('prune', '--before', '30d')).stdout).toContain('Pruned 10,000 records');

		expect(free()).toBeGreaterThan(3e6);
		expect(await store.verify()).toMatchObject({ ok: true, records: 5 });
	});

	it('keeps its reserve through a prune that finds nothing', async () => {
		await commitMany(4, 500, 40);
		fillDisk();
		expect((await command('prune', '--before', '90d')).stdout).toContain('Pruned 0 records');
		fillDisk();
		expect((await command('prune', '--before', '30d')).stdout).toContain('Pruned 2,000 records');
	});

	it('does not advise a prune that has just failed', async () => {
		await commitMany(1, 500, 40);
		await store.close();
		rmSync(join(disk.folder, 'store.sqlite-reserve'));
		fillDisk();

		const { status, stderr } = await command('prune', '--before', '30d');

		expect(status).not.toBe(0);
		expect(stderr).toMatch(/free (some space|a few megabytes)/);
		expect(stderr).not.toContain('agent-gates prune');
	});
});
