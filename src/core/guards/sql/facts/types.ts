import type { SqlName } from '../names';

/** The values of a guard's `allow`. */
export type Permission = 'read' | 'insert' | 'update' | 'delete' | 'ddl';

/** Something that a query does. One statement can do several things: an upsert does two. */
export interface Operation {
	/** `outside` reaches files, programs or servers. `other` is whatever has no kind here. */
	kind: Permission | 'lock' | 'outside' | 'other';
	/** As a message names it, such as `SELECT INTO`. */
	label: string;
	/** An update or delete whose condition singles out no rows. */
	everyRow?: boolean;
}

/** One mention of a real table or view. The name of a CTE is not one. */
export interface TableUse {
	name: SqlName;
	/** Whether the query takes all of its columns: by `*`, a whole row or a position. */
	usesEveryColumn(): boolean;
	/** Whether the query names this column where it could belong to the table. */
	mayUse(column: string): boolean;
}

export interface SqlFacts {
	operations: Operation[];
	tables: TableUse[];
	functions: SqlName[];
	/** Names that can be calls without brackets: fields in PostgreSQL, tables in SQLite. */
	possibleCalls: string[];
	/** How many `$1`-style placeholders stand outside literals and comments. */
	numberedPlaceholders: number;
	/** Whether a string, a quoted name or a comment is still open after this start of the text. */
	isOpenAfter(start: string): boolean;
}

export interface Unreadable {
	problem: 'unreadable' | 'ambiguous';
	/** Which part, and why. */
	detail: string;
}

export type SqlReader = (text: string) => SqlFacts | Unreadable;
