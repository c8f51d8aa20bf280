import { proposal, waitFor } from '../../support';
import { DECLINED, NO_ALERTS, alertsFor, codesOf, useExample } from './use-example';

const example = useExample('sql');

/** Proposes the queries in one answer, and reads in the server's log what it was sent. */
async function propose(...queries) {
	const { postgres } = example.stage;
	const from = postgres.log().length;
	const calls = queries.map((query) => proposal('execute_sql', { query }));
	const execution = await example.chat([`[${calls.join(',')}]`]);

	await postgres.query("SELECT 'end of test'");
	await waitFor('the log to catch up', () => postgres.log().includes('end of test', from));
	// The log puts a tab before each further line of a statement.
	const entries = postgres
		.log()
		.slice(from)
		.matchAll(/ LOG: {2}statement: (.*(?:\n\t.*)*)/g);
	const received = [...entries].map(([, statement]) => statement.replaceAll('\n\t', '\n'));
	return {
		execution,
		received: received.filter((statement) => !statement.includes('end of test')),
	};
}

test('a read runs, and returns its rows', async () => {
	const { execution } = await propose('SELECT name FROM customers ORDER BY id');

	expect(JSON.parse(execution.response.body.output)).toEqual([
		{ name: 'Harbour Cafe' },
		{ name: 'Hilltop Bakery' },
	]);
	expect(example.alerts()).toEqual(NO_ALERTS);
});

test.each([
	"SELECT name FROM customers WHERE name ~ '^H.*(e$)'",
	"SELECT 'it''s; -- not a comment', E'\\\\', 'é😀', '100%', '?' FROM orders",
	"SELECT 'costs ${more}' AS price",
	'  SELECT total -- the sum paid\n  FROM orders;\n',
])('the server receives exactly the text that was checked: %j', async (query) => {
	const { execution, received } = await propose(query);

	expect(execution.json('Enforce Tool Call')[0].gate.call.args.query).toBe(query);
	expect(received).toEqual([query]);
});

test.each([
	['a delete', 'DELETE FROM orders', 'sql.write'],
	[
		'a delete inside a read',
		'WITH gone AS (DELETE FROM orders RETURNING id) SELECT * FROM gone',
		'sql.write',
	],
	['a read of another table', 'SELECT * FROM staff', 'sql.table'],
	[
		'a read that the Postgres node would make a delete',
		"SELECT 'a$', '; DELETE FROM orders; --'",
		'sql.rewritten',
	],
	["a read that holds one of n8n's expressions", "SELECT '{{ 6 * 7 }}'", 'sql.rewritten'],
])('%s never reaches the server, and is reported', async (_what, query, code) => {
	const { execution, received } = await propose(query);

	const [stopped] = execution.json('Enforce Tool Call', 2);
	expect(codesOf(stopped)).toContain(code);
	expect(received).toEqual([]);
	expect(example.alerts()).toEqual(alertsFor(stopped));
});

test('a query that needs review is not run, and is reported', async () => {
	const { execution, received } = await propose('SELECT close_account(7)');

	expect(received).toEqual([]);
	expect(example.alerts()).toEqual(alertsFor(execution.json('Enforce Tool Call', 1)[0]));
	expect(execution.response.body).toEqual(DECLINED);
});

test('a comment at the end of one query does not swallow the start of the next', async () => {
	const queries = ['SELECT * FROM orders --', 'SELECT 1\n, 2'];

	expect((await propose(...queries)).received).toEqual(queries);
});
