import syntax from '../../data/sqlparser.json';
import { lastPart, lower, type SqlName } from '../../names';
import type { Scope } from '../scope';
import { variantOf, type Expr, type Ident } from './nodes';
import type { Handlers, SqlparserWalk } from './tree';

type Operation = { op?: unknown; left?: Expr; right?: Expr };

const SEARCH_FUNCTIONS = new Set(syntax.searchFunctions);
const COUNTS = new Set(['count', 'count_big']);

/** SQLite searches every column of a full-text table through a hidden one with the table's name. */
export const SEARCHES: Handlers = {
	BinaryOp(node: Operation, scope, walk) {
		if (node.op === 'Match') noteSearch(node.left, node.right, scope, walk);
		if (node.op === 'Eq') [node.left, node.right].forEach((side) => noteRow(side, scope, walk));
		walk.visit(node, scope);
	},
};

/** Notes the calls that take a whole row: `CHECKSUM(*)`, `CONTAINS(*, …)`, `highlight(users, …)`. */
export function noteRowArguments(name: SqlName, call: object, scope: Scope, walk: SqlparserWalk) {
	const own = lower(lastPart(name));
	const { args } = call as { args?: { List?: { args: Array<{ Unnamed?: string | Expr }> } } };
	const given = args?.List?.args.map(({ Unnamed }) => Unnamed) ?? [];
	if (given.includes('Wildcard') && !COUNTS.has(own)) walk.found.everyColumn(scope);
	if (!SEARCH_FUNCTIONS.has(own)) return;
	const [first, second] = given.map((argument) => variantOf(argument)[1] as Expr | undefined);
	if (own === 'match') noteSearch(second, first, scope, walk);
	else noteRow(first, scope, walk);
}

function noteRow(expression: unknown, scope: Scope, walk: SqlparserWalk): void {
	if (walk.dialect !== 'sqlite') return;
	const [kind, content] = variantOf(expression);
	if (kind === 'Nested') noteRow(content, scope, walk);
	if (kind !== 'Identifier' && kind !== 'CompoundIdentifier') return;
	walk.found.wholeRow(walk.textOf([content].flat().at(-1) as Ident), scope);
}

/** The text of a search can name other columns, as in `name MATCH 'ssn:123'`. */
function noteSearch(subject: unknown, query: unknown, scope: Scope, walk: SqlparserWalk): void {
	noteRow(subject, scope, walk);
	const [kind, content] = variantOf(query);
	// A parameter is the workflow's. A text that the query puts together could say anything.
	if (kind === 'Identifier' && (content as Ident).value.startsWith('@')) return;
	if (kind !== 'Value') return walk.found.everyColumn(scope);
	const [form, literal] = variantOf((content as { value: unknown }).value);
	const text = form === 'SingleQuotedString' ? walk.outline.textOf(literal as string) : '';
	const filters = text.slice(0, text.lastIndexOf(':') + 1);
	for (const word of filters.match(/[\p{L}\p{N}_]+/gu) ?? []) walk.found.column([word], scope);
}
