import { setImmediate as nextTurn } from 'node:timers/promises';
import { HOUR } from '../../base/duration';
import type { AuditRecord } from '../../core/record';
import type { Entry } from '../../core/trail/entry';
import { matches, type RecordFilter } from '../../core/trail/filter';
import { searchWords, sortOf, toolKey, wordsOfRecord, type Sort } from '../../core/trail/sort';
import { entriesOf, type BatchRow } from '../batches';
import { queryRows, type Sql } from '../database';
import { BATCHES, HOURS, TERMS } from '../schema';
import { TERM } from './index-rows';

export interface HistoryFilter extends RecordFilter {
	wouldBe?: AuditRecord['wouldBe'];
	/** The name of a rule, guard or limit among the reasons. */
	rule?: string;
	/** Words that all stand in the call, the premise, the reply, the comment or the approver's name. */
	text?: string;
}

export interface Page {
	/** Only records with a lower number. */
	before?: number;
	limit: number;
}

/** The newest entries that match. Only batches that the index names are read. */
export async function searchIndex(
	sql: Sql,
	sorts: ReadonlyMap<string, Sort>,
	filter: HistoryFilter,
	{ before = Number.MAX_SAFE_INTEGER, limit }: Page,
): Promise<Entry[]> {
	const { callId, executionId, text = '' } = filter;
	const words = searchWords(text);
	const fitting = [...sorts].filter(([, sort]) => fits(sort, filter)).map(([id]) => TERM.sort(id));
	const groups = [
		...(callId === undefined ? [] : [[TERM.call(callId)]]),
		...(executionId === undefined ? [] : [[TERM.execution(executionId)]]),
		...words.map((word) => [word]),
		...(fitting.length < sorts.size ? [fitting] : []),
	];
	const isMatch = (record: AuditRecord) => {
		if (!matches(record, { ...filter, tool: undefined }) || !fits(sortOf(record), filter))
			return false;
		const own = words.length > 0 && wordsOfRecord(record);
		return !own || words.every((word) => own.has(word));
	};

	const found: Entry[] = [];
	const { first, last } = await batchesBetween(sql, filter, before);
	for (let at = last; found.length < limit; await nextTurn()) {
		at = await newestWithAll(sql, groups, at);
		const [row] = await sql.query<BatchRow>(
			`SELECT * FROM ${BATCHES} WHERE last_seq <= ? ORDER BY last_seq DESC LIMIT 1`,
			[at],
		);
		if (!row || row.last_seq < first) break;
		found.push(
			...entriesOf(row)
				.filter(({ seq, record }) => seq < before && isMatch(record))
				.reverse(),
		);
		at = row.last_seq - 1;
	}
	return found.slice(0, limit);
}

function fits(sort: Sort, filter: HistoryFilter): boolean {
	const { workflowId, tool, kind, verdict, wouldBe, code, rule } = filter;
	const is = (wanted: unknown, value: unknown) => wanted === undefined || wanted === value;
	const hasCause = sort.causes.some((one) => !one.held && is(code, one.code) && is(rule, one.rule));
	return (
		is(workflowId, sort.workflow?.id) &&
		is(tool && toolKey(tool), sort.tool) &&
		is(kind, sort.kind) &&
		is(verdict, sort.verdict) &&
		is(wouldBe, sort.wouldBe) &&
		((code === undefined && rule === undefined) || hasCause)
	);
}

/** The first and the last batch that can hold a record of the period and the page. */
async function batchesBetween(sql: Sql, { since = 0, until }: HistoryFilter, before: number) {
	const [{ first, last, edge }] = await sql.query<Record<'first' | 'last' | 'edge', number | null>>(
		`SELECT min(first_batch) AS first, max(last_batch) AS last,
			(SELECT min(last_seq) FROM ${BATCHES} WHERE last_seq >= ?) AS edge
		FROM ${HOURS} WHERE start > ? AND start <= ?`,
		[before, Math.floor(since) - HOUR, Math.ceil(until ?? Number.MAX_SAFE_INTEGER)],
	);
	const newest = Math.min(last ?? 0, edge ?? Infinity);
	if (until === undefined) return { first: first ?? 0, last: newest };
	// The period may end early in a busy hour, whose later batches need not be read.
	const begun = await sql.query<Pick<BatchRow, 'last_seq'>>(
		`SELECT last_seq FROM ${BATCHES} WHERE last_seq <= ? AND earliest <= ?
		ORDER BY last_seq DESC LIMIT 1`,
		[newest, Math.ceil(until)],
	);
	return { first: first ?? 0, last: begun.at(0)?.last_seq ?? 0 };
}

/** The newest batch up to `at` that has a term of every group, or 0. Each group skips the others ahead. */
async function newestWithAll(sql: Sql, groups: string[][], at: number) {
	for (let agreed = 0, turn = 0; agreed < groups.length && at > 0; turn++) {
		const rows = await queryRows<{ newest: number | null }>(
			sql,
			(tuples) => `WITH wanted (term, bound) AS (VALUES ${tuples}) SELECT max((
				SELECT last_seq FROM ${TERMS} known WHERE known.term = wanted.term
				AND last_seq <= CAST(bound AS BIGINT) ORDER BY last_seq DESC LIMIT 1
			)) AS newest FROM wanted`,
			groups[turn % groups.length].map((term) => [term, at]),
		);
		const newest = Math.max(0, ...rows.map((row) => row.newest ?? 0));
		agreed = newest === at ? agreed + 1 : 1;
		at = newest;
		await nextTurn();
	}
	return at;
}
