import { allows, refuses } from './support';

describe('reads in the less common syntax of each dialect', () => {
	allows({ dialect: 'postgres' }, [
		'SELECT name FROM shops WHERE ST_DWithin(geom, ST_SetSRID(ST_MakePoint(4.9, 52.3), 4326), 500)',
		'SELECT ST_AsGeoJSON(ST_Transform(geom, 4326)), ST_Area(geom::geography) FROM shops',
		"SELECT time_bucket('1 day', at), first(price, at) FROM ticks GROUP BY 1",
		"SELECT id FROM docs ORDER BY l2_normalize(embedding) <=> '[1,2]' LIMIT 5",
	]);
	allows({ dialect: 'mysql' }, [
		'EXPLAIN EXTENDED SELECT * FROM t',
		'EXPLAIN PARTITIONS SELECT * FROM t',
		'EXPLAIN FORMAT=JSON SELECT * FROM t',
		'EXPLAIN FORMAT=TRADITIONAL SELECT * FROM t',
		'EXPLAIN ANALYZE SELECT * FROM t',
		'DESCRIBE t name',
		'SELECT SQL_CALC_FOUND_ROWS SQL_NO_CACHE a FROM t LIMIT 5',
		'SELECT DISTINCTROW a FROM t USE INDEX (i) STRAIGHT_JOIN u ON u.id = t.id',
		'SELECT a FROM t PARTITION (p0) GROUP BY a WITH ROLLUP',
		"SELECT ST_X(p) FROM t WHERE ST_Contains(ST_GeomFromText('POINT(1 1)'), p)",
		"SELECT a FROM t WHERE BINARY a = 'x' AND b REGEXP BINARY 'y' AND c LIKE BINARY 'z'",
		"SELECT _utf8mb4'a' COLLATE utf8mb4_bin, CONVERT(a USING utf8mb4), CAST(a AS SIGNED INTEGER) FROM t",
		"SELECT * FROM JSON_TABLE('[]', '$[*]' COLUMNS (a INT PATH '$.a')) j",
		"SELECT JSON_VALUE(a, '$.b' RETURNING CHAR) FROM t",
		'SHOW FULL TABLES WHERE Table_type = 1',
		"SHOW COLUMNS FROM t WHERE Field = 'a'",
		'SHOW COLUMNS FROM t FROM shop',
		'SHOW EXTENDED COLUMNS FROM t',
		'SHOW ENGINES',
		'SHOW CHARACTER SET',
		'SHOW CREATE DATABASE shop',
	]);
	allows({ dialect: 'sqlite' }, [
		'EXPLAIN QUERY PLAN SELECT * FROM t',
		"SELECT a FROM t WHERE a GLOB 'x*' AND b NOTNULL AND c NOT NULL AND d IS NOT 5",
		'SELECT a FROM t NOT INDEXED',
		'SELECT a FROM t WHERE a == 1 LIMIT 1, 2',
		'SELECT sum(a) OVER (ORDER BY b GROUPS 1 PRECEDING EXCLUDE CURRENT ROW) FROM t',
		'SELECT ST_Distance(p, MakePoint(1, 2)) FROM t',
		'PRAGMA table_info = t',
		'PRAGMA compile_options',
	]);
	allows({ dialect: 'mssql' }, [
		'SELECT name FROM shops s WHERE s.place.STDistance(geography::Point(52.3, 4.9, 4326)) < 500',
		"SELECT geography::STGeomFromText('POINT(1 1)', 4326).STAsText()",
		'SELECT TOP 5 WITH TIES a FROM t WITH (NOLOCK, INDEX(i)) ORDER BY a',
		'SELECT a FROM t TABLESAMPLE (10 PERCENT)',
		'SELECT a FROM t OPTION (OPTIMIZE FOR UNKNOWN, HASH JOIN, FORCE ORDER)',
		"SELECT a FROM t FOR JSON PATH, ROOT('a')",
		"SELECT a AT TIME ZONE 'UTC', TRY_CONVERT(int, b), @@VERSION FROM t",
	]);
	refuses('sql.function-unknown', { dialect: 'postgres' }, [
		"SELECT ST_CreateTopoGeo('a', g) FROM t",
	]);
	refuses('sql.function-unknown', { dialect: 'mssql' }, [
		'SELECT dbo.STUnion(1)',
		'SELECT a.value(1)',
	]);
	refuses('sql.write', { dialect: 'mysql' }, ['EXPLAIN ANALYZE DELETE FROM t WHERE a = 1']);
	refuses('sql.table', { dialect: 'mysql', tables: ['t'] }, [
		'EXPLAIN EXTENDED SELECT * FROM u',
		'SHOW COLUMNS FROM t FROM other',
	]);
	refuses('sql.statement', { dialect: 'mysql' }, ['SHOW TABLES WHERE (SELECT a FROM u) = 1']);
});
