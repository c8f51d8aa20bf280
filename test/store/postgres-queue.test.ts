import { PostgresDatabase } from '../../src/store/postgres';
import { storePlaces } from './support';

const CONNECT_WAIT_MS = 20_000;

const places = storePlaces('PostgreSQL');
let database, writes;

/** A write that keeps the only connection until it is told to end. */
function slowWrite() {
	const [started, ending] = [Promise.withResolvers(), Promise.withResolvers()];
	const done = database.write(() => (started.resolve(), ending.promise));
	const outcome = done.then(
		() => 'committed',
		(error) => error.message,
	);
	return { started: started.promise, outcome, end: () => (ending.resolve(), outcome) };
}

beforeEach(async () => {
	const { options } = await places.create();
	jest.useFakeTimers({ doNotFake: ['nextTick'] });
	database = new PostgresDatabase({ ...options.postgres, max: 1 });
	writes = [slowWrite(), slowWrite(), slowWrite()];
	await writes[0].started;
});
afterEach(async () => {
	await Promise.all(writes.map(({ end }) => end()));
	await database.close();
	jest.useRealTimers();
});

test('a call waits for a connection as long as the calls before it get through', async () => {
	await writes[0].end();
	await writes[1].started;
	await jest.advanceTimersByTimeAsync(CONNECT_WAIT_MS);

	expect(await Promise.all(writes.map(({ end }) => end()))).toEqual(Array(3).fill('committed'));
});

test('it fails if none gets through', async () => {
	await jest.advanceTimersByTimeAsync(CONNECT_WAIT_MS);

	for (const { outcome } of writes.slice(1)) expect(await outcome).toContain('timeout exceeded');
});

test('it fails if the queue moves and then stands still', async () => {
	await writes[0].end();
	await writes[1].started;
	await jest.advanceTimersByTimeAsync(2 * CONNECT_WAIT_MS);

	expect(await writes[2].outcome).toContain('timeout exceeded');
});
