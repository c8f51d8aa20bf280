import { indexed, type Sql } from './database';
import { PAUSES } from './schema';
import type { Pause } from './store';

const PAUSE_VERSION = 1;

/** `indexed` gives no id this form. */
const WHOLE_STORE = '*';

const scopeOf = (workflowId?: string) =>
	workflowId === undefined ? WHOLE_STORE : indexed(workflowId);

/** The pauses in force: all of them, or those that bear on one workflow. The store's own comes first. */
export async function readPauses(sql: Sql, workflowId?: string): Promise<Pause[]> {
	const only = workflowId === undefined ? [] : [WHOLE_STORE, scopeOf(workflowId)];
	const rows = await sql.query<{ pause: string }>(
		`SELECT pause FROM ${PAUSES} ${only.length > 0 ? 'WHERE scope IN (?, ?)' : ''}`,
		only,
	);
	return rows
		.map(({ pause }) => JSON.parse(pause) as Pause)
		.sort((a, b) => (a.workflowId ?? '').localeCompare(b.workflowId ?? ''));
}

export async function writePause(sql: Sql, workflowId: string | undefined, pause?: Pause) {
	await sql.query(`DELETE FROM ${PAUSES} WHERE scope = ?`, [scopeOf(workflowId)]);
	if (!pause) return;
	const stored = JSON.stringify({ version: PAUSE_VERSION, ...pause });
	await sql.query(`INSERT INTO ${PAUSES} VALUES (?, ?)`, [scopeOf(workflowId), stored]);
}
