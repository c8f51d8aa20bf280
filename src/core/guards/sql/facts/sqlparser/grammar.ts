import syntax from '../../data/sqlparser.json';
import type { Operation } from '../types';
import type { OtherDialect } from './tokens';

/** What the parser does not know of a dialect. Each pattern is for one statement's outline. */
export interface Grammar {
	/** The statements that go to the parser. Any other is refused by its first words. */
	parsed: RegExp;
	/** Wording that settles what a statement is, wherever it stands. */
	telltales: Array<[RegExp, Operation['kind']]>;
	/** Rewrites of syntax that the parser lacks or misreads, which keep the facts the same. */
	respellings: Array<[RegExp, string]>;
}

const NAME = String.raw`[\w\`]+(?: \. [\w\`]+)?`;
const ANY_NAME = String.raw`[\w\`]+(?: \.| \. [\w\`]+){0,3}`;
/** Without brackets, a filter can call no function and read no table. */
const SHOW_FILTER = String.raw`(?: LIKE ['"]\d+['"]| WHERE [^()]+)?$`;
const RELATION = '(?:TABLE|VIEW|INDEX)';
const COMMON = String.raw`\(|SELECT|WITH|VALUES|INSERT|UPDATE|DELETE|(?:ALTER|TRUNCATE) TABLE|DROP (?:TEMPORARY )?${RELATION}|CREATE (?:OR \w+ )?(?:TEMP |TEMPORARY |UNIQUE )?${RELATION}`;

const pattern = (source: string, flags = '') => new RegExp(source, `i${flags}`);
const startsWith = (heads: string) => pattern(`^(?:${heads})(?: |$)`);

/** Describing a table needs the same permission as counting its rows. */
const describes = (table: string) => `SELECT 1 FROM ${table}`;

const LITERAL = String.raw`(?:- )?(?:\d[\d.]*|'\d+'|@p\d+|NULL)`;
/** Long lists of values add no facts, and their trees would take most of the time. */
const BULK: Grammar['respellings'] = [
	[pattern(`(?: , ${LITERAL}){20,1000}(?= ,)`, 'g'), ' , @list'],
	[pattern(`(?: , \\( ${LITERAL}(?: , ${LITERAL}){0,20} \\)){20,1000}(?= ,)`, 'g'), ' , ( @list )'],
];

