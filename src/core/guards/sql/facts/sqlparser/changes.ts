import { loose } from '../../names';
import { narrows, not } from '../condition';
import { Scope } from '../scope';
import { conditionOf } from './conditions';
import { exposedName, factorsOf } from './factors';
import { tiedTables } from './joins';
import { variantOf } from './nodes';
import type {
	Delete,
	Expr,
	Insert,
	Merge,
	Table,
	TableFactor,
	TableWithJoins,
	Update,
} from './nodes';
import { addFactor, addSources, addTable } from './sources';
import type { Handlers, SqlparserWalk } from './tree';

/** The names by which OUTPUT and upserts refer to the changed rows. */
const ROW_ALIASES = ['inserted', 'deleted', 'excluded'];
const CHANGED = { changed: true, aliases: ROW_ALIASES };

export const CHANGES: Handlers = {
	Insert({ table, source, ...rest }: Insert, outer, walk) {
		if (!table.TableName) return walk.found.operation('other', 'INSERT into a function');
		const { columns, assignments, on } = rest;
		walk.change('insert', 'INSERT');
		if (rest.replace_into || rest.or === 'Replace') walk.change('delete', 'REPLACE');
		if (on?.DuplicateKeyUpdate) walk.change('update', 'ON DUPLICATE KEY UPDATE');
		if (typeof on?.OnConflict?.action === 'object') walk.change('update', 'ON CONFLICT DO UPDATE');

		const scope = new Scope(outer);
		const everyColumn = source !== undefined && columns.length + assignments.length === 0;
		addTable({ name: table.TableName }, scope, walk, { ...CHANGED, everyColumn });
		// ON DUPLICATE KEY UPDATE can also name the columns of the tables that the source reads.
		if (on?.DuplicateKeyUpdate) walk.visit(source && { ...source, upsert: on }, outer);
		else walk.visit(source, outer);
		walk.visit(rest, scope);
	},

	Update(update: Update, outer, walk) {
		const { table, from, ...rest } = update;
		const scope = new Scope(outer);
		const sources = Object.values(from ?? {}).flat();
		addChange('update', assignedTables(update, walk), [table, ...sources], rest.selection, walk);
		addChangedTables([table], sources, scope, walk);
		if (rest.or === 'Replace') walk.change('delete', 'UPDATE OR REPLACE');
		walk.visit(rest, scope);
	},

	Delete({ tables, from, using = [], ...rest }: Delete, outer, walk) {
		const scope = new Scope(outer);
		const named = tables.map((name) => ({ relation: { Table: { name } }, joins: [] }));
		const listed = Object.values(from).flat();
		const [targets, sources] = named.length > 0 ? [named, [...listed, ...using]] : [listed, using];
		addChange('delete', factorsOf(targets), [...targets, ...sources], rest.selection, walk);
		addChangedTables(targets, sources, scope, walk);
		walk.visit(rest, scope);
	},

	Merge({ table, source, clauses, ...rest }: Merge, outer, walk) {
		const scope = new Scope(outer);
		const everyColumn = clauses.some(({ action }) => action.Insert?.columns.length === 0);
		addFactor(table, scope, walk, { ...CHANGED, everyColumn });
		addFactor(source, scope, walk);
		walk.visit(rest, scope);

		const target = [loose(exposedName(table, walk) ?? '')];
		const on = conditionOf(rest.on, target, walk);
		const [matched, unmatched] = [narrows(on), narrows(not(on))];
		for (const { clause_kind, predicate, action } of clauses) {
			const [verb, content] = variantOf(action);
			const isNarrow = clause_kind === 'Matched' ? matched : unmatched;
			const rows = isNarrow ? undefined : conditionOf(predicate, target, walk);
			if (verb === 'Insert') walk.change('insert', 'MERGE with INSERT');
			else if (verb === 'Update') walk.change('update', 'MERGE with UPDATE', rows);
			else if (verb === 'Delete') walk.change('delete', 'MERGE with DELETE', rows);
			else walk.found.operation('other', 'MERGE');
			walk.visit([predicate, content], scope);
		}
	},
};

/** Each changed table must be singled out, by a condition on it or on a table that it is tied to. */
function addChange(
	kind: 'update' | 'delete',
	changed: TableFactor[],
	items: TableWithJoins[],
	where: Expr | undefined,
	walk: SqlparserWalk,
): void {
	const tiedTo = tiedTables(items, walk);
	const others = factorsOf(items).filter((factor) => !changed.includes(factor));
	for (const target of changed) {
		const tables = tiedTo(nameAmong(others, target, walk));
		walk.change(kind, kind.toUpperCase(), conditionOf(where, tables, walk));
	}
}

function addChangedTables(
	targets: TableWithJoins[],
	sources: TableWithJoins[],
	scope: Scope,
	walk: SqlparserWalk,
): void {
	// Except in SQLite, a target can be the alias of one of the sources.
	const exposed = new Set(
		walk.dialect === 'sqlite' ? [] : factorsOf(sources).map((it) => exposedName(it, walk)),
	);
	const isAlias = ({ Table: table }: TableFactor) =>
		table !== undefined && isBare(table) && exposed.has(walk.nameOf(table.name)[0]);
	const own = targets.filter(({ relation, joins }) => joins.length > 0 || !isAlias(relation));
	const isSourceChanged = own.length < targets.length;

	const isSingle = factorsOf(sources).length === 1;
	for (const { relation, joins } of own) {
		if (joins.length === 0) addFactor(relation, scope, walk, CHANGED);
		else addSources([{ relation, joins }], scope, walk);
	}
	const placement = isSingle ? CHANGED : { aliases: ROW_ALIASES };
	addSources(sources, scope, walk, isSourceChanged ? placement : {});
}

function isBare({ name, alias, args }: Table): boolean {
	return name.length === 1 && !alias && !args;
}

/** MySQL's UPDATE changes the tables that it assigns to. A bare column could be in any of them. */
function assignedTables({ table, assignments }: Update, walk: SqlparserWalk): TableFactor[] {
	const owners = assignments.map(({ target }) => walk.nameOf(target.ColumnName ?? []).at(-2));
	const tables = factorsOf([table]).filter((factor) => factor.Table);
	const assigned = tables.filter((factor) =>
		owners.some((owner) => !owner || loose(owner) === loose(exposedName(factor, walk) ?? '')),
	);
	return assigned.length > 0 ? assigned : factorsOf([table]);
}

/** SQL Server also lets the target be the name of a source that has an alias. */
function nameAmong(sources: TableFactor[], target: TableFactor, walk: SqlparserWalk): string {
	const name = exposedName(target, walk) ?? '';
	const isNamed = (text?: string) => loose(text ?? '') === loose(name);
	if (walk.dialect !== 'mssql' || sources.some((it) => isNamed(exposedName(it, walk)))) return name;
	const same = sources.filter(
		({ Table: table }) => table && isNamed(walk.nameOf(table.name).at(-1)),
	);
	return (same.length === 1 && exposedName(same[0], walk)) || name;
}
