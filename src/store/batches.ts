import { setImmediate as nextTurn } from 'node:timers/promises';
import type { AuditRecord } from '../core/record';
import { parseEntry, type Entry } from '../core/trail/entry';
import { timeOf } from '../core/trail/filter';
import { ALL_HOURS, type Tally } from '../core/trail/tally';
import { indexed, queryRows, type Sql, type SqlValue } from './database';
import { StoreError } from './error';
import { BATCHES, PRUNED, TALLIES } from './schema';

/** The columns that find a batch. They are not signed, so `verify` works them out again. */
export interface BatchIndex {
	last_seq: number;
	workflow_id: string;
	execution_id: string;
	earliest: number;
	latest: number;
}

export interface BatchRow extends BatchIndex {
	entries: string;
}

export function indexOf(records: readonly AuditRecord[], lastSeq: number): BatchIndex {
	const times = records.map(timeOf);
	return {
		last_seq: lastSeq,
		workflow_id: indexed(records[0].workflow?.id),
		execution_id: indexed(records[0].executionId),
		earliest: times.reduce((a, b) => Math.min(a, b)),
		latest: times.reduce((a, b) => Math.max(a, b)),
	};
}

/** One line of a stored batch. */
export function entryAt(line: string, { last_seq }: BatchRow): Entry {
	const entry = parseEntry(line);
	if (entry) return entry;
	throw new StoreError(
		`The batch that ends at record ${last_seq} is damaged. Run "agent-gates verify".`,
	);
}

export function entriesOf(row: BatchRow): Entry[] {
	return row.entries.split('\n').map((line) => entryAt(line, row));
}

export async function insertBatch(sql: Sql, index: BatchIndex, entries: string): Promise<void> {
	const { last_seq, workflow_id, execution_id, earliest, latest } = index;
	const values = [last_seq, workflow_id, execution_id, earliest, latest, entries];
	await sql.query(`INSERT INTO ${BATCHES} VALUES (?, ?, ?, ?, ?, ?)`, values);
}

export async function addTally(sql: Sql, tally: Tally): Promise<void> {
	await queryRows(
		sql,
		(tuples) => `INSERT INTO ${TALLIES} VALUES ${tuples}
			ON CONFLICT (hour, name) DO UPDATE SET count = ${TALLIES}.count + excluded.count`,
		[...tally.rows()],
	);
}

/** Keeps the totals of what is pruned, so that a counter never falls. `removed` holds them negated. */
export async function addPruned(sql: Sql, removed: Tally): Promise<void> {
	await queryRows(
		sql,
		(tuples) => `INSERT INTO ${PRUNED} VALUES ${tuples}
			ON CONFLICT (name) DO UPDATE SET count = ${PRUNED}.count + excluded.count`,
		[...removed.rows()].flatMap(([hour, name, count]) =>
			hour === ALL_HOURS ? [[name, -count]] : [],
		),
	);
}

/** The first batch after a record in which nothing is later than `time`. */
export async function nextBatchUpTo(sql: Sql, after: number, time: number) {
	const rows = await sql.query<Pick<BatchIndex, 'last_seq' | 'latest'>>(
		`SELECT last_seq, latest FROM ${BATCHES} WHERE last_seq > ? AND latest <= ?
		ORDER BY last_seq LIMIT 1`,
		[after, time],
	);
	return rows.at(0);
}

export interface Scan {
	/** Pairs of a condition with one `?`, and its value. */
	where?: Array<[condition: string, value: SqlValue]>;
	newestFirst?: boolean;
}

const PAGE = { firstRows: 1, maxRows: 128, characters: 1024 * 1024 };

/** Reads batches a page at a time. Pages grow while their batches are small. */
export async function* scanBatches(sql: Sql, scan: Scan = {}): AsyncGenerator<BatchRow> {
	const [beyond, order] = scan.newestFirst ? ['<', 'DESC'] : ['>', 'ASC'];
	let limit = PAGE.firstRows;
	for (let where = scan.where ?? []; ; await nextTurn()) {
		const rows = await sql.query<BatchRow>(
			`SELECT * FROM ${BATCHES} WHERE ${where.map(([condition]) => condition).join(' AND ') || 'TRUE'}
			ORDER BY last_seq ${order} LIMIT ?`,
			[...where.map(([, value]) => value), limit],
		);
		yield* rows;
		if (rows.length < limit) return;
		// First, because of two bounds on one column SQLite seeks only by the first.
		where = [[`last_seq ${beyond} ?`, rows[limit - 1].last_seq], ...(scan.where ?? [])];
		const characters = rows.reduce((sum, row) => sum + row.entries.length, 1);
		const fitting = Math.ceil((limit * PAGE.characters) / characters);
		limit = Math.min(fitting, limit * 4, PAGE.maxRows);
	}
}

const STRETCH_RECORDS = 5000;

/**
 * As `scanBatches`, for conditions that no index serves. Each query covers only a stretch of the
 * trail, so that a search that finds nothing cannot hold up the gates of this process.
 */
export async function* siftBatches(sql: Sql, after: number, scan: Scan): AsyncGenerator<BatchRow> {
	const [{ oldest, newest }] = await sql.query<Record<'oldest' | 'newest', number | null>>(
		`SELECT (SELECT min(last_seq) FROM ${BATCHES}) AS oldest,
			(SELECT max(last_seq) FROM ${BATCHES}) AS newest`,
	);
	let [low, high] = [Math.max(after, (oldest ?? 0) - 1), newest ?? 0];
	while (low < high) {
		const from = scan.newestFirst ? Math.max(low, high - STRETCH_RECORDS) : low;
		const to = Math.min(high, from + STRETCH_RECORDS);
		const where: Scan['where'] = [
			['last_seq > ?', from],
			['last_seq <= ?', to],
			...(scan.where ?? []),
		];
		yield* scanBatches(sql, { ...scan, where });
		[low, high] = scan.newestFirst ? [low, from] : [to, high];
		await nextTurn();
	}
}
