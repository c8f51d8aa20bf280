import { digest } from '../../base/digest';
import { DAY, HOUR } from '../../base/duration';
import type { AuditRecord } from '../../core/record';
import { timeOf } from '../../core/trail/filter';
import { sortOf, wordsOfRecord } from '../../core/trail/sort';
import { indexed, queryRows, type Sql } from '../database';
import { COUNTS, HOURS, SORTS, TERMS } from '../schema';

export const SPANS = { hour: HOUR, day: DAY };

/** A word holds no colon, so these cannot be taken for one. */
export const TERM = {
	sort: (id: string) => `s:${id}`,
	call: (callId: string) => `c:${indexed(callId)}`,
	execution: (executionId: string) => `e:${indexed(executionId)}`,
};

/** The last batch that the index covers. */
export async function indexedThrough(sql: Sql): Promise<number> {
	const [{ last }] = await sql.query<{ last: number | null }>(
		`SELECT max(last_batch) AS last FROM ${HOURS}`,
	);
	return last ?? 0;
}

/** What some batches add to the index, or take from it when they are pruned. */
export class IndexRows {
	private readonly sorts = new Map<string, string>();
	private readonly terms: Array<[term: string, batch: number]> = [];
	private readonly counts = new Map<
		string,
		[span: number, start: number, sort: string, count: number]
	>();
	private readonly hours = new Map<number, [first: number, last: number]>();

	get size(): number {
		return this.terms.length;
	}

	/** Batches are given in order, each by the number of its last record. */
	add(batch: number, records: readonly AuditRecord[]): void {
		const terms = new Set<string>();
		for (const record of records) {
			const sort = JSON.stringify(sortOf(record));
			const id = this.sorts.get(sort) ?? digest(sort).slice(0, 16);
			this.sorts.set(sort, id);
			terms.add(TERM.sort(id));
			if (record.callId) terms.add(TERM.call(record.callId));
			if (record.executionId) terms.add(TERM.execution(record.executionId));
			for (const word of wordsOfRecord(record)) terms.add(word);

			const time = timeOf(record);
			for (const span of [HOUR, DAY]) {
				const start = time - (time % span);
				const key = `${span} ${start} ${id}`;
				this.counts.set(key, [span, start, id, (this.counts.get(key)?.[3] ?? 0) + 1]);
			}
			const hour = time - (time % HOUR);
			this.hours.set(hour, [this.hours.get(hour)?.[0] ?? batch, batch]);
		}
		for (const term of terms) this.terms.push([term, batch]);
	}

	async insert(sql: Sql): Promise<void> {
		await queryRows(
			sql,
			(tuples) => `INSERT INTO ${SORTS} VALUES ${tuples} ON CONFLICT (id) DO NOTHING`,
			[...this.sorts].map(([sort, id]) => [id, sort]),
		);
		await queryRows(sql, (tuples) => `INSERT INTO ${TERMS} VALUES ${tuples}`, this.terms);
		await queryRows(
			sql,
			(tuples) => `INSERT INTO ${HOURS} VALUES ${tuples}
				ON CONFLICT (start) DO UPDATE SET last_batch = excluded.last_batch`,
			[...this.hours].map(([start, batches]) => [start, ...batches]),
		);
		await this.count(sql, 1);
	}

	/** The words of a pruned record go with it. */
	async delete(sql: Sql): Promise<void> {
		const through = this.terms.at(-1)?.[1];
		if (through === undefined) return;
		await queryRows(
			sql,
			(tuples) =>
				`DELETE FROM ${TERMS} WHERE last_seq <= ${through} AND term IN (VALUES ${tuples})`,
			[...new Set(this.terms.map(([term]) => term))].map((term) => [term]),
		);
		await this.count(sql, -1);
		await sql.query(`DELETE FROM ${COUNTS} WHERE count = 0`);
		await sql.query(`DELETE FROM ${HOURS} WHERE last_batch <= ?`, [through]);
		await sql.query(
			`DELETE FROM ${SORTS} WHERE NOT EXISTS (SELECT 1 FROM ${TERMS} WHERE term = 's:' || id)`,
		);
	}

	private async count(sql: Sql, sign: 1 | -1): Promise<void> {
		await queryRows(
			sql,
			(tuples) => `INSERT INTO ${COUNTS} VALUES ${tuples}
				ON CONFLICT (span, start, sort) DO UPDATE SET count = ${COUNTS}.count + excluded.count`,
			[...this.counts.values()].map(([span, start, sort, count]) => [
				span,
				start,
				sort,
				sign * count,
			]),
		);
	}
}
