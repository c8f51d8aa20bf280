import { HOUR } from '../base/duration';
import type { AuditRecord } from '../core/record';
import type { Entry } from '../core/trail/entry';
import { matches, needlesOf, type RecordFilter } from '../core/trail/filter';
import { parseHead, type Head } from '../core/trail/head';
import { ALL_HOURS, summarizeCounts, type Summary } from '../core/trail/tally';
import type { Verification } from '../core/trail/verifier';
import { entryAt, scanBatches, siftBatches, type BatchRow, type Scan } from './batches';
import { indexed, type Database, type Sql } from './database';
import { StoreError } from './error';
import { KEPT_FOR } from './expiry';
import { hasTable, storedHead } from './format';
import { readPauses } from './pauses';
import { APPROVALS, PAUSES, PRUNED, TALLIES } from './schema';
import type { Pause, VerifyOptions } from './store';
import { verifyStore } from './verify';

export interface Range {
	/** Only records with a higher number. */
	after?: number;
	newestFirst?: boolean;
}

/** Reads a trail. It needs no private key, and never writes. */
export class TrailReader {
	constructor(
		readonly database: Database,
		private readonly sql: Sql = database,
	) {}

	/** Undefined until the first write. The signature is not checked. */
	async head(): Promise<Head | undefined> {
		const text = await storedHead(this.database, this.sql);
		const head = parseHead(text ?? '');
		if (head || text === null) return head;
		throw new StoreError(
			`The signed head of the store at ${this.database.location} was removed or damaged. Restore the store from a backup.`,
		);
	}

	/** Streams the entries that match, oldest first unless asked otherwise. */
	async *entries(filter: RecordFilter = {}, range: Range = {}): AsyncGenerator<Entry> {
		const needles = needlesOf(filter);
		for await (const row of this.candidates(filter, needles, range)) {
			const lines = row.entries.split('\n');
			for (const line of range.newestFirst ? lines.reverse() : lines) {
				if (!needles.every((needle) => line.includes(needle))) continue;
				const entry = entryAt(line, row);
				if (entry.seq > (range.after ?? 0) && matches(entry.record, filter)) yield entry;
			}
		}
	}

	/** Streams the records that match, oldest first. */
	async *records(filter: RecordFilter = {}): AsyncGenerator<AuditRecord> {
		for await (const { record } of this.entries(filter)) yield record;
	}

	/** Streams every batch as it is stored, damaged or not. */
	batches(): AsyncGenerator<BatchRow> {
		return scanBatches(this.sql);
	}

	/** The newest `limit` entries that match, oldest first. */
	async newest(filter: RecordFilter, limit: number): Promise<Entry[]> {
		const found: Entry[] = [];
		if (!(limit > 0)) return found;
		for await (const entry of this.entries(filter, { newestFirst: true })) {
			if (found.push(entry) >= limit) break;
		}
		return found.reverse();
	}

	/** Counts the whole trail or, given a time, from the start of that hour. */
	async summary(since?: number): Promise<Summary> {
		const counts = await this.sql.query<{ name: string; count: number }>(
			`SELECT name, CAST(sum(count) AS BIGINT) AS count FROM ${TALLIES}
			WHERE hour ${since === undefined ? '=' : '>='} ? GROUP BY name`,
			[since === undefined ? ALL_HOURS : Math.max(0, Math.floor(since / HOUR))],
		);
		return summarizeCounts(counts);
	}

	/** Counts all that the trail has ever held. */
	async summaryWithPruned(): Promise<Summary> {
		if (!(await hasTable(this.database, PRUNED, this.sql))) return await this.summary();
		const counts = await this.sql.query<{ name: string; count: number }>(
			`SELECT name, CAST(sum(count) AS BIGINT) AS count FROM (
				SELECT name, count FROM ${TALLIES} WHERE hour = ? UNION ALL SELECT name, count FROM ${PRUNED}
			) AS counted GROUP BY name`,
			[ALL_HOURS],
		);
		return summarizeCounts(counts);
	}

	async pauses(): Promise<Pause[]> {
		return (await hasTable(this.database, PAUSES, this.sql)) ? await readPauses(this.sql) : [];
	}

	/** When the call that has waited longest was held, if one waits. */
	async oldestPending(): Promise<number | undefined> {
		const [oldest] = await this.sql.query<{ created?: number; expires: number }>(
			`SELECT * FROM ${APPROVALS} WHERE status = 'pending' ORDER BY id LIMIT 1`,
		);
		// The released format has only the time at which the row expires.
		return oldest && (oldest.created ?? oldest.expires - KEPT_FOR.pendingApproval);
	}

	async pendingApprovals(): Promise<number> {
		const [{ count }] = await this.sql.query<{ count: number }>(
			`SELECT count(*) AS count FROM ${APPROVALS} WHERE status = 'pending'`,
		);
		return count;
	}

	verify(options: VerifyOptions): Promise<Verification> {
		return this.frozen(({ database, sql }) => verifyStore(database, sql, options));
	}

	/** Runs `work` on the trail as it is now, whatever is appended or pruned meanwhile. */
	async frozen<Result>(work: (trail: TrailReader) => Promise<Result>): Promise<Result> {
		const snapshot = await this.database.snapshot();
		try {
			return await work(new TrailReader(this.database, snapshot));
		} finally {
			await snapshot.release();
		}
	}

	close(): Promise<void> {
		return this.database.close();
	}

	/** The batches that may hold a match. */
	private candidates(filter: RecordFilter, needles: string[], { after = 0, newestFirst }: Range) {
		const { workflowId, executionId, since, until } = filter;
		const where: Scan['where'] = [];
		if (workflowId !== undefined) where.push(['workflow_id = ?', indexed(workflowId)]);
		if (Number.isFinite(since)) where.push(['latest >= ?', Math.floor(since!)]);
		if (Number.isFinite(until)) where.push(['earliest <= ?', Math.ceil(until!)]);
		for (const needle of needles) {
			where.push([`${this.database.dialect.find}(entries, ?) > 0`, needle]);
		}
		if (executionId !== undefined) where.push(['execution_id = ?', indexed(executionId)]);
		else if (where.length > 0) return siftBatches(this.sql, after, { where, newestFirst });
		return scanBatches(this.sql, { where: [['last_seq > ?', after], ...where], newestFirst });
	}
}
