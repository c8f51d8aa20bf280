import type { Keyring } from '../core/trail/keys';
import { indexed, queryRows, type Sql } from './database';
import { KEPT_FOR } from './expiry';
import { RUNS } from './schema';
import { Sealer } from './sealer';
import type { RunOwner, StoredRun } from './store';

/** Keeps a long chat from slowing each of its turns. */
const MAX_SESSION_RUNS = 1000;

/** Runs kept as evidence. They hold results unredacted, and a forged one would pass a gate. */
export class Runs {
	private readonly sealer: Sealer<StoredRun>;

	constructor(keyring: Keyring) {
		this.sealer = new Sealer(keyring, 'runs');
	}

	async add(sql: Sql, runs: readonly StoredRun[], now: number): Promise<void> {
		await queryRows(
			sql,
			(tuples) => `INSERT INTO ${RUNS} (execution_id, session, expires, sealed) VALUES ${tuples}`,
			runs.map((run) => [
				indexed(run.executionId),
				sessionOf(run),
				now + KEPT_FOR.run,
				this.sealer.seal(run),
			]),
		);
	}

	/** A run that cannot be opened is left out, and so proves nothing. */
	async of(sql: Sql, owner: RunOwner): Promise<StoredRun[]> {
		const rows = await sql.query<{ sealed: string }>(
			`SELECT sealed FROM ${RUNS} WHERE id IN (
				SELECT id FROM ${RUNS} WHERE execution_id = ? UNION ALL
				SELECT id FROM (SELECT id FROM ${RUNS} WHERE session = ? ORDER BY id DESC LIMIT ?) AS recent
			) ORDER BY id`,
			[indexed(owner.executionId), sessionOf(owner), MAX_SESSION_RUNS],
		);
		return rows.flatMap(({ sealed }) => {
			const run = this.sealer.open(sealed);
			return run && belongsTo(run, owner) ? [run] : [];
		});
	}
}

/** An empty key names no chat: sharing it would mix the evidence of strangers. */
function sessionOf({ workflowId, sessionKey }: RunOwner): string | null {
	return sessionKey ? indexed(JSON.stringify([workflowId, sessionKey])) : null;
}

function belongsTo(run: StoredRun, { workflowId, executionId, sessionKey }: RunOwner): boolean {
	if (run.workflowId !== workflowId) return false;
	return run.executionId === executionId || (!!sessionKey && run.sessionKey === sessionKey);
}