const MYSQL: Grammar = {
	parsed: startsWith(`${COMMON}|REPLACE|TRUNCATE|RENAME TABLE|EXPLAIN|DESCRIBE|DESC`),
	telltales: [
		[/\bINTO (?:OUTFILE|DUMPFILE)\b|^LOAD \w+|^(?:UN)?INSTALL\b/i, 'outside'],
		[/\bNEXT VALUE FOR\b|:=|\bINTO(?= @)/i, 'other'],
	],
	respellings: [
		...BULK,
		[/^(UPDATE|DELETE)(?: LOW_PRIORITY| QUICK| IGNORE)+ /i, '$1 '],
		[/ , (?<=^UPDATE [\w` .,]{1,400})(?<! SET .{0,400})(?=[\w` .,]{1,400} SET )/gi, ' JOIN '],
		[
			/^(?:EXPLAIN|DESCRIBE|DESC) (?:EXTENDED|PARTITIONS|FORMAT = TRADITIONAL) (?=\(|[a-z]+ )/i,
			'EXPLAIN ',
		],
		[
			/\bSELECT((?: ALL| DISTINCT)?)(?: HIGH_PRIORITY| STRAIGHT_JOIN| SQL_(?:SMALL_RESULT|BIG_RESULT|BUFFER_RESULT|CACHE|NO_CACHE|CALC_FOUND_ROWS))+ /gi,
			'SELECT$1 ',
		],
		[/(^|\( |\b(?:UNION|ALL|EXCEPT|INTERSECT) )TABLE /gi, '$1SELECT * FROM '],
		[/ LOCK IN SHARE MODE\b/gi, ' FOR SHARE'],
		[/ MOD (?!\()/gi, ' % '],
		[/ ! /g, ' - '],
		[/ \|\| /g, ' OR '],
		[/ && /g, ' AND '],
		[/ CHARACTER SET \w+(?= \))/gi, ''],
		[/ (CHAR \([\d ,]+)USING \w+/gi, ' $1'],
		[/\bSELECT DISTINCTROW /gi, 'SELECT DISTINCT '],
		[/ SOUNDS LIKE /gi, ' = '],
		[/ (?:YEAR_MONTH|(?:DAY|HOUR|MINUTE|SECOND)_(?:HOUR|MINUTE|SECOND|MICROSECOND))\b/gi, ' DAY'],
		[/\( (?:BOTH|LEADING|TRAILING) FROM /gi, '( '],
		[pattern(`^(?:DESC|DESCRIBE|EXPLAIN|SHOW CREATE (?:TABLE|VIEW)) (${NAME})$`), describes('$1')],
		[pattern(`^(?:DESC|DESCRIBE) (?!SELECT )(${NAME}) [\\w\`']+$`), describes('$1')],
		[/^(SHOW [a-z ]{4,30} (?:FROM|IN)) ([\w`]+) (?:FROM|IN) ([\w`]+)/i, '$1 $3 . $2'],
		[
			pattern(
				`^SHOW (?:EXTENDED )?(?:FULL )?(?:COLUMNS|FIELDS|INDEX|INDEXES|KEYS) (?:FROM|IN) (${NAME})${SHOW_FILTER}`,
			),
			describes('$1'),
		],
		[
			pattern(
				`^SHOW (?:FULL |GLOBAL |SESSION )?(?:TABLES|TABLE STATUS|DATABASES|SCHEMAS|VARIABLES|STATUS|WARNINGS|ERRORS|ENGINES|CHARACTER SET|CHARSET|COLLATION|CREATE (?:DATABASE|SCHEMA) ${NAME})(?: (?:FROM|IN) ${NAME})?${SHOW_FILTER}`,
			),
			'SELECT 1',
		],
	],
};

const SQLITE: Grammar = {
	parsed: startsWith(`${COMMON}|REPLACE|EXPLAIN`),
	telltales: [[/^ATTACH\b|^VACUUM (?:\S+ )?INTO\b/i, 'outside']],
	respellings: [
		...BULK,
		[/ ISNULL\b(?! \()/gi, ' IS NULL'],
		[/ NOT (?:GLOB|REGEXP) (?!\()/gi, ' NOT LIKE '],
		[/ NOT MATCH (?!\()/gi, ' MATCH '],
		[/ `\d+` (?:CURRENT ROW|GROUP|TIES|NO OTHERS)(?= \))/gi, ''],
		[/^(PRAGMA [\w .]+) = ([\w`']+)$/i, '$1 ( $2 )'],
		[/ AS (?:NOT )?MATERIALIZED \(/gi, ' AS ('],
		[
			pattern(`^PRAGMA (?:main \\. )?(?:${syntax.tablePragmas.join('|')}) \\( ([\\w\`']+) \\)$`),
			describes('$1'),
		],
		[pattern(`^PRAGMA (?:main \\. )?(?:${syntax.readPragmas.join('|')})$`), 'SELECT 1'],
	],
};

const MSSQL: Grammar = {
	parsed: startsWith(`${COMMON}|MERGE|DECLARE @\\w+|SET @\\w+`),
	telltales: [
		[/\b(?:OPENROWSET|OPENQUERY|OPENDATASOURCE|BULK|BACKUP|RESTORE)\b/i, 'outside'],
		// These reserved words start a statement, even with no semicolon before them.
		[pattern(`\\b(?:NEXT VALUE FOR|${syntax.mssqlCommands.join('|')})\\b`), 'other'],
	],
	respellings: [
		...BULK,
		[
			/^SET NOCOUNT (?:ON|OFF)$|^SET TRANSACTION ISOLATION LEVEL READ (?:UN)?COMMITTED$/i,
			'SELECT 1',
		],
		[
			/ OPTION \((?: (?:RECOMPILE|MAXDOP \d+|MAXRECURSION \d+|FAST \d+|OPTIMIZE FOR UNKNOWN|(?:HASH|LOOP|MERGE) JOIN|FORCE ORDER|KEEP(?:FIXED)? PLAN|,))+ \)$/i,
			'',
		],
		[/\b(INNER|LEFT|RIGHT|FULL|OUTER) (?:HASH|LOOP|MERGE) JOIN\b/gi, '$1 JOIN'],
		[/\b(INSERT|UPDATE|DELETE|MERGE) TOP \( @?\w+ \)(?: PERCENT)?/gi, '$1'],
		[pattern(`^DELETE (${ANY_NAME})(?= WHERE | OUTPUT |$)`), 'DELETE FROM $1'],
		[pattern(`^DELETE FROM (${ANY_NAME}) FROM `), 'DELETE $1 FROM '],
		[/^CREATE (UNIQUE )?(?:NON)?CLUSTERED /i, 'CREATE $1'],
		[/ [-+*/%] = /g, ' = '],
		[/ (?:TRY_)?PARSE \(/gi, ' CAST ('],
		[/ :: /g, ' . '],
		[/ ! < /g, ' >= '],
		[/ ! > /g, ' <= '],
		[/ GROUPING SETS \(/gi, ' CUBE ('],
		[/(?<=[(,]) \( \)(?= [,)])/g, ' 1'],
		[/ WITH (?:ROLLUP|CUBE)\b/gi, ''],
		[/ (FETCH (?:NEXT|FIRST)) @\w+/gi, ' $1 1'],
		[/ FOR SYSTEM_TIME ALL\b/gi, ''],
		// The parser wants this dialect's own quotes.
		[/`(\d+)`/g, '[$1]'],
	],
};

export const GRAMMARS: Record<OtherDialect, Grammar> = {
	mysql: MYSQL,
	sqlite: SQLITE,
	mssql: MSSQL,
};
