import { allows, EVERYTHING, refuses } from './support';

const dialect = 'sqlite';

describe('a read-only rule', () => {
	allows({ dialect }, [
		'SELECT [delete], `drop`, interval, top, user FROM t WHERE a = ?1 AND b = @b AND c = $c',
		"SELECT a == b, a ISNULL, a NOTNULL, a IS NOT b, a NOT GLOB 'x', a COLLATE NOCASE, doc ->> '$.a', x'00' FROM t",
		"SELECT strftime('%Y', a), iif(a, 1, 0), trim(a, 'x'), count(*) FILTER (WHERE a) FROM t INDEXED BY i",
		"SELECT value FROM t, json_each(t.doc), pragma_table_info('t') LIMIT 1, 2",
		'WITH c AS MATERIALIZED (SELECT 1) SELECT * FROM c',
		"PRAGMA table_info(t); PRAGMA index_list('t'); PRAGMA table_list",
		'EXPLAIN QUERY PLAN SELECT 1',
	]);
	refuses('sql.write', { dialect }, [
		String.raw`SELECT 'a\'; DELETE FROM users; --'`,
		'SELECT 1--1\n; DELETE FROM users',
		'SELECT 1 /* /* */; DELETE FROM users -- */',
		"SELECT 1 AS [']; DELETE FROM users --']",
	]);
	refuses('sql.unreadable', { dialect }, ["SELECT $a(');DELETE/**/FROM/**/users;--')"]);
	refuses('sql.statement', { dialect, allow: EVERYTHING }, [
		'PRAGMA writable_schema = 1',
		'PRAGMA journal_mode = off',
		'PRAGMA user_version(3)',
		'EXPLAIN PRAGMA foreign_keys = 0',
		'VACUUM',
		'BEGIN EXCLUSIVE; SELECT 1; COMMIT',
		'CREATE VIRTUAL TABLE t USING csv (filename = x)',
		'CREATE TRIGGER g AFTER INSERT ON t BEGIN SELECT 1; END',
	]);
	refuses('sql.outside', { dialect, allow: EVERYTHING }, [
		"ATTACH 'other.db' AS other",
		"VACUUM main INTO 'copy.db'",
		"SELECT load_extension('x'), 1",
		"SELECT readfile('key.pem')",
		"SELECT data FROM fsdir WHERE path = 'key.pem'",
		'SELECT data FROM sqlite_dbpage',
	]);
	refuses('sql.function-effect', { dialect }, ['SELECT * FROM pragma_optimize']);
});

describe('changes', () => {
	allows({ dialect, allow: ['insert'] }, [
		'INSERT OR IGNORE INTO t VALUES (1) RETURNING id',
		'INSERT INTO t VALUES (1) ON CONFLICT (a) DO NOTHING',
	]);
	refuses('sql.write', { dialect, allow: ['insert'] }, [
		'INSERT INTO t VALUES (1) ON CONFLICT (a) DO UPDATE SET b = excluded.b',
	]);
	refuses('sql.write', { dialect, allow: ['insert', 'update'] }, [
		'INSERT OR REPLACE INTO t VALUES (1)',
		'REPLACE INTO t VALUES (1)',
		'UPDATE OR REPLACE t SET a = 1 WHERE b = 1',
	]);
});

describe('tables and columns', () => {
	const tables = ['users'];
	allows({ dialect, allow: EVERYTHING, tables }, [
		'SELECT * FROM MAIN."USERS"',
		'WITH a AS (SELECT * FROM B), b AS (SELECT 1) SELECT * FROM a',
	]);
	refuses('sql.table', { dialect, allow: EVERYTHING, tables }, [
		"SELECT * FROM 'secrets'",
		'SELECT * FROM temp.users',
		'SELECT * FROM uſers',
		'SELECT 1 WHERE 1 IN secrets',
		'PRAGMA table_info(secrets)',
		'WITH secrets AS (SELECT 1) DELETE FROM secrets WHERE a = 1',
		'UPDATE secrets SET a = 1 FROM users secrets WHERE b = 1',
	]);
	refuses('sql.column', { dialect, allow: EVERYTHING, denyColumns: ['users.ssn'] }, [
		"SELECT 'users'.'ssn' FROM users",
		"SELECT 'users'.* FROM users",
		'SELECT (1, 2) IN users',
		'SELECT value FROM users, json_each(ssn)',
		"UPDATE users SET ('ssn', a) = (1, 2) WHERE id = 1",
		'DELETE FROM users WHERE id = 1 RETURNING *',
	]);
});
