import { lastPart } from '../../names';
import type { TableFactor, TableWithJoins } from './nodes';
import type { SqlparserWalk } from './tree';

/** The tables and subqueries of a FROM clause, with the brackets around joins taken away. */
export function factorsOf(items: TableWithJoins[]): TableFactor[] {
	return items
		.flatMap(({ relation, joins }) => [relation, ...joins.map((join) => join.relation)])
		.flatMap((it) => (it.NestedJoin ? factorsOf([it.NestedJoin.table_with_joins]) : it));
}

/** The name by which the statement refers to it. */
export function exposedName(factor: TableFactor, walk: SqlparserWalk): string | undefined {
	const { Table: table } = factor;
	const [{ alias }] = Object.values(factor) as Array<NonNullable<TableFactor['Derived']>>;
	return alias ? walk.textOf(alias.name) : table && lastPart(walk.nameOf(table.name));
}
