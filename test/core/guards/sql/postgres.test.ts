import { allows, codesOf, EVERYTHING, guardWith, refuses, ROW_CHANGES } from './support';

describe('a read-only rule', () => {
	allows({}, [
		"SELECT replace(name, 'a', 'b') AS \"delete\", updated_at FROM users -- DROP TABLE users",
		"SELECT '; DELETE FROM users' /* outer /* nested */ ; DELETE FROM users */",
		String.raw`SELECT E'it\'s; DELETE FROM users', $tag$ ; DROP TABLE x $tag$`,
		'TABLE users; VALUES (1); SHOW server_version',
		'EXPLAIN (ANALYZE, BUFFERS) SELECT * FROM users',
		'EXPLAIN DELETE FROM users',
		'BEGIN READ ONLY; SELECT 1; COMMIT',
		"SELECT extract(year FROM now()), trim(both ' ' FROM a), a AT TIME ZONE 'UTC', a SIMILAR TO 'x' FROM t",
		"SELECT substring(a FROM 1 FOR 2), position('a' IN a), (a, b) OVERLAPS (c, d), a LIKE b ESCAPE '!' FROM t",
		'SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY a), count(*) FILTER (WHERE a > 1) FROM t',
		'SELECT rank() OVER w FROM t GROUP BY ROLLUP (a, b) WINDOW w AS (ORDER BY a)',
		'SELECT * FROM generate_series(1, 3) WITH ORDINALITY g, t TABLESAMPLE SYSTEM (1)',
		"SELECT * FROM JSON_TABLE(doc, '$[*]' COLUMNS (a int PATH '$.a')) j",
		'SELECT pg_catalog.lower(a), random(), gen_random_uuid() FROM t',
		'SELECT * FROM t WHERE a = $1 AND b = ANY($2::int[])',
		'SELECT * FROM t WHERE a=? AND b IN (?, ?) AND c BETWEEN ? AND ? AND é = ? LIMIT ? OFFSET ?',
		"SELECT list[low:high], a::text FROM t WHERE doc ? 'key' AND a = :a AND b=:limit",
	]);
	refuses('sql.write', {}, [
		'WITH gone AS (DELETE FROM users RETURNING *) SELECT * FROM gone',
		'(WITH x AS (INSERT INTO t VALUES (1) RETURNING 1) SELECT 1) UNION SELECT 2',
		'SELECT * INTO copy FROM users',
		'SELECT 1 INTO copy UNION SELECT 2',
		'EXPLAIN ANALYZE DELETE FROM users WHERE id = 1',
		'EXPLAIN (ANALYSE) UPDATE users SET a = 1',
		'EXPLAIN SELECT 1; DELETE FROM users',
		String.raw`SELECT 'a\'; DELETE FROM users; --'`,
		'SELECT 1 --\r; DELETE FROM users',
		'DELETE FROM users WHERE id = ?',
		'TRUNCATE users',
		'REFRESH MATERIALIZED VIEW totals',
	]);
	refuses('sql.lock', {}, ['SELECT * FROM t FOR UPDATE', 'SELECT (SELECT 1 FROM t FOR KEY SHARE)']);
	refuses('sql.function-effect', {}, [
		"SELECT nextval('ids')",
		"SELECT * FROM pg_catalog.set_config('role', 'admin', false)",
		'SELECT 1 ORDER BY pg_sleep(10)',
		'SELECT sum(a) OVER (PARTITION BY pg_advisory_lock(1)) FROM t',
		'SELECT (10).pg_sleep',
	]);
	refuses('sql.outside', {}, [
		"SELECT pg_read_file('/etc/hostname')",
		"SELECT f.pg_read_file FROM unnest(ARRAY['/etc/hostname']) f",
		"SELECT query_to_xml('SELECT 1', true, true, '')",
		"SELECT * FROM dblink('', 'SELECT 1') AS t (a int)",
	]);
	refuses('sql.function-unknown', {}, [
		'SELECT * FROM close_accounts()',
		'SELECT public.lower(a) FROM t',
		'SELECT "LOWER"(a) FROM t',
		'SELECT 1 OPERATOR(tools.+) 1',
		'SELECT * FROM t TABLESAMPLE homemade (1)',
	]);

	it('names the statement for the person, and the way out for the agent', async () => {
		expect((await guardWith())('DELETE FROM users')).toMatchObject([
			{
				code: 'sql.write',
				verdict: 'block',
				message: 'DELETE changes data, and this tool may only read.',
				feedback: expect.stringContaining('Send a read-only query.'),
			},
		]);
	});
});

describe('a rule that allows everything that can be allowed', () => {
	allows({ allow: EVERYTHING }, [
		"CREATE TABLE t (id serial PRIMARY KEY, a text DEFAULT now() CHECK (a <> ''), b int REFERENCES u)",
		'ALTER TABLE t ADD COLUMN c int, DROP COLUMN b; ALTER TABLE t RENAME TO u',
		'CREATE INDEX ON t (lower(a)); CREATE VIEW v AS SELECT 1; DROP VIEW v; TRUNCATE t',
		"INSERT INTO t VALUES (nextval('ids'))",
		'BEGIN; SELECT * FROM t FOR UPDATE; UPDATE t SET a = 1 WHERE id = 2; COMMIT',
	]);
	refuses('sql.statement', { allow: EVERYTHING }, [
		'CALL close_accounts()',
		'SET ROLE admin',
		'GRANT ALL ON t TO public',
		'COPY t FROM STDIN',
		'PREPARE p AS SELECT 1',
		'LOCK t',
		'BEGIN',
		'COMMIT; SELECT 1',
		'BEGIN READ WRITE; SELECT 1; COMMIT',
		'BEGIN; SELECT 1; COMMIT AND CHAIN',
		"CREATE FUNCTION f() RETURNS int AS 'SELECT 1' LANGUAGE sql",
		'ALTER TABLE t DISABLE ROW LEVEL SECURITY',
		'ALTER TABLE t OWNER TO someone',
		'TRUNCATE t CASCADE',
		'DROP SCHEMA public CASCADE',
	]);
	refuses('sql.outside', { allow: EVERYTHING }, [
		"DO 'BEGIN END'",
		"COPY t TO PROGRAM 'cat'",
		"CREATE TABLE t (a text DEFAULT pg_read_file('x'))",
		"ALTER TABLE t ALTER a TYPE text USING pg_read_file('x')",
	]);
});

