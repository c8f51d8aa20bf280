import { allows, EVERYTHING, guardWith, refuses, ROW_CHANGES } from './support';

const dialect = 'mysql';

describe('a read-only rule', () => {
	allows({ dialect }, [
		'SELECT `delete`, t.update, "a; DROP TABLE t", 2fa, 1--1 FROM t # ; DELETE FROM t',
		String.raw`SELECT 'O\'Brien', 'D\'Arc', 'C:\\', '50\%'`,
		String.raw`SELECT "say \"hi\"";`,
		"SELECT a DIV 2, a MOD 2, !a, a XOR b, BINARY a, a <=> b, doc->>'$.a', a RLIKE 'x', a SOUNDS LIKE b FROM t",
		"SELECT x'00', b'01', 0x1F, N'a', _utf8mb4'a', DATE '2020-01-01', @a, @@version FROM DUAL",
		"SELECT DATE_ADD(a, INTERVAL '1:1' HOUR_MINUTE), EXTRACT(YEAR_MONTH FROM a), TRIM(BOTH FROM a) FROM t",
		"SELECT GROUP_CONCAT(DISTINCT a ORDER BY b SEPARATOR ','), CONVERT(a USING utf8) FROM t USE INDEX (i) LIMIT 1, 2",
		"SELECT /*+ MAX_EXECUTION_TIME(1000) */ a FROM t WHERE MATCH (a) AGAINST ('x') GROUP BY a WITH ROLLUP",
		"SELECT * FROM JSON_TABLE('[]', '$[*]' COLUMNS (a int PATH '$.a', n FOR ORDINALITY)) j",
		'SELECT CAST(a AS CHAR(10) CHARACTER SET utf8), CHAR(65, 66 USING utf8) FROM t',
		'SELECT top, sample, sort, settings FROM t',
		"SHOW TABLES; SHOW FULL COLUMNS FROM t LIKE 'a%'; SHOW CREATE TABLE t; DESCRIBE t; TABLE t",
		'EXPLAIN FORMAT=JSON SELECT 1; EXPLAIN DELETE FROM t',
	]);
	refuses('sql.write', { dialect }, [
		'SELECT 1--1; DELETE FROM users',
		'SELECT 1 /* /* */; DELETE FROM users -- */',
		"SELECT 1 # '\n; DELETE FROM users -- '",
		"SELECT 1 -- \r'\n; DELETE FROM users -- '",
		String.raw`SELECT 'a\\'; DELETE FROM users`,
		'SELECT `a\\`; DELETE FROM users -- `',
		'EXPLAIN ANALYZE DELETE FROM users',
		'REPLACE INTO users VALUES (1)',
		'RENAME TABLE a TO b',
		'TRUNCATE users',
	]);
	refuses('sql.ambiguous', { dialect }, [
		'SELECT 1 /*!50000 ; DELETE FROM users */',
		'SELECT 1 /*M! ; DELETE FROM users */',
		'SELECT /*+ SET_VAR(sql_mode = ansi) */ 1',
		String.raw`SELECT 'a\'; DELETE FROM users; -- '`,
		String.raw`SELECT 'a\'; DELETE FROM users; '`,
		String.raw`SELECT 'a\'', 1 AS "b\"; DELETE FROM users; -- "`,
		'SELECT 1e0from users',
		'SELECT 1.e(a) FROM t',
	]);
	refuses('sql.outside', { dialect, allow: EVERYTHING }, [
		"SELECT a FROM t INTO OUTFILE '/tmp/a'",
		"SELECT a INTO/**/DUMPFILE '/tmp/a' FROM t",
		"SELECT `LOAD_FILE`('/etc/hostname')",
		"LOAD DATA INFILE '/tmp/a' INTO TABLE t",
	]);
	refuses('sql.statement', { dialect, allow: EVERYTHING }, [
		'CALL close_accounts()',
		'DO 1',
		'SET GLOBAL general_log = 1',
		'USE other',
		'HANDLER t OPEN',
		'SELECT a INTO @a FROM t',
		'SELECT @a := 1',
		'SELECT NEXT VALUE FOR ids',
		'SHOW STATUS WHERE sleep(1)',
		'DROP DATABASE shop',
		'CREATE TABLE t (a int) ENGINE=MERGE UNION=(secrets)',
		"CREATE TABLE t (a int) ENGINE=FEDERATED CONNECTION='other'",
	]);

	refuses('sql.unreadable', { dialect, allow: EVERYTHING }, [
		"CREATE TABLE t (a int) DATA DIRECTORY='/tmp'",
	]);
	refuses('sql.lock', { dialect }, [
		'SELECT 1 FROM t FOR UPDATE',
		'SELECT 1 FROM t LOCK IN SHARE MODE',
	]);
	refuses('sql.function-effect', { dialect }, [
		'SELECT SLEEP(9)',
		"SELECT 1 WHERE get_lock('a', 9)",
	]);
	refuses('sql.sensitive-table', { dialect }, ['SELECT * FROM `mysql`.`user`']);
});

