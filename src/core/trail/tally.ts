import { HOUR } from '../../base/duration';
import type { Verdict } from '../../base/finding';
import type { AuditRecord } from '../record';
import { timeOf } from './filter';

/** Stands for the whole trail where an hour is expected. */
export const ALL_HOURS = -1;

export type Counts = Record<string, number>;

/** What a stretch of the trail holds. */
export interface Summary {
	records: number;
	decisions: Record<Verdict, number>;
	/** What the decisions made in log-only mode would have been. */
	wouldBe: Counts;
	/** By verdict. */
	approvals: Counts;
	/** By status. */
	outcomes: Counts;
	/** How many records name each code, the commonest first. */
	reasons: Array<{ code: string; count: number }>;
}

/** Counts of records by hour and by name, such as `decision:block` or `reason:sql.write`. */
export class Tally {
	private readonly hours = new Map<number, Map<string, number>>();

	add(record: AuditRecord, step = 1): void {
		const counts = this.countsOf(Math.max(0, Math.floor(timeOf(record) / HOUR)));
		const { kind, verdict, outcome, wouldBe, reasons } = record;
		increase(
			counts,
			nameOf(kind, (kind === 'outcome' ? outcome?.status : verdict) ?? 'other'),
			step,
		);
		if (wouldBe) increase(counts, `wouldBe:${wouldBe}`, step);
		if (!reasons?.length) return;
		for (const code of new Set(reasons.map((reason) => reason.code))) {
			increase(counts, `reason:${code}`, step);
		}
	}

	/** Every count, and the totals under `ALL_HOURS`. */
	*rows(): Generator<[hour: number, name: string, count: number]> {
		const totals = new Map<string, number>();
		for (const [hour, counts] of this.hours) {
			for (const [name, count] of counts) {
				increase(totals, name, count);
				yield [hour, name, count];
			}
		}
		for (const [name, count] of totals) yield [ALL_HOURS, name, count];
	}

	summary(): Summary {
		const totals = [...this.rows()].filter(([hour]) => hour === ALL_HOURS);
		return summarizeCounts(totals.map(([, name, count]) => ({ name, count })));
	}

	private countsOf(hour: number): Map<string, number> {
		if (!this.hours.has(hour)) this.hours.set(hour, new Map());
		return this.hours.get(hour)!;
	}
}

let last = { kind: '', result: '', name: '' };

/** Neighbours mostly share it, and a new text takes long to look up. */
function nameOf(kind: string, result: string): string {
	if (kind !== last.kind || result !== last.result)
		last = { kind, result, name: `${kind}:${result}` };
	return last.name;
}

function increase(counts: Map<string, number>, name: string, step: number): void {
	counts.set(name, (counts.get(name) ?? 0) + step);
}

export function summarizeCounts(counts: ReadonlyArray<{ name: string; count: number }>): Summary {
	const group = (prefix: string): Counts =>
		Object.fromEntries(
			counts
				.filter(({ name, count }) => name.startsWith(`${prefix}:`) && count > 0)
				.map(({ name, count }) => [name.slice(prefix.length + 1), count]),
		);
	const [decisions, approvals, outcomes] = ['decision', 'approval', 'outcome'].map(group);
	return {
		records: [decisions, approvals, outcomes, group('pause'), group('resume')]
			.flatMap((kind) => Object.values(kind))
			.reduce((sum, count) => sum + count, 0),
		decisions: { allow: 0, review: 0, abstain: 0, block: 0, ...decisions },
		wouldBe: group('wouldBe'),
		approvals,
		outcomes,
		reasons: Object.entries(group('reason'))
			.map(([code, count]) => ({ code, count }))
			.sort((a, b) => b.count - a.count || a.code.localeCompare(b.code)),
	};
}
