import { messageOf } from '../../../../../base/text';
import syntax from '../../data/sqlparser.json';
import { Collector } from '../collector';
import { Scope } from '../scope';
import type { SqlReader } from '../types';
import { CHANGES } from './changes';
import { DEFINITIONS } from './definitions';
import { GRAMMARS } from './grammar';
import { scanMysql } from './mysql-modes';
import { variantOf, type Query } from './nodes';
import { Outline } from './outline';
import { loadParser } from './parser';
import { QUERIES } from './queries';
import { SEARCHES } from './search';
import { scan, type OtherDialect, type Token } from './tokens';
import { objectsIn, SqlparserWalk, type Handlers } from './tree';

type Declaration = { declare_type?: string; data_type?: object; assignment?: unknown };

type Parse = (sql: string) => unknown[];

const HANDLERS: Handlers = {
	...QUERIES,
	...SEARCHES,
	...CHANGES,
	...DEFINITIONS,
	Explain({ statement, analyze }: { statement: object; analyze: boolean }, scope, walk) {
		walk.onlyPlans = !analyze;
		walk.found.operation('read', 'EXPLAIN');
		// A statement that is refused on its own, such as a PRAGMA, is refused here as well.
		walk.visit(statement, scope);
	},
	/** SQL Server's variables end with the batch. */
	Declare({ stmts }: { stmts: Declaration[] }, scope, walk) {
		for (const { declare_type, data_type, assignment } of stmts) {
			const isScalar = !declare_type && variantOf(data_type)[0] !== 'Table';
			if (isScalar) walk.visit(assignment, scope);
			else walk.found.operation('other', 'DECLARE of a cursor or a table');
		}
	},
};

const BEGIN = /^(?:BEGIN(?: TRAN| TRANSACTION| WORK)?|START TRANSACTION(?: READ ONLY)?)$/i;
const END = /^(?:COMMIT|ROLLBACK)(?: TRAN| TRANSACTION| WORK)?$/i;
/** Some clients cut the text at such a line, even inside a string, and run each piece. */
const BATCH_SEPARATOR = /^[ \t]*GO(?:[ \t]+\d+)?[ \t]*(?:--.*)?$/im;
/** A tree takes about 1 KB for each token, and a dotted name takes quadratic time. */
const MAX_TOKENS = 150_000;
const MAX_STATEMENTS = 10_000;
/** For all of a text's statements together. */
const TIME_MS = { base: 3000, perCharacter: 0.01 };
const LONG_NAME = /(?: \. \S+){8}/;
const STATEMENT_WORDS = new Set(syntax.mssqlStatementWords);

export async function loadSqlparserReader(dialect: OtherDialect): Promise<SqlReader> {
	const parser = await loadParser();
	const tokenize = (text: string) => (dialect === 'mysql' ? scanMysql(text) : scan(text, dialect));
	const isOpenAfter = (start: string) => tokenize(start).fault !== undefined;

	return (whole) => {
		const text = dialect === 'mssql' ? whole.trimEnd().replace(/\nGO$/i, '') : whole;
		if (dialect === 'mssql' && BATCH_SEPARATOR.test(text)) {
			return { problem: 'ambiguous', detail: 'some clients start a new batch at a line with GO' };
		}
		const { tokens, fault } = tokenize(text);
		if (fault) return fault;

		const found = new Collector(false);
		const outline = new Outline(tokens, dialect);
		noteTokens(tokens, found);
		const { statements } = outline;
		if (statements.length > MAX_STATEMENTS) throw new Error('it has over 10,000 statements');
		const deadline = performance.now() + TIME_MS.base + text.length * TIME_MS.perCharacter;
		const parse: Parse = (sql) => parser(dialect, sql, deadline);
		// A plain BEGIN and COMMIT around everything else leave the connection as it was.
		const isWrapped = BEGIN.test(statements[0]) && END.test(statements[statements.length - 1]);
		for (const statement of isWrapped ? statements.slice(1, -1) : statements) {
			readStatement(statement, parse, new SqlparserWalk(found, dialect, outline, HANDLERS));
		}
		return { ...found.facts, isOpenAfter };
	};
}

function noteTokens(tokens: Token[], found: Collector): void {
	tokens.forEach(({ type, text }, index) => {
		if (type === 'parameter' && text.startsWith('$')) found.facts.numberedPlaceholders++;
		// The parser takes `uuid 'a'` for a typed literal; the database, for a column and its alias.
		const isBeforeString = type === 'word' && /^(string|double)/.test(tokens[index + 1]?.type);
		if (isBeforeString || type === 'double-quoted') found.columnAnywhere(text);
	});
}

function readStatement(written: string, parse: Parse, walk: SqlparserWalk): void {
	const { parsed, telltales, respellings } = GRAMMARS[walk.dialect];
	for (const [telltale, kind] of telltales) {
		const words = telltale.exec(written)?.[0];
		if (words) return walk.found.operation(kind, words.toUpperCase());
	}
	const statement = respellings.reduce((text, [from, to]) => text.replace(from, to), written);
	if (!parsed.test(statement)) {
		const head = /^(?:(?:CREATE|ALTER|DROP|SHOW|PRAGMA) )?[a-z]\w{0,30}/i.exec(statement)?.[0];
		if (!head) throw new Error('a statement does not start with a keyword');
		return walk.found.operation('other', head.toUpperCase());
	}

	const tree = parseWhole(statement, parse, walk);
	if (walk.dialect === 'mssql') refuseHiddenStatement(tree);
	const [kind, content] = variantOf(tree);
	const body = kind === 'Query' ? variantOf((content as Query).body)[0] : undefined;
	if (body && !(body in CHANGES)) walk.found.operation('read', 'SELECT');
	walk.visit(tree, new Scope());
	walk.finish();
}

/** The parser can stop early without a complaint, so a last statement proves that it did not. */
function parseWhole(statement: string, parse: Parse, { outline }: SqlparserWalk): unknown {
	if (statement.split(' ', MAX_TOKENS + 1).length > MAX_TOKENS) {
		throw new Error('a statement has over 150,000 words and symbols');
	}
	if (LONG_NAME.test(statement)) throw new Error('a name has too many parts');
	let trees: unknown[];
	try {
		trees = parse(`${statement} ; COMMIT`);
	} catch (error) {
		throw new Error(outline.restore(messageOf(error)).replace(/found: ;$/, 'found its end'));
	}
	if (trees.length === 2 && variantOf(trees[1])[0] === 'Commit') return trees[0];
	throw new Error('a statement does not end where it should');
}

/** SQL Server needs no semicolon, so what the parser took for an alias can be a statement. */
function refuseHiddenStatement(tree: unknown): void {
	for (const { value, quote_style, span } of objectsIn(tree)) {
		if (
			span &&
			!quote_style &&
			typeof value === 'string' &&
			STATEMENT_WORDS.has(value.toLowerCase())
		) {
			throw new Error(
				`${value.toUpperCase()} starts a statement, so it needs a semicolon before it`,
			);
		}
	}
}
