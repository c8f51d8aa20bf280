import type { Alias, Node, RangeVar, WithClause } from 'libpg-query';
import type { Scope } from '../scope';
import { strings, tableName, type PostgresWalk } from './tree';

const MAX_JOIN_ALIASES = 20;

/** Visits the CTEs, and returns the scope in which all of them can be named. */
export function enterWithClause(
	clause: WithClause | undefined,
	outer: Scope,
	walk: PostgresWalk,
): Scope {
	if (!clause) return outer;
	const ctes = (clause.ctes ?? []).flatMap((cte) =>
		'CommonTableExpr' in cte ? [cte.CommonTableExpr] : [],
	);
	const seeing = outer.withCtes(ctes.map(({ ctename = '' }) => ctename));
	// Without RECURSIVE, a CTE's own name and later ones still mean real tables.
	ctes.forEach((cte, position) => walk.visit(cte, seeing(clause.recursive ? Infinity : position)));
	return seeing(Infinity);
}

/** Adds the items of a FROM clause to `scope`. */
export function addFromItems(
	items: Array<Node | undefined>,
	scope: Scope,
	walk: PostgresWalk,
): void {
	// With each item go the aliases of the joins around it, which also name its columns.
	const pending = items.map((item): [Node | undefined, Alias[]] => [item, []]);
	for (const [item, joins] of pending) {
		if (!item) continue;
		if ('RangeVar' in item) {
			addTable(item.RangeVar, joins, scope, walk);
		} else if ('JoinExpr' in item) {
			const { larg, rarg, alias, isNatural, usingClause, quals } = item.JoinExpr;
			const around = alias ? [...joins, alias] : joins;
			if (around.length > MAX_JOIN_ALIASES) throw new Error('it is nested too deeply');
			pending.push([larg, around], [rarg, around]);
			if (isNatural) walk.found.everyColumn(scope);
			for (const column of strings(usingClause)) walk.found.column([column], scope);
			walk.visit(quals, scope);
		} else if ('RangeSubselect' in item) {
			const { lateral, subquery } = item.RangeSubselect;
			walk.visit(subquery, lateral ? scope : (scope.parent ?? scope));
		} else if ('RangeTableSample' in item) {
			const { relation, method, ...rest } = item.RangeTableSample;
			pending.push([relation, joins]);
			walk.found.facts.functions.push(strings(method));
			walk.visit(rest, scope);
		} else {
			walk.visit(item, scope);
		}
	}
}

function addTable(table: RangeVar, joins: Alias[], scope: Scope, walk: PostgresWalk): void {
	const name = tableName(table);
	if (name.length === 1 && scope.seesCte(name[0])) return;
	const aliases = [table.alias, ...joins];
	walk.found.operation('read', 'SELECT');
	walk.found.table(name, scope, {
		aliases: aliases.map((alias) => alias?.aliasname),
		// `users AS u (a, b, c)` renames columns by their position.
		everyColumn: aliases.some((alias) => alias?.colnames),
	});
}
