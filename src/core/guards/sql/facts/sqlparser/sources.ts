import syntax from '../../data/sqlparser.json';
import { lastPart, lower } from '../../names';
import type { Scope } from '../scope';
import {
	variantOf,
	type Ident,
	type Query,
	type Table,
	type TableFactor,
	type TableWithJoins,
} from './nodes';
import type { SqlparserWalk } from './tree';

interface Placement {
	/** Whether the statement changes these tables rather than reads them. */
	changed?: boolean;
	everyColumn?: boolean;
	lateral?: boolean;
	/** Further names for the tables, such as the alias of a join around them. */
	aliases?: string[];
}

const LOCKING_HINTS = new Set(syntax.lockingHints);
const HINTS = new Set([...syntax.lockingHints, ...syntax.otherHints]);

/** Only SQLite ignores a name's case on every server. Elsewhere, another case may be a table. */
function cteKey(name: string, walk: SqlparserWalk): string {
	return walk.dialect === 'sqlite' ? lower(name) : name;
}

/** Visits the CTEs, and returns the scope in which all of them can be named. */
export function enterWith(clause: Query['with'], outer: Scope, walk: SqlparserWalk): Scope {
	if (!clause) return outer;
	const ctes = clause.cte_tables;
	const seeing = outer.withCtes(ctes.map(({ alias }) => cteKey(walk.textOf(alias.name), walk)));
	const itself = clause.recursive || walk.dialect === 'mssql' ? 1 : 0;
	ctes.forEach(({ query }, position) => {
		walk.visit(query, seeing(walk.dialect === 'sqlite' ? Infinity : position + itself));
	});
	return seeing(Infinity);
}

/** Adds the items of a FROM clause to `scope`. */
export function addSources(
	items: TableWithJoins[],
	scope: Scope,
	walk: SqlparserWalk,
	placement: Placement = {},
): void {
	for (const { relation, joins } of items) {
		addFactor(relation, scope, walk, placement);
		for (const join of joins) {
			const [operator, constraint] = variantOf(join.join_operator);
			addFactor(join.relation, scope, walk, { ...placement, lateral: operator.endsWith('Apply') });
			if (constraint === 'Natural') walk.found.everyColumn(scope);
			walk.visit(constraint, scope);
		}
	}
}

export function addFactor(
	factor: TableFactor,
	scope: Scope,
	walk: SqlparserWalk,
	placement: Placement = {},
): void {
	const turned = factor.Pivot ?? factor.Unpivot;
	if (factor.Table) {
		addTable(factor.Table, scope, walk, placement);
	} else if (factor.Derived) {
		const isLateral = factor.Derived.lateral || placement.lateral;
		walk.visit(factor.Derived, isLateral ? scope : (scope.parent ?? scope));
	} else if (factor.NestedJoin) {
		const { table_with_joins, alias } = factor.NestedJoin;
		const aliases = [...(placement.aliases ?? []), ...(alias ? [walk.textOf(alias.name)] : [])];
		addSources([table_with_joins], scope, walk, { ...placement, aliases });
	} else if (turned) {
		// A pivot carries along all the columns that it does not name.
		const { table, ...rest } = turned;
		addFactor(table, scope, walk, { ...placement, everyColumn: true });
		walk.visit(rest, scope);
	} else {
		walk.visit(factor, scope);
	}
}

export function addTable(
	table: Table,
	scope: Scope,
	walk: SqlparserWalk,
	placement: Placement = {},
): void {
	const { name: written, alias, args, ...rest } = table;
	const { found, dialect } = walk;
	const name = walk.nameOf(written);
	walk.visit({ ...rest, with_hints: undefined }, scope);

	const hints = dialect === 'mssql' ? hintsOf(table, walk) : [];
	const locking = hints.find((hint) => LOCKING_HINTS.has(hint));
	if (locking && !placement.changed) found.operation('lock', locking.toUpperCase());
	walk.visit(args, scope);
	if (args && !isHintList(args, walk)) {
		found.facts.functions.push(name);
		return;
	}

	// Only SQL Server changes rows through a CTE. In SQLite, the target is the table of that name.
	const canBeCte = name.length === 1 && (!placement.changed || dialect === 'mssql');
	if (canBeCte && scope.seesCte(cteKey(name[0], walk))) return;
	const isDual =
		dialect === 'mysql' && name.length === 1 && lower(written[0].Identifier.value) === 'dual';
	if (isDual) return;

	if (!placement.changed) found.operation('read', 'SELECT');
	if (dialect === 'sqlite') found.facts.possibleCalls.push(lastPart(name));
	const aliases = [alias && walk.textOf(alias.name), ...(placement.aliases ?? [])];
	found.table(name, scope, { aliases, everyColumn: placement.everyColumn });
}

/** Without WITH, a hint parses as an argument, an alias or a column's alias. */
function hintsOf({ with_hints = [], args, alias }: Table, walk: SqlparserWalk): string[] {
	const expressions = [...with_hints, ...(args?.args ?? []).map((it) => it.Unnamed?.Expr)];
	const words = [
		...expressions.map((expression) => expression?.Identifier as Ident | undefined),
		...(alias?.columns ?? []).map(({ name }) => name),
		alias?.name,
	];
	return words.flatMap((word) => (word ? [lower(walk.textOf(word))] : []));
}

function isHintList(args: NonNullable<Table['args']>, walk: SqlparserWalk): boolean {
	const hints = hintsOf({ name: [], args }, walk).filter((word) => HINTS.has(word));
	return walk.dialect === 'mssql' && hints.length > 0 && hints.length === args.args.length;
}
