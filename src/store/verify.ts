import { shareExecution, type Entry } from '../core/trail/entry';
import { parseHead } from '../core/trail/head';
import { Tally } from '../core/trail/tally';
import { Verifier, type Problem, type Verification } from '../core/trail/verifier';
import { indexOf, scanBatches, type BatchIndex } from './batches';
import type { Database, Sql } from './database';
import { storedHead } from './format';
import { BATCHES, TALLIES } from './schema';
import type { VerifyOptions } from './store';

/** Checks the chain, and then everything unsigned that a search or `status` relies on. */
export async function verifyStore(
	database: Database,
	snapshot: Sql,
	options: VerifyOptions,
): Promise<Verification> {
	const text = await storedHead(database, snapshot);
	const head = parseHead(text ?? '');
	if (!head) {
		const rows = await snapshot.query(
			`SELECT 1 FROM ${BATCHES} UNION ALL SELECT 1 FROM ${TALLIES} LIMIT 1`,
		);
		if (text === null && rows.length === 0 && !options.savedHead) return { ok: true, records: 0 };
		const message = 'The signed head was removed or damaged, so no record can be trusted.';
		return { ok: false, records: 0, problem: { kind: 'bad-head', message } };
	}

	const verifier = new Verifier(head, options);
	const tally = new Tally();
	let misfiled: Problem | undefined;
	for await (const row of scanBatches(snapshot)) {
		const entries = row.entries.split('\n').flatMap((line) => verifier.push(line) ?? []);
		if (!verifier.wantsMore) break;
		if (verifier.problem) continue;
		misfiled ??= indexProblem(row, entries);
		for (const { record } of entries) tally.add(record);
		options.onProgress?.(row.last_seq - head.start.seq, head.end.seq - head.start.seq);
	}
	const result = verifier.finish();
	const problem =
		result.problem ??
		misfiled ??
		(await tallyProblem(snapshot, tally)) ??
		(await fileProblem(database, snapshot));
	return problem ? { ...result, ok: false, problem } : result;
}

function indexProblem(row: BatchIndex, entries: Entry[]): Problem | undefined {
	const records = entries.map(({ record }) => record);
	const last = entries[entries.length - 1];
	const { seq } = entries[0];
	if (last.seal === undefined) {
		const message = `The signature of the records ${seq} to ${last.seq} was removed.`;
		return { kind: 'bad-signature', seq, message };
	}
	const expected = Object.entries(indexOf(records, last.seq));
	const sound =
		records.every((record) => shareExecution(record, records[0])) &&
		expected.every(([column, value]) => row[column as keyof BatchIndex] === value);
	if (sound) return undefined;
	const message = `Record ${seq} is intact, but the columns that find it were edited, so a search may miss it.`;
	return { kind: 'bad-index', seq, message };
}

async function tallyProblem(snapshot: Sql, tally: Tally): Promise<Problem | undefined> {
	const expected = new Set([...tally.rows()].map((row) => row.join(' ')));
	const stored = await snapshot.query<{ hour: number; name: string; count: number }>(
		`SELECT hour, name, count FROM ${TALLIES}`,
	);
	const sound =
		stored.length === expected.size &&
		stored.every(({ hour, name, count }) => expected.delete(`${hour} ${name} ${count}`));
	const message = 'The records are intact, but the counts that "status" shows were edited.';
	return sound ? undefined : { kind: 'bad-index', message };
}

async function fileProblem({ dialect }: Database, snapshot: Sql): Promise<Problem | undefined> {
	const damaged = dialect.damagedIndexes ? await snapshot.query(dialect.damagedIndexes) : [];
	const message = 'The records are intact, but an index is damaged, so a search may miss some.';
	return damaged.length === 0 ? undefined : { kind: 'bad-index', message };
}
