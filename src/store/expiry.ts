import { DAY } from '../base/duration';
import type { Database, Sql } from './database';
import { hasTable } from './format';
import { APPROVALS, ATTACHMENTS, READERS, RUNS, SPENDING } from './schema';

/** How long working data is kept. None of it is part of the trail. */
export const KEPT_FOR = {
	run: 30 * DAY,
	pendingApproval: 400 * DAY,
	settledApproval: 7 * DAY,
	readerPlace: 400 * DAY,
	/** An execution may wait for an approval between two charges. */
	executionSpending: 400 * DAY,
	/** Beyond the window, for clocks that differ and windows that are widened. */
	windowSpending: DAY,
};

const KEYS = {
	[APPROVALS]: 'id',
	[ATTACHMENTS]: 'id',
	[READERS]: 'name',
	[RUNS]: 'id',
	[SPENDING]: 'budget, time',
};

const noCallWith = (table: string, column: string, condition = '') =>
	`AND NOT EXISTS (SELECT 1 FROM ${APPROVALS} held WHERE held.${column} = ${table}.${column} ${condition})`;
const WAITING = "AND held.status = 'pending'";

/** What a held call refers to outlives its own time. */
const UNLESS_NEEDED: Record<string, string | undefined> = {
	[ATTACHMENTS]: noCallWith(ATTACHMENTS, 'execution_id'),
	[RUNS]: `${noCallWith(RUNS, 'execution_id', WAITING)} ${noCallWith(RUNS, 'session', WAITING)}`,
};

/** Deletes up to `limit` expired rows from each table, and answers whether more may remain. */
export async function deleteExpired(
	database: Database,
	sql: Sql,
	now: number,
	limit: number,
): Promise<boolean> {
	let more = false;
	// In the released format a held call has its own copies.
	const spared = (await hasTable(database, ATTACHMENTS, sql)) ? UNLESS_NEEDED : {};
	for (const [table, key] of Object.entries(KEYS)) {
		// `prune` leaves a store in its format, which an n8n that is not yet upgraded still needs.
		if (!(await hasTable(database, table, sql))) continue;
		const deleted = await sql.query(
			`DELETE FROM ${table} WHERE (${key}) IN (
				SELECT ${key} FROM ${table} WHERE expires < ? ${spared[table] ?? ''} LIMIT ?
			) RETURNING expires`,
			[now, limit],
		);
		more ||= deleted.length === limit;
	}
	return more;
}
