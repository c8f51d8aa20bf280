import { allows, EVERYTHING, guardWith, refuses, ROW_CHANGES } from './support';

const dialect = 'mssql';

describe('a read-only rule', () => {
	allows({ dialect }, [
		"SELECT TOP (5) PERCENT [delete], [a]]b], total = a + 1, N'é', @@ROWCOUNT FROM shop..t WITH (NOLOCK)",
		'SELECT * FROM t (NOLOCK), #recent r INNER HASH JOIN u ON 1 = 1 OPTION (MAXRECURSION 10)',
		"SELECT DATEADD(day, 1, a), CONVERT(varchar(max), a, 101), TRY_PARSE(a AS int), a AT TIME ZONE 'UTC' FROM t",
		"SELECT STRING_AGG(a, ',') WITHIN GROUP (ORDER BY a) FROM t ORDER BY 1 OFFSET 1 ROWS FETCH NEXT 1 ROWS ONLY",
		"SELECT STUFF((SELECT ',' + a FROM t FOR XML PATH(''), TYPE).value('.', 'varchar(max)'), 1, 1, '')",
		"SELECT * FROM t CROSS APPLY STRING_SPLIT(a, ',') s OUTER APPLY OPENJSON(b) WITH (c int '$.c') j FOR JSON PATH",
		'SELECT a FROM t WHERE a !< 1 GROUP BY GROUPING SETS ((a, b), ()); SELECT a FROM t GROUP BY a WITH ROLLUP',
		'SELECT a FROM t FOR SYSTEM_TIME ALL ORDER BY a OFFSET @skip ROWS FETCH NEXT @take ROWS ONLY',
		'SELECT a FROM t TABLESAMPLE (10 PERCENT)',
		'SELECT * FROM t PIVOT (sum(a) FOR b IN ([x], [y])) p',
		'SET NOCOUNT ON; DECLARE @n int = 1; SET @n = (SELECT max(a) FROM t); SELECT @n',
		';WITH c AS (SELECT 1 AS a UNION ALL SELECT a + 1 FROM c) SELECT * FROM c\r\nGO\r\n',
		'SELECT 1 /* /* */ ; DELETE FROM users */',
	]);

	it.each([
		'SHUTDOWN',
		'COMMIT',
		'ROLLBACK',
		'CHECKPOINT',
		'RECONFIGURE',
		'DELETE FROM users',
		'DELETE users',
		'UPDATE users SET a = 1',
		'INSERT users VALUES (1)',
		'DROP TABLE users',
		'TRUNCATE TABLE users',
		"EXEC ('x')",
		'EXEC sp_who',
		'USE other',
		'KILL 5',
		'BEGIN TRAN',
		'SET ROWCOUNT 1',
		'DISABLE TRIGGER ALL ON users',
		'END CONVERSATION @handle',
		'offset:COMMIT',
	])('stops %s with no semicolon before it', async (hidden) => {
		const check = await guardWith({ dialect });
		for (const start of [
			'SELECT 1 ',
			'SELECT 1',
			"SELECT 'a'",
			'SELECT * FROM t ',
			'SELECT 0x',
			'SELECT $1. ',
		]) {
			expect(check(start + hidden)).not.toEqual([]);
		}
	});

	refuses('sql.write', { dialect }, [
		'SELECT * INTO #copy FROM users',
		'SELECT * FROM (DELETE FROM users OUTPUT deleted.id) gone',
		"SELECT 1 /* /* */ ' */; DELETE FROM users --'",
		String.raw`SELECT 'a\'; DELETE FROM users --'`,
	]);
	refuses('sql.ambiguous', { dialect }, [
		'SELECT 1,\nGO\nsp_who',
		'SELECT 1 --\rDELETE FROM users',
		'SELECT 1eDELETE FROM users',
	]);
	refuses('sql.lock', { dialect }, [
		'SELECT * FROM t WITH (ROWLOCK, UPDLOCK)',
		'SELECT * FROM t (TABLOCKX)',
		'SELECT * FROM t x (XLOCK)',
		'SELECT * FROM t HOLDLOCK',
	]);
	refuses('sql.statement', { dialect, allow: EVERYTHING }, [
		'SELECT NEXT VALUE FOR ids',
		"EXEC xp_cmdshell 'dir'",
		"xp_cmdshell 'dir'",
		"WAITFOR DELAY '00:01'",
		'DECLARE c CURSOR FOR SELECT 1',
	]);
	refuses('sql.outside', { dialect }, [
		"SELECT * FROM OPENROWSET(BULK 'key.pem', SINGLE_CLOB) f",
		"SELECT * FROM OPENQUERY(other, 'SELECT 1')",
		"SELECT * FROM sys.fn_get_audit_file('x', NULL, NULL)",
	]);
});

describe('changes', () => {
	allows({ dialect, allow: ROW_CHANGES, tables: ['t', 'u'] }, [
		'UPDATE x SET a += 1 OUTPUT inserted.a FROM dbo.t x JOIN u ON u.id = x.id WHERE u.b = 1',
		'DELETE TOP (10) t WHERE a = 1',
		'DELETE FROM t FROM t JOIN u ON u.id = t.id WHERE u.b = 1',
		'INSERT t (a) OUTPUT inserted.id VALUES (1)',
		'MERGE t USING u ON t.id = u.id WHEN MATCHED THEN UPDATE SET a = u.a WHEN NOT MATCHED THEN INSERT (a) VALUES (u.a);',
	]);
	refuses('sql.write', { dialect, allow: ['read', 'update'] }, [
		'MERGE t USING u ON t.id = u.id WHEN MATCHED THEN DELETE;',
		'UPDATE t SET a = 1 OUTPUT deleted.a INTO history (a) WHERE id = 1',
	]);
	refuses('sql.every-row', { dialect, allow: ROW_CHANGES }, [
		'WITH c AS (SELECT * FROM t) DELETE FROM c',
		'MERGE t USING u ON 1 = 0 WHEN NOT MATCHED BY SOURCE THEN DELETE;',
	]);
});

describe('tables and columns', () => {
	allows({ dialect, tables: ['[dbo].[Order Items]'] }, [
		'SELECT * FROM [order items], DBO."Order Items"',
	]);
	refuses('sql.table', { dialect, allow: EVERYTHING, tables: ['users'] }, [
		'SELECT * FROM secrets (NOLOCK)',
		'SELECT * FROM other.dbo.users',
		'SELECT * FROM other..users',
		'SELECT * INTO secrets FROM users',
		'DELETE secrets FROM users WHERE id = 1',
		'UPDATE TOP (1) secrets SET a = 1 WHERE id = 1',
	]);
	refuses('sql.column', { dialect, allow: EVERYTHING, denyColumns: ['users.ssn'] }, [
		'SELECT [ssn  ] FROM users',
		'SELECT ｓｓｎ FROM users',
		'SELECT name = ssn FROM users',
		'SELECT x.a FROM users CROSS APPLY (SELECT ssn AS a) x',
		'SELECT p.ssn FROM users PIVOT (sum(a) FOR b IN ([x])) p',
		'DELETE FROM users OUTPUT deleted.* WHERE id = 1',
		'UPDATE u SET a = 1 OUTPUT inserted.ssn FROM users u JOIN t ON 1 = 1 WHERE id = 1',
	]);
});
