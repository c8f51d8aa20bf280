import { allows, codesOf, DIALECTS, guardWith, refuses } from './support';

describe.each(DIALECTS)('%s', (dialect) => {
	const changed = [
		"SELECT 'a$', '; DELETE FROM users; --'",
		"SELECT 1 FROM t WHERE name LIKE 'a$'",
		"SELECT '$` ', '$& '",
		"SELECT '$$ '",
		"SELECT '{{ 1 +\n1 }}'",
	];
	refuses('sql.rewritten', { dialect }, changed);
	allows({ dialect, verbatim: true }, changed);
	allows({ dialect }, [
		"SELECT '$.items[0]', '$[*]', '^a($)', 'costs $5', '$5', '$10'",
		`SELECT '{"a":{"b":1}}', '{ {1},{2} }', '}} {{'`,
		'SELECT 1 FROM t WHERE a = $1 AND b = $2 OR c = $1',
		"SELECT 'one'\nFROM t; SELECT 'two\nlines'",
		"SELECT 'two\nlines';\n",
		'/* two\nlines; DROP TABLE t */ SELECT 1',
	]);
});

describe.each(['postgres', 'mysql'] as const)('the driver of the %s node', (dialect) => {
	refuses('sql.rewritten', { dialect }, [
		'SELECT $1^2',
		'SELECT $1:raw',
		'SELECT * FROM $1:name',
		"SELECT $1, 'pasted in: $1'",
		"SELECT $1, '$1'",
		"SELECT '\n; DELETE FROM users; -- '",
		'SELECT 1 /*\n; DELETE FROM users; -- */',
	]);
});

refuses('sql.rewritten', { dialect: 'postgres' }, [String.raw`SELECT '$5', E'\$1'`]);
refuses('sql.rewritten', { dialect: 'mysql' }, ["SELECT 'why?', $1"]);
allows({ dialect: 'postgres' }, ['SELECT $1::json, $2::name']);

it('is firm, and tells the agent a way to rephrase that then passes', async () => {
	expect((await guardWith())("SELECT 1 WHERE a ~ '^a$'")).toMatchObject([
		{ code: 'sql.rewritten', firm: true, feedback: expect.stringContaining('($)') },
	]);
	expect(await codesOf("SELECT 1 WHERE a ~ '^a($)'")).toEqual([]);
});
