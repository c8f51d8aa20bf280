import { STORE_TABLE_PREFIX } from '../core/guards/kind';
import type { Database, DatabaseDialect, Sql } from './database';
import { StoreError } from './error';

export const SCHEMA_VERSION = 1;

export const HEAD = `${STORE_TABLE_PREFIX}head`;
export const BATCHES = `${STORE_TABLE_PREFIX}batches`;
export const TALLIES = `${STORE_TABLE_PREFIX}tallies`;
export const APPROVALS = `${STORE_TABLE_PREFIX}approvals`;
export const RUNS = `${STORE_TABLE_PREFIX}runs`;
export const SPENDING = `${STORE_TABLE_PREFIX}spending`;

const definitions = ({ numberKey, countingKey, keyedTable }: DatabaseDialect) => [
	`CREATE TABLE ${HEAD} (id ${numberKey}, schema_version BIGINT NOT NULL, head TEXT)`,
	`INSERT INTO ${HEAD} VALUES (1, ${SCHEMA_VERSION}, NULL)`,

	`CREATE TABLE ${BATCHES} (last_seq ${numberKey}, workflow_id TEXT NOT NULL,
		execution_id TEXT NOT NULL, earliest BIGINT NOT NULL, latest BIGINT NOT NULL,
		entries TEXT NOT NULL)`,
	`CREATE INDEX ${BATCHES}_execution ON ${BATCHES} (execution_id, last_seq)`,

	`CREATE TABLE ${TALLIES} (hour BIGINT, name TEXT, count BIGINT NOT NULL,
		PRIMARY KEY (hour, name)) ${keyedTable}`,

	`CREATE TABLE ${APPROVALS} (id ${countingKey}, call_id TEXT NOT NULL UNIQUE,
		execution_id TEXT NOT NULL, status TEXT NOT NULL, expires BIGINT NOT NULL,
		sealed TEXT NOT NULL)`,
	`CREATE INDEX ${APPROVALS}_execution ON ${APPROVALS} (execution_id)`,
	`CREATE INDEX ${APPROVALS}_status ON ${APPROVALS} (status, id)`,
	`CREATE INDEX ${APPROVALS}_expires ON ${APPROVALS} (expires)`,

	`CREATE TABLE ${RUNS} (id ${countingKey}, execution_id TEXT NOT NULL, session TEXT,
		expires BIGINT NOT NULL, sealed TEXT NOT NULL)`,
	`CREATE INDEX ${RUNS}_execution ON ${RUNS} (execution_id)`,
	`CREATE INDEX ${RUNS}_session ON ${RUNS} (session, id)`,
	`CREATE INDEX ${RUNS}_expires ON ${RUNS} (expires)`,

	`CREATE TABLE ${SPENDING} (budget TEXT, time BIGINT, total_before TEXT NOT NULL,
		total_after TEXT NOT NULL, expires BIGINT NOT NULL, PRIMARY KEY (budget, time)) ${keyedTable}`,
	`CREATE INDEX ${SPENDING}_expires ON ${SPENDING} (expires)`,
];

/** Whether the database holds a store. Throws if it holds one that this release cannot read. */
export async function hasStore(database: Database, sql: Sql = database): Promise<boolean> {
	if ((await sql.query(database.dialect.tableExists, [HEAD])).length === 0) return false;
	await storedHead(database, sql);
	return true;
}

export async function createStore(database: Database): Promise<void> {
	if (await hasStore(database)) return;
	await database.write(async (sql) => {
		// Another process may have been first.
		if (await hasStore(database, sql)) return;
		for (const statement of definitions(database.dialect)) await sql.query(statement);
	});
}

/** The head as it is stored, or null in a new store. Every write reads it, and so the version. */
export async function storedHead({ location }: Database, sql: Sql): Promise<string | null> {
	const [row] = await sql.query<{ schema_version: number; head: string | null }>(
		`SELECT * FROM ${HEAD} WHERE id = 1`,
	);
	if (row?.schema_version > SCHEMA_VERSION) {
		throw new StoreError(
			`The store at ${location} has format ${row.schema_version}, and this release reads up to ${SCHEMA_VERSION}. Update n8n-nodes-agent-gates.`,
		);
	}
	return row ? row.head : '';
}
