import type { Database, Sql } from './database';
import { StoreError } from './error';
import { MIGRATIONS } from './migrations';
import { HEAD } from './schema';

interface HeadRow {
	schema_version: number;
	head: string | null;
}

/**
 * Makes the store, or brings it to the present format. All steps share one write, so of several
 * workers only the first takes them, and one that is killed halfway leaves no trace.
 */
export async function migrate(database: Database): Promise<void> {
	if ((await formatOf(database)) === MIGRATIONS.length) return;
	await database.write(async (sql) => {
		// Another process may have been first.
		const missing = MIGRATIONS.slice(await formatOf(database, sql));
		for (const statement of missing.flatMap((migration) => migration(database.dialect))) {
			await sql.query(statement);
		}
		await sql.query(`UPDATE ${HEAD} SET schema_version = ?`, [MIGRATIONS.length]);
	});
}

/** The store's format, or 0 where there is no store. Throws if it is too new to be read. */
export async function formatOf(database: Database, sql: Sql = database): Promise<number> {
	if (!(await hasTable(database, HEAD, sql))) return 0;
	// Without its head row a store takes no records, and is left as it is for `verify` to report.
	return (await headRow(database, sql))?.schema_version ?? MIGRATIONS.length;
}

/** A reader never migrates, so it asks this before it reads a table that format 1 lacks. */
export async function hasTable(database: Database, table: string, sql: Sql = database) {
	return (await sql.query(database.dialect.tableExists, [table])).length > 0;
}

/** The head as it is stored, or null in a new store. Every write reads it, and so the format. */
export async function storedHead(database: Database, sql: Sql): Promise<string | null> {
	const row = await headRow(database, sql);
	return row ? row.head : '';
}

async function headRow({ location }: Database, sql: Sql): Promise<HeadRow | undefined> {
	const [row] = await sql.query<HeadRow>(`SELECT * FROM ${HEAD} WHERE id = 1`);
	if (row?.schema_version > MIGRATIONS.length) {
		throw new StoreError(
			`The store at ${location} has format ${row.schema_version}, and this release reads up to ${MIGRATIONS.length}. Update n8n-nodes-agent-gates.`,
		);
	}
	return row;
}
