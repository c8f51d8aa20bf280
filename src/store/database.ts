import { hash } from 'node:crypto';

export type SqlValue = string | number | null;

/** Runs SQL that both databases understand, with `?` for each value. */
export interface Sql {
	query<Row = never>(text: string, values?: readonly SqlValue[]): Promise<Row[]>;
}

/** What differs between the databases' SQL. */
export interface DatabaseDialect {
	/** The type of a primary key that holds a 64-bit number. */
	numberKey: string;
	/** The same, for one that counts up by itself. */
	countingKey: string;
	/** Ends the definition of a table that is only ever read by its primary key. */
	keyedTable: string;
	/** The function that finds a text in another, and answers 0 if it is not there. */
	find: string;
	/** Answers a row if there is a table of the given name. */
	tableExists: string;
	/** Answers a row if an index disagrees with its table. */
	damagedIndexes?: string;
}

/** A database. It connects on first use and after a failure, and throws only `StoreError`. */
export interface Database extends Sql {
	readonly kind: 'sqlite' | 'postgres';
	/** Names the database for a person, without a password. */
	readonly location: string;
	readonly dialect: DatabaseDialect;

	/** Runs `work` while no other process writes, and resolves once its changes are durable. */
	write<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result>;

	/** The database as it is now, for a long read that holds up no writer. */
	snapshot(): Promise<Snapshot>;

	/** Where the disk is nearly full, frees the room that a removal needs. */
	makeRoom?(): Promise<void>;

	/** Where the disk is nearly full, gives it back the space of what was removed, if it can. */
	shrink?(): Promise<void>;

	close(): Promise<void>;
}

export interface Snapshot extends Sql {
	release(): Promise<void>;
}

const ROWS_PER_STATEMENT = 200;

/** Runs a statement for many rows, a few hundred at a time. It is given their `(?, ?), …`. */
export async function queryRows<Row = never>(
	sql: Sql,
	statement: (tuples: string) => string,
	rows: readonly SqlValue[][],
): Promise<Row[]> {
	const answers: Row[] = [];
	for (let from = 0; from < rows.length; from += ROWS_PER_STATEMENT) {
		const some = rows.slice(from, from + ROWS_PER_STATEMENT);
		const tuple = `(${some[0].map(() => '?').join()})`;
		answers.push(...(await sql.query<Row>(statement(some.map(() => tuple).join()), some.flat())));
	}
	return answers;
}

/** Text as an indexed column holds it. PostgreSQL takes neither NUL nor a long text there. */
export function indexed(text = ''): string {
	return /^[\w-]{0,63}$/.test(text) ? text : hash('sha256', JSON.stringify(text));
}
