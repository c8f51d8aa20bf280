import { allows, codesOf, DIALECTS, EVERYTHING, guardWith, refuses, ROW_CHANGES } from './support';

describe.each(DIALECTS)('%s', (dialect) => {
	describe('a read-only rule', () => {
		allows({ dialect }, [
			"SELECT replace(name, 'a', 'b'), deleted_at, update_count FROM users",
			"SELECT 'DROP TABLE users; it''s' AS \"delete\" /* ; DELETE FROM users */ -- ; DROP TABLE t",
			'\uFEFF\r\nselect 1;\r\n\r\nSELECT 2;;\r\n',
			'SELECT a FROM t WHERE a = ? AND b = :name AND c BETWEEN :start AND :end',
			'SELECT a FROM t WHERE a = $1 AND b = $2',
			'SELECT größe, 名前 FROM bücher',
			'WITH n (i) AS (SELECT 1) SELECT i, count(*) FROM n GROUP BY i HAVING sum(i) > 1 ORDER BY 1',
			'SELECT sum(a) OVER (PARTITION BY b ORDER BY c ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) FROM t',
			'SELECT CASE WHEN a IN (1, 2) THEN CAST(b AS decimal(5, 2)) ELSE coalesce(c, -1.5e3) END FROM t',
			'SELECT a FROM t UNION ALL SELECT a FROM u EXCEPT SELECT (SELECT max(a) FROM v)',
			'BEGIN; SELECT 1; COMMIT',
		]);
		refuses('sql.write', { dialect }, [
			'DELETE FROM users WHERE id = 1',
			'SELECT 1; dElEtE/**/FROM users',
			"SELECT ';'; UPDATE users SET a = 1",
			'INSERT INTO users (a) VALUES (1)',
			'WITH old AS (SELECT 1 AS a) DELETE FROM users WHERE id IN (SELECT a FROM old)',
			'BEGIN; DROP TABLE users; COMMIT',
			'CREATE TABLE t (a int)',
			'ALTER TABLE t ADD b int',
		]);
		refuses('sql.statement', { dialect }, ['GRANT ALL ON t TO someone', 'COMMIT; SELECT 1']);
		refuses('sql.unreadable', { dialect }, [
			'',
			' ; -- nothing',
			'SELECT 1 FROM',
			"SELECT 'open",
			'SELECT 1 /* open',
			'SELECT 1\0; DELETE FROM users',
			'SELECT a FROM t END DELETE FROM users',
		]);

		it('sends an unknown function to review, wherever it stands', async () => {
			const check = await guardWith({ dialect });
			for (const query of [
				'SELECT homemade(1)',
				'SELECT tools.lower(a) FROM t',
				'SELECT * FROM homemade(1)',
				'SELECT 1 FROM t JOIN u ON homemade(1) = 1',
				'SELECT 1 FROM t ORDER BY CAST(homemade(1) AS char)',
				'SELECT sum(a) OVER (ORDER BY homemade(1)) FROM t',
			]) {
				expect(check(query)).toMatchObject([{ code: 'sql.function-unknown', verdict: 'review' }]);
			}
		});

		it('permits the listed functions, and no look-alike', async () => {
			const rule = { dialect, functions: ['Order_Total', 'reporting.*'] };
			expect(await codesOf('SELECT ORDER_TOTAL(1), reporting.daily()', rule)).toEqual([]);
			expect(await codesOf('SELECT other.order_total(1)', rule)).toEqual(['sql.function-unknown']);
		});
	});

	describe('a rule without read', () => {
		const allow = ['insert', 'update'] as const;
		allows({ dialect, allow: [...allow] }, [
			'INSERT INTO t (a) VALUES (1)',
			'UPDATE t SET a = 1 WHERE b = 2',
		]);
		refuses('sql.read', { dialect, allow: [...allow] }, [
			'SELECT 1',
			'INSERT INTO t (a) SELECT a FROM u',
		]);
	});

	describe('ddl', () => {
		allows({ dialect, allow: EVERYTHING, tables: ['t', 'u', 'v'] }, [
			"CREATE TABLE t (id int PRIMARY KEY, a varchar(9) NOT NULL DEFAULT 'x' UNIQUE, b int CHECK (b > 0), FOREIGN KEY (b) REFERENCES u (id))",
			'ALTER TABLE t ADD c int; ALTER TABLE t DROP COLUMN c',
			'CREATE UNIQUE INDEX i ON t (a); CREATE VIEW v AS SELECT a FROM t; DROP TABLE IF EXISTS t',
		]);
	});

	describe('requireWhere', () => {
		const rule = { dialect, allow: ROW_CHANGES };
		const deleting = (conditions: string[]) => conditions.map((it) => `DELETE FROM t WHERE ${it}`);
		allows(
			rule,
			deleting([
				'id = 1',
				'id = ?',
				'1 = 1 AND t.id = 2',
				'1 = 0',
				'id = 1 OR 1 = 0',
				'id = 1 OR id = 2',
				'a <> 1 AND a <> 2',
				'a < 1 OR a > 1',
				'a = b',
				'removed_at IS NOT NULL',
				"name LIKE 'a%'",
				'id NOT IN (1, 2)',
				'id IN (SELECT id FROM u)',
				'NOT EXISTS (SELECT 1 FROM u WHERE u.id = t.id)',
			]),
		);
		refuses('sql.every-row', rule, [
			'DELETE FROM t',
			'UPDATE t SET a = (SELECT a FROM u WHERE id = 1)',
			'DELETE FROM t -- WHERE id = 1',
			...deleting([
				'1 = 1',
				'2 > 1',
				"'a' = 'a'",
				'1 + 1 = abs(2)',
				'? = 1',
				'NOT 1 = 0',
				'NULL IS NULL',
				'id = id',
				'(ID) >= t.id',
				'id IN (1, id)',
				'id BETWEEN id AND id',
				"name LIKE '%'",
				'id = 1 OR 1 = 1',
				'(id = 1 OR (1 = 1)) AND 2 = 2',
				'NOT (id = 1 AND 1 = 0)',
				'a IS NULL OR a IS NOT NULL',
				'a = 1 OR NOT 1 = a',
				'a > 0 OR a <= 0',
				'a <> 1 OR a <> 2',
				'EXISTS (SELECT 1)',
				'EXISTS (SELECT 1 FROM u)',
				'EXISTS (SELECT 1 FROM u WHERE u.id = 1)',
			]),
		]);
		allows({ ...rule, requireWhere: false }, ['DELETE FROM t']);
	});

	describe('tables', () => {
		const rule = { dialect, allow: EVERYTHING, tables: ['users', 'sales.orders'] };
		allows(rule, [
			'SELECT * FROM Users secrets JOIN SALES.orders o ON o.id = secrets.id',
			'WITH secrets AS (SELECT * FROM users), b AS (SELECT * FROM secrets) SELECT * FROM b, secrets',
			'WITH c AS (SELECT 1 AS a) SELECT (SELECT a FROM c) FROM (SELECT * FROM c) x',
		]);
		refuses('sql.table', rule, [
			'SELECT * FROM users, secrets',
			'SELECT * FROM secrets users',
			'SELECT * FROM other.users',
			'SELECT * FROM orders',
			'SELECT * FROM users_old',
			'SELECT 1 FROM users ORDER BY (SELECT 1 FROM secrets)',
			'SELECT 1 FROM users UNION SELECT 1 FROM (users JOIN secrets ON 1 = 1)',
			'WITH secrets AS (SELECT 1 AS a) SELECT * FROM other.secrets',
			'WITH secrets AS (SELECT 1 AS a) SELECT 1; SELECT * FROM secrets',
			'SELECT * FROM (WITH secrets AS (SELECT 1 AS a) SELECT 1 AS a) x, secrets',
			'INSERT INTO secrets (a) VALUES (1)',
			'UPDATE secrets SET a = 1 WHERE b = 1',
			'DELETE FROM secrets WHERE a = 1',
			'DROP TABLE users, secrets',
			'ALTER TABLE users RENAME TO secrets',
			'CREATE INDEX i ON secrets (a)',
			'CREATE TABLE users (a int REFERENCES secrets (a))',
		]);
	});

	describe('denyColumns', () => {
		const rule = { dialect, allow: EVERYTHING, denyColumns: ['users.ssn'] };
		allows(rule, [
			"SELECT id, name AS ssn, 'ssn' FROM users",
			'SELECT count(*) FROM users',
			'SELECT o.*, o.ssn, u.id FROM users u JOIN orders o ON o.id = u.id',
			'SELECT * FROM (SELECT id FROM users) x',
			'WITH c AS (SELECT id FROM users) SELECT * FROM c',
			'SELECT * FROM orders o WHERE EXISTS (SELECT * FROM users u WHERE u.id = o.id)',
			'SELECT id FROM users WHERE id IN (SELECT * FROM ids)',
			'SELECT ssn FROM orders UNION SELECT name FROM users',
			'INSERT INTO users (id) VALUES (1)',
		]);
		refuses(
			'sql.column',
			rule,
			[
				'SELECT SSN AS name FROM users',
				'SELECT "ssn" FROM users',
				'SELECT * FROM users',
				'SELECT u.* FROM orders, users u',
				'SELECT x.id FROM (SELECT * FROM users) x',
				"SELECT id FROM users WHERE ssn LIKE '1%'",
				'SELECT id FROM users u ORDER BY length(U.ssn)',
				'(SELECT id FROM users) ORDER BY ssn',
				'SELECT (SELECT ssn FROM orders) FROM users',
				'SELECT (SELECT u.ssn FROM orders u) FROM users u',
				'SELECT id FROM users JOIN guesses USING (ssn)',
				'SELECT id FROM users NATURAL JOIN guesses',
				'SELECT 1 WHERE EXISTS (SELECT * FROM users INTERSECT SELECT 1, 2)',
				'UPDATE users SET ssn = 1 WHERE id = 1',
				'UPDATE users SET name = ssn WHERE id = 1',
				'INSERT INTO users (ssn) VALUES (1)',
				'INSERT INTO users VALUES (1, 2)',
				'ALTER TABLE users RENAME COLUMN ssn TO name',
				'CREATE VIEW v AS SELECT * FROM users',
			].filter((query) => dialect !== 'mssql' || !query.includes('NATURAL')),
		);
		refuses('sql.column', { dialect, denyColumns: ['SSN'] }, [
			'SELECT ssn FROM orders',
			'SELECT * FROM orders',
		]);
	});

	it.each([
		'SELECT * FROM agent_gates_records',
		'SELECT * FROM other.AGENT_GATES_records',
		'DELETE FROM agent_gates_records WHERE id = 1',
		'ALTER TABLE t RENAME TO agent_gates_records',
		'DROP INDEX agent_gates_by_time',
		'GRANT ALL ON agent_gates_records TO someone',
		'SELECT FROM FROM agent_gates_records',
	])('firmly refuses the store even if it is listed: %s', async (query) => {
		const check = await guardWith({
			dialect,
			allow: EVERYTHING,
			tables: ['*', 'agent_gates_records'],
		});
		expect(check(query)).toContainEqual(
			expect.objectContaining({ code: 'sql.protected', firm: true }),
		);
	});

	it.each(["SELECT 1 FROM t t 'hunter2'", "SELECT 'hunter2"])(
		'keeps the strings of %j out of its message',
		async (query) => {
			const [finding] = (await guardWith({ dialect }))(query);
			expect(finding.code).toBe('sql.unreadable');
			expect(finding.message).not.toContain('hunter2');
		},
	);

	it('keeps the lists out of the feedback', async () => {
		const check = await guardWith({ dialect, tables: ['people'], denyColumns: ['salary'] });
		const findings = check('SELECT * FROM people, others');
		expect(findings.map(({ code }) => code)).toEqual(['sql.column', 'sql.table']);
		expect(findings.map(({ feedback }) => feedback).join()).not.toMatch(/people|salary/);
	});

	describe('a huge or deep query', () => {
		it.each([
			['brackets', `SELECT ${'('.repeat(50_000)}1${')'.repeat(50_000)}`],
			['subqueries', `SELECT ${'(SELECT '.repeat(500)}1${')'.repeat(500)}`],
			['operators', `SELECT 1${'+1'.repeat(100_000)}`],
			['characters', `SELECT '${'a'.repeat(2 ** 20)}'`],
		])('is refused for too many %s, and the parser goes on working', async (_, query) => {
			const check = await guardWith({ dialect });
			for (const round of [1, 2, 3]) {
				expect(check(query)).toMatchObject([{ code: 'sql.unreadable' }]);
				expect(check(`SELECT ${round}`)).toEqual([]);
				expect(check(`DELETE FROM t${round}`)).toMatchObject([{ code: 'sql.write' }]);
			}
		});

		it('is refused at once where the parser would take quadratic time', async () => {
			const slow =
				dialect === 'postgres' ? '/*'.repeat(9999) + '*/'.repeat(9999) : '.a'.repeat(9999);
			expect(await codesOf(`SELECT a${slow}`, { dialect })).toEqual(['sql.unreadable']);
		});

		it('may insert many rows, each of which is judged', async () => {
			const rows = "(-1.5, 'a', NULL), ".repeat(10_000);
			const query = `INSERT INTO t VALUES ${rows}(homemade(), 'a', 1), ${rows}(1, 'a', 1)`;
			expect(await codesOf(query, { dialect, allow: ['insert'] })).toEqual([
				'sql.function-unknown',
			]);
		});

		it('is judged to its end when it is merely long', async () => {
			const query = `SELECT 1 FROM t WHERE a IN (${'1, '.repeat(30_000)}homemade())`;
			expect(await codesOf(query, { dialect })).toEqual(['sql.function-unknown']);
		});

		it('gives a bounded number of findings', async () => {
			const calls = Array.from({ length: 500 }, (_, index) => `f${index}()`);
			expect((await guardWith({ dialect }))(`SELECT ${calls.join()}`)).toHaveLength(10);
		});
	});
});
