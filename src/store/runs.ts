import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Keyring } from '../core/trail/keys';
import { indexed, queryRows, type Sql } from './database';
import { KEPT_FOR } from './expiry';
import { recallFor } from './recall';
import { RUNS } from './schema';
import { Sealer } from './sealer';
import type { RunOwner, RunQuery, StoredRun } from './store';

/** These two keep a long chat from slowing each of its turns. */
const MAX_SESSION_RUNS = 1000;
const RECENT_BYTES = 512 * 1024;
/** How much is opened before the host gets a turn. */
const PAGE_BYTES = 2 ** 20;

interface RunRow {
	id: number;
	execution_id: string;
	size: number;
}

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

	/** Oldest first. A run that cannot be opened is left out, and so proves nothing. */
	async of(sql: Sql, query: RunQuery): Promise<StoredRun[]> {
		const execution = indexed(query.executionId);
		const storedBy =
			query.until === undefined ? Number.MAX_SAFE_INTEGER : query.until + KEPT_FOR.run;
		const rows = await sql.query<RunRow>(
			`SELECT id, execution_id, octet_length(sealed) AS size FROM ${RUNS} WHERE id IN (
				SELECT id FROM ${RUNS} WHERE execution_id = ? UNION ALL
				SELECT id FROM (
					SELECT id FROM ${RUNS} WHERE session = ? AND expires <= ? ORDER BY id DESC LIMIT ?
				) AS recent
			) ORDER BY id DESC`,
			[execution, sessionOf(query), storedBy, MAX_SESSION_RUNS],
		);
		let bytes = 0;
		const recent = new Set(
			rows.filter(
				(row) => row.execution_id === execution || (bytes += Number(row.size)) <= RECENT_BYTES,
			),
		);
		const recall = query.recall && recallFor(query.recall, query.thorough);
		const runs: StoredRun[] = [];
		for await (const [row, run] of this.open(sql, recall ? rows : [...recent])) {
			if (belongsTo(run, query)) runs.push(recall && !recent.has(row) ? recall(run) : run);
		}
		return runs.reverse();
	}

	private async *open(sql: Sql, rows: RunRow[]): AsyncGenerator<[RunRow, StoredRun]> {
		for (let from = 0, to = 0; from < rows.length; from = to) {
			if (from > 0) await nextTurn();
			for (let bytes = 0; to < rows.length && bytes < PAGE_BYTES; )
				bytes += Number(rows[to++].size);
			const page = rows.slice(from, to);
			const found = await sql.query<{ id: number; sealed: string }>(
				`SELECT id, sealed FROM ${RUNS} WHERE id IN (${page.map(() => '?').join()})`,
				page.map(({ id }) => id),
			);
			const sealed = new Map(found.map((row) => [row.id, row.sealed]));
			for (const row of page) {
				const run = this.sealer.open(sealed.get(row.id) ?? '');
				if (run) yield [row, run];
			}
		}
	}
}

/** An empty key names no chat: sharing it would mix the evidence of strangers. */
export function sessionOf({ workflowId, sessionKey }: RunOwner): string | null {
	return sessionKey ? indexed(JSON.stringify([workflowId, sessionKey])) : null;
}

function belongsTo(run: StoredRun, { workflowId, executionId, sessionKey }: RunOwner): boolean {
	if (run.workflowId !== workflowId) return false;
	return run.executionId === executionId || (!!sessionKey && run.sessionKey === sessionKey);
}
