import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { records, storePlaces } from './support';

const places = storePlaces('SQLite');
afterEach(() => jest.restoreAllMocks());

it('gives all calls that meet one lock one deadline, and a later lock a new one', async () => {
	let clock = 0;
	jest.spyOn(performance, 'now').mockImplementation(() => clock);
	jest.spyOn(process, 'emitWarning').mockImplementation();
	const place = await places.create();
	const store = await place.open();
	const other = new DatabaseSync(join(place.where, 'store.sqlite'));
	const commit = () =>
		store.commit({ records: records(1) }).then(
			() => 'committed',
			({ message }) => /keeps it locked/.exec(message)?.[0] ?? message,
		);
	async function runClockTo(time) {
		for (await sleep(20); clock < time; await sleep(10)) clock += 500;
	}

	other.exec('BEGIN IMMEDIATE');
	const calls = [commit(), commit(), commit(), commit()];
	await runClockTo(19_500);
	expect(await Promise.race([...calls, 'waiting'])).toBe('waiting');
	// The clock then stands still, so a call with a deadline of its own would never end.
	await runClockTo(20_500);
	expect(await Promise.all(calls)).toEqual(Array(4).fill('keeps it locked'));

	clock += 5000;
	const later = commit();
	await runClockTo(30_000);
	other.close();
	expect(await later).toBe('committed');
});
