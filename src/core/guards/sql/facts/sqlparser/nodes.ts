/**
 * The parts of the parser's tree that the handlers read; the package's own types do not match
 * what it returns. A variant is an object with one key, which starts with a capital.
 */
export interface Ident {
	value: string;
	quote_style?: string;
}
export type ObjectName = Array<{ Identifier: Ident }>;
export type Expr = Record<string, unknown>;

export interface Query {
	with?: { recursive: boolean; cte_tables: Array<{ alias: Alias; query: Query }> };
	body: { Select?: Select; Query?: Query };
	locks: unknown[];
	order_by?: unknown;
}

export interface Select {
	projection: Array<{ Wildcard?: unknown; QualifiedWildcard?: unknown }>;
	from: TableWithJoins[];
	into?: Into;
	distinct?: unknown;
	having?: unknown;
	group_by: { Expressions?: [unknown[], unknown[]] };
}

export interface Into {
	targets: Expr[];
}

export interface Alias {
	name: Ident;
	columns: Array<{ name: Ident }>;
}

export interface Table {
	name: ObjectName;
	alias?: Alias;
	args?: { args: Array<{ Unnamed?: { Expr?: Expr } }> };
	with_hints?: Expr[];
}

export interface TableFactor {
	Table?: Table;
	Derived?: { lateral: boolean; subquery: Query; alias?: Alias };
	NestedJoin?: { table_with_joins: TableWithJoins; alias?: Alias };
	Pivot?: { table: TableFactor };
	Unpivot?: { table: TableFactor };
}

export interface TableWithJoins {
	relation: TableFactor;
	joins: Array<{ relation: TableFactor; join_operator: string | Record<string, unknown> }>;
}

export interface Insert {
	table: { TableName?: ObjectName };
	columns: ObjectName[];
	assignments: unknown[];
	source?: Query;
	or?: string;
	replace_into: boolean;
	on?: { DuplicateKeyUpdate?: unknown; OnConflict?: { action: string | object } };
}

export interface Update {
	assignments: Array<{ target: { ColumnName?: ObjectName } }>;
	table: TableWithJoins;
	from?: Record<string, TableWithJoins[]>;
	selection?: Expr;
	or?: string;
}

export interface Delete {
	tables: ObjectName[];
	from: Record<string, TableWithJoins[]>;
	using?: TableWithJoins[];
	selection?: Expr;
}

export interface Merge {
	table: TableFactor;
	source: TableFactor;
	on: Expr;
	clauses: Array<{
		clause_kind: string;
		predicate?: Expr;
		action: { Insert?: { columns: unknown[] }; Update?: object; Delete?: object };
	}>;
}

/** The kind of a variant, and what it holds. One that holds nothing is a bare string. */
export function variantOf(node: unknown): [kind: string, content: unknown] {
	return typeof node === 'string'
		? [node, undefined]
		: (Object.entries(node ?? {})[0] ?? ['', undefined]);
}
