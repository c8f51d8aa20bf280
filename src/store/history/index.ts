import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Cause } from '../../core/record';
import type { Entry } from '../../core/trail/entry';
import type { Sort } from '../../core/trail/sort';
import { entriesOf, scanBatches } from '../batches';
import type { Database } from '../database';
import { BATCHES, COUNTS, SORTS } from '../schema';
import { indexedThrough, IndexRows, SPANS } from './index-rows';
import { searchIndex, type HistoryFilter, type Page } from './search';

export type { HistoryFilter };

/** How many terms one transaction adds, so that no gate waits long for it. */
const STEP = 5000;

/** How many records of one sort were made in one hour or day, in UTC. */
export interface Count extends Sort {
	start: number;
	count: number;
}

/** What a rule, a guard or a limit has done to the calls of one tool. */
export interface RuleCount extends Cause, Pick<Sort, 'workflow' | 'tool'> {
	stopped: number;
	/** Of the calls that it stopped, those that a person then approved. */
	approved: number;
	/** In log-only mode. */
	wouldStop: number;
}

/**
 * Searches and counts the trail through an index. The index is brought up to date when it is read,
 * so the gates pay nothing for it. It is not signed: what it finds is real, but it could hide a record.
 */
export class History {
	private catchingUp: Promise<void> = Promise.resolve();

	constructor(private readonly database: Database) {}

	/** Indexes the records that were added since the last call, by any process. */
	catchUp(): Promise<void> {
		const index = () => this.indexNewRecords();
		return (this.catchingUp = this.catchingUp.then(index, index));
	}

	/** Newest first. */
	async search(filter: HistoryFilter, page: Page): Promise<Entry[]> {
		await this.catchUp();
		return await searchIndex(this.database, await this.sorts(), filter, page);
	}

	/** From the start of the hour or day of `since`, oldest first. */
	async counts(since: number, step: keyof typeof SPANS): Promise<Count[]> {
		return await this.totals(since, SPANS[step], 'start');
	}

	/** The busiest first. From four days on, it counts from the start of the day of `since`. */
	async rules(since: number): Promise<RuleCount[]> {
		const span = Date.now() - since >= 4 * SPANS.day ? SPANS.day : SPANS.hour;
		const rules = new Map<string, RuleCount>();
		for (const { workflow, tool, count, ...sort } of await this.totals(since, span, '0')) {
			for (const { code, rule, ...cause } of sort.causes) {
				const column = columnOf(sort, cause);
				if (!column) continue;
				const key = JSON.stringify([workflow?.id, tool, code, rule]);
				const row = rules.get(key) ?? {
					workflow,
					tool,
					code,
					rule,
					stopped: 0,
					approved: 0,
					wouldStop: 0,
				};
				row[column] += count;
				rules.set(key, row);
			}
		}
		return [...rules.values()].sort((a, b) => b.stopped + b.wouldStop - a.stopped - a.wouldStop);
	}

	private async totals(since: number, span: number, start: 'start' | '0'): Promise<Count[]> {
		await this.catchUp();
		const rows = await this.database.query<{ start: number; sort: string; count: number }>(
			`SELECT CAST(${start} AS BIGINT) AS start, sort, CAST(sum(count) AS BIGINT) AS count
			FROM ${COUNTS} WHERE span = ? AND start > ? GROUP BY 1, 2 ORDER BY 1`,
			[span, Math.floor(since) - span],
		);
		const sorts = await this.sorts();
		return rows.flatMap(({ sort: id, ...counted }) => {
			const sort = sorts.get(id);
			return sort ? { ...sort, ...counted } : [];
		});
	}

	private async sorts(): Promise<Map<string, Sort>> {
		const rows = await this.database.query<{ id: string; sort: string }>(`SELECT * FROM ${SORTS}`);
		return new Map(rows.map(({ id, sort }) => [id, JSON.parse(sort) as Sort]));
	}

	private async indexNewRecords(): Promise<void> {
		const { database } = this;
		const [{ newest }] = await database.query<{ newest: number | null }>(
			`SELECT max(last_seq) AS newest FROM ${BATCHES}`,
		);
		for (let through = await indexedThrough(database); through < (newest ?? 0); await nextTurn()) {
			through = await database.write(async (sql) => {
				const rows = new IndexRows();
				// Another process may have gone on, or pruned, since.
				const where: Array<[string, number]> = [['last_seq > ?', await indexedThrough(sql)]];
				let records = 0;
				for await (const row of scanBatches(sql, { where })) {
					const entries = entriesOf(row);
					rows.add(
						row.last_seq,
						entries.map(({ record }) => record),
					);
					if (Math.max(rows.size, (records += entries.length)) >= STEP) break;
				}
				await rows.insert(sql);
				return records > 0 ? await indexedThrough(sql) : Infinity;
			});
		}
	}
}

function columnOf(
	{ kind, verdict, wouldBe }: Pick<Sort, 'kind' | 'verdict' | 'wouldBe'>,
	{ held, logOnly }: Partial<Sort['causes'][number]>,
) {
	if (held) return verdict === 'allow' ? 'approved' : undefined;
	if (kind !== 'decision') return undefined;
	if (logOnly || (verdict === 'allow' && wouldBe)) return 'wouldStop';
	return verdict === 'allow' ? undefined : 'stopped';
}
