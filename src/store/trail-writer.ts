import { randomUUID } from 'node:crypto';
import { CLOCK_TOLERANCE_MS } from '../core/limits/clock';
import type { AuditRecord } from '../core/record';
import { chain } from '../core/trail/entry';
import { emptyTrail, parseHead, signHead, type Head, type UnsignedHead } from '../core/trail/head';
import type { Keyring } from '../core/trail/keys';
import { Tally } from '../core/trail/tally';
import { headProblem, Verifier } from '../core/trail/verifier';
import { addPruned, addTally, indexOf, insertBatch, nextBatchUpTo, scanBatches } from './batches';
import type { Database, Sql } from './database';
import { StoreError } from './error';
import { hasTable, storedHead } from './format';
import { indexedThrough, IndexRows } from './history/index-rows';
import { BATCHES, HEAD, PRUNED, TALLIES } from './schema';

const RESTORE = 'Restore the store from a backup, or keep it as evidence and start a new one.';

/** Moves the two ends of the trail. Each method runs inside a write. */
export class TrailWriter {
	/** The head that this writer signed last, which needs no second check. */
	private last: { text: string; head: Head } | undefined;

	constructor(
		private readonly database: Database,
		private readonly keyring: Keyring,
	) {}

	async append(sql: Sql, records: readonly AuditRecord[], now: number): Promise<void> {
		const head = await this.trustedHead(sql);
		let { end } = head;
		for (const batch of chain(records, head.trail, end, this.keyring)) {
			end = batch.end;
			await insertBatch(sql, indexOf(batch.records, end.seq), batch.text);
		}
		const tally = new Tally();
		for (const record of records) tally.add(record);
		await addTally(sql, tally);
		await this.replaceHead(sql, { ...head, end }, now);
	}

	/**
	 * Removes the oldest batches while all their records are from before `before`, stops once
	 * `limit` records are gone, and answers how many are. It verifies them first: the new head
	 * would otherwise vouch for the removal of records that someone had made to look old.
	 * A batch from the future had a wrong clock, and is as old as the next one that had not.
	 */
	async prune(sql: Sql, before: number, limit: number, now: number): Promise<number> {
		const head = await this.trustedHead(sql);
		if (!('signature' in head)) return 0;
		const verifier = new Verifier(head, this.keyring);
		const future = now + CLOCK_TOLERANCE_MS;
		const tally = new Tally();
		// A store in the released format is pruned as it is.
		const isCurrent = await hasTable(this.database, PRUNED, sql);
		const [lastIndexed, indexRows] = [isCurrent ? await indexedThrough(sql) : 0, new IndexRows()];
		let { start } = head;
		let through = start.seq;
		for await (const row of scanBatches(sql)) {
			if (start.seq >= through) {
				const dated = row.latest > future ? await nextBatchUpTo(sql, row.last_seq, future) : row;
				if (!dated || dated.latest >= before || start.seq - head.start.seq >= limit) break;
				through = dated.last_seq;
			}
			const entries = row.entries.split('\n').flatMap((line) => verifier.push(line) ?? []);
			const last = entries.at(-1);
			const sound = !verifier.problem && last?.seal !== undefined && last.seq === row.last_seq;
			const records = entries.map(({ record }) => record);
			if (!sound || indexOf(records, last.seq).latest !== row.latest) {
				const cause =
					verifier.problem?.message ?? `The batch at record ${row.last_seq} was edited.`;
				throw new StoreError(`Pruning stopped. ${cause} Run "agent-gates verify".`);
			}
			for (const record of records) tally.add(record, -1);
			if (last.seq <= lastIndexed) indexRows.add(last.seq, records);
			start = { seq: last.seq, hash: last.hash };
		}
		if (start === head.start) return 0;
		await sql.query(`DELETE FROM ${BATCHES} WHERE last_seq <= ?`, [start.seq]);
		await addTally(sql, tally);
		await sql.query(`DELETE FROM ${TALLIES} WHERE count = 0`);
		if (isCurrent) await addPruned(sql, tally);
		await indexRows.delete(sql);
		await this.replaceHead(sql, { ...head, start }, now);
		return start.seq - head.start.seq;
	}

	/** Building on a head without checking it would put our signature under a forgery. */
	private async trustedHead(sql: Sql): Promise<Head | UnsignedHead> {
		const text = await storedHead(this.database, sql);
		if (text === this.last?.text) return this.last.head;
		if (text === null && (await sql.query(`SELECT 1 FROM ${BATCHES} LIMIT 1`)).length === 0) {
			return emptyTrail(randomUUID());
		}
		const head = parseHead(text ?? '');
		const problem = head && headProblem(head, this.keyring.publicKeys);
		if (head && !problem) return head;
		const fix =
			problem?.kind === 'untrusted-key'
				? 'Use that key for every gate on this store, or add it to the retired keys.'
				: RESTORE;
		throw new StoreError(
			`The store at ${this.database.location} takes no records. ${problem?.message ?? 'Its signed head was removed or damaged.'} ${fix}`,
		);
	}

	private async replaceHead(sql: Sql, unsigned: UnsignedHead, now: number): Promise<void> {
		const head = signHead(unsigned, this.keyring, now);
		this.last = { text: JSON.stringify(head), head };
		await sql.query(`UPDATE ${HEAD} SET head = ? WHERE id = 1`, [this.last.text]);
	}
}