describe('a statement that does several things', () => {
	it.each([
		['INSERT INTO t VALUES (1) ON CONFLICT (a) DO UPDATE SET b = 1', ['insert', 'update']],
		['INSERT INTO t VALUES (1) ON CONFLICT DO NOTHING', ['insert']],
		['INSERT INTO t SELECT * FROM u', ['insert', 'read']],
		[
			'MERGE INTO t USING u ON t.a = u.a WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (1)',
			['read', 'insert', 'delete'],
		],
	] as const)('needs each permission: %s', async (query, needed) => {
		expect(await codesOf(query, { allow: [...needed] })).toEqual([]);
		for (const missing of needed) {
			const allow = EVERYTHING.filter((permission) => permission !== missing);
			expect(await codesOf(query, { allow })).not.toEqual([]);
		}
	});
});

describe('requireWhere', () => {
	allows({ allow: ROW_CHANGES }, [
		'DELETE FROM t USING u WHERE t.a = u.a AND u.b = 1',
		'DELETE FROM t WHERE CURRENT OF c',
		'DELETE FROM t WHERE a = ANY($1)',
	]);
	refuses('sql.every-row', { allow: ROW_CHANGES }, [
		"DELETE FROM t WHERE 't'::boolean",
		'DELETE FROM t WHERE a IS NOT DISTINCT FROM a',
		'DELETE FROM t WHERE (a = a) IS NOT FALSE',
		'DELETE FROM t USING u WHERE u.id = 1',
		'WITH gone AS (DELETE FROM t RETURNING 1) SELECT 1 FROM gone WHERE a = 1',
		'MERGE INTO t USING u ON true WHEN MATCHED THEN DELETE',
		'MERGE INTO t USING u ON false WHEN NOT MATCHED BY SOURCE THEN DELETE',
	]);
});

describe('tables', () => {
	const tables = ['users', 'Orders', '"Line Items"', 'reporting.*', 'sales.leads'];
	allows({ tables }, [
		'SELECT * FROM USERS, "users", public.users, orders, "Orders", "Line Items"',
		'SELECT * FROM reporting.daily, sales.leads',
		'WITH RECURSIVE a AS (SELECT * FROM b), b AS (SELECT * FROM b) SELECT * FROM a',
	]);
	refuses('sql.table', { tables }, [
		'SELECT * FROM "USERS"',
		'SELECT * FROM "line items"',
		'SELECT * FROM "PUBLIC".users',
		'SELECT * FROM "sales.leads"',
		'SELECT * FROM leads',
		String.raw`SELECT * FROM U&"s\0065crets"`,
		'WITH secrets AS (SELECT * FROM secrets) SELECT * FROM secrets',
		'WITH a AS (SELECT * FROM secrets), secrets AS (SELECT 1) SELECT * FROM a',
		'WITH "Secrets" AS (SELECT 1) SELECT * FROM secrets',
	]);
	refuses('sql.table', { tables: ['public.*'] }, ['SELECT * FROM pg_class']);
	refuses('sql.table', { tables, allow: EVERYTHING }, [
		'WITH secrets AS (SELECT 1) DELETE FROM secrets WHERE a = 1',
		'CREATE TABLE users (LIKE secrets)',
		'ALTER TABLE users ADD FOREIGN KEY (a) REFERENCES secrets',
	]);
	refuses('sql.sensitive-table', {}, ['SELECT * FROM pg_shadow', 'TABLE pg_catalog.pg_stats']);
	allows({ tables: ['pg_stats'] }, ['TABLE pg_catalog.pg_stats']);
});

describe('denyColumns', () => {
	refuses('sql.column', { denyColumns: ['users.ssn'], allow: EVERYTHING }, [
		'TABLE users',
		'SELECT u FROM users u',
		'SELECT to_jsonb(users) FROM users',
		'SELECT (u).ssn FROM users u',
		'SELECT u.row_to_json FROM users u',
		'SELECT c FROM users u (a, b, c)',
		'SELECT j.ssn FROM (users JOIN orders ON true) j',
		'SELECT c FROM (users JOIN orders ON true) j (a, b, c)',
		'SELECT x.a FROM users u, LATERAL (SELECT u.ssn) x (a)',
		'DELETE FROM users WHERE id = 1 RETURNING *',
		'UPDATE users SET a = 1 WHERE id = 1 RETURNING WITH (OLD AS o) o.ssn',
		'INSERT INTO users (id) VALUES (1) ON CONFLICT (ssn) DO NOTHING',
		'SELECT most_common_vals FROM pg_stats',
		'CREATE TABLE child () INHERITS (users)',
	]);
});