describe('changes', () => {
	allows({ dialect, allow: EVERYTHING, tables: ['t', 'u'] }, [
		'INSERT IGNORE INTO t SET a = 1 ON DUPLICATE KEY UPDATE a = VALUES(a)',
		'UPDATE LOW_PRIORITY IGNORE t SET a = 1 WHERE b = 1 ORDER BY b LIMIT 1',
		'UPDATE t, u SET t.a = 1 WHERE t.b = u.b',
		'DELETE x FROM t x LEFT JOIN u ON u.id = x.id WHERE u.id IS NULL',
		"CREATE TABLE t (id int unsigned AUTO_INCREMENT, e enum('a') COMMENT 'x', KEY (e)) ENGINE=InnoDB DEFAULT CHARSET=utf8",
		'ALTER TABLE t MODIFY a bigint NOT NULL AFTER b; DROP INDEX i ON t',
	]);
	refuses('sql.write', { dialect, allow: ['insert'] }, [
		'INSERT INTO t VALUES (1) ON DUPLICATE KEY UPDATE a = 1',
		'REPLACE INTO t VALUES (1)',
	]);
	refuses('sql.every-row', { dialect, allow: ROW_CHANGES }, [
		'DELETE FROM t WHERE 1',
		'DELETE FROM t WHERE "a" <> "b"',
		'DELETE FROM t WHERE a <=> a',
		'DELETE FROM t WHERE id = 1 || 1',
		'DELETE FROM t WHERE @a IS NULL',
		'DELETE FROM t LIMIT 5',
	]);
});

describe('tables and columns', () => {
	refuses('sql.table', { dialect, allow: EVERYTHING, tables: ['users'] }, [
		'WITH secrets AS (SELECT * FROM secrets) SELECT * FROM secrets',
		'WITH Secrets AS (SELECT 1) SELECT * FROM secrets',
		'SELECT 1 UNION TABLE secrets',
		'SELECT * FROM `dual`',
		'DESCRIBE secrets',
		'CREATE TABLE users LIKE secrets',
	]);
	refuses('sql.protected', { dialect, allow: EVERYTHING }, [
		'UPDATE IGNORE agent_gates_records SET a = 1 WHERE b = 1',
	]);
	refuses('sql.column', { dialect, allow: EVERYTHING, denyColumns: ['users.ssn', 'users.uuid'] }, [
		'TABLE users',
		'SELECT shop.users.ssn FROM shop.users',
		"SELECT uuid 'alias' FROM users",
		"SELECT id FROM users WHERE MATCH (ssn) AGAINST ('1')",
		'SELECT x.a FROM users, LATERAL (SELECT ssn AS a) x',
		"SELECT j.a FROM users, JSON_TABLE(ssn, '$[*]' COLUMNS (a int PATH '$.a')) j",
		'INSERT INTO t (a) SELECT id FROM users ON DUPLICATE KEY UPDATE a = users.ssn',
	]);
});

describe('a script that would take long to read', () => {
	it('is refused past 10,000 statements', async () => {
		const guard = await guardWith({ dialect: 'mysql' });

		expect(guard('SELECT 1;'.repeat(10_001))).toMatchObject([{ code: 'sql.unreadable' }]);
	});

	it('has one allowance of time for all its statements', async () => {
		const guard = await guardWith({ dialect: 'mysql' });
		let now = 0;
		const clock = jest.spyOn(performance, 'now').mockImplementation(() => (now += 500));

		const [many, few] = [guard('SELECT 1;'.repeat(20)), guard('SELECT 1;'.repeat(2))];
		clock.mockRestore();

		expect([many, few]).toMatchObject([[{ code: 'sql.unreadable' }], []]);
	});
});
