import { loadModule, parseSync, scanSync, type Node } from 'libpg-query';
import { Collector } from '../collector';
import { Scope } from '../scope';
import type { SqlReader } from '../types';
import { POSTGRES_DEFINITIONS } from './definitions';
import { EXPRESSIONS } from './expressions';
import { numberPlaceholders } from './placeholders';
import { STATEMENTS } from './statements';
import { PostgresWalk, type PostgresHandlers } from './tree';

const HANDLERS: PostgresHandlers = { ...STATEMENTS, ...POSTGRES_DEFINITIONS, ...EXPRESSIONS };

/** PostgreSQL's scanner takes quadratic time on a run of operator characters. */
const LONG_OPERATOR_RUN = /(?<![~!@#^&|`?+*/%<>=-])[~!@#^&|`?+*/%<>=-]{1001}/;

export async function loadPostgresReader(): Promise<SqlReader> {
	await loadModule();
	return (text) => {
		if (LONG_OPERATOR_RUN.test(text)) throw new Error('it has over 1,000 symbols in a row');
		const found = new Collector(true);
		const { statements, hasOwnPlaceholders } = parse(text);
		for (const statement of withoutTransaction(statements)) {
			const walk = new PostgresWalk(found, HANDLERS);
			if ('SelectStmt' in statement) found.operation('read', 'SELECT');
			walk.visit(statement, new Scope());
			walk.finish();
		}
		if (!hasOwnPlaceholders) found.facts.numberedPlaceholders = 0;
		return { ...found.facts, isOpenAfter };
	};
}

function parse(text: string): { statements: Node[]; hasOwnPlaceholders: boolean } {
	const statementsOf = (sql: string) =>
		(parseSync(sql || ';').stmts ?? []).flatMap(({ stmt }) => stmt ?? []);
	try {
		return { statements: statementsOf(text), hasOwnPlaceholders: true };
	} catch (error) {
		const numbered = /[?:]/.test(text) ? numberPlaceholders(text) : text;
		if (numbered === text) throw error;
		return { statements: statementsOf(numbered), hasOwnPlaceholders: false };
	}
}

function isOpenAfter(start: string): boolean {
	try {
		scanSync(`${start} `);
		return false;
	} catch {
		return true;
	}
}

/** A plain BEGIN and COMMIT around everything else leave the connection as it was. */
function withoutTransaction(statements: Node[]): Node[] {
	const [first, last] = [statements[0], statements.at(-1)].map((statement) =>
		statement && 'TransactionStmt' in statement ? statement.TransactionStmt : {},
	);
	const opens = /_(BEGIN|START)$/.test(first.kind ?? '') && !first.options?.some(isReadWrite);
	const closes = /_(COMMIT|ROLLBACK)$/.test(last.kind ?? '') && !last.chain;
	return opens && closes ? statements.slice(1, -1) : statements;
}

function isReadWrite(option: Node): boolean {
	if (!('DefElem' in option) || option.DefElem.defname !== 'transaction_read_only') return false;
	const { arg } = option.DefElem;
	return !(arg && 'A_Const' in arg && arg.A_Const.ival?.ival === 1);
}
