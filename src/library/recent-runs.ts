import type { Run } from '../core/run';
import { asCompleted, runWithAction } from '../engine/actions';
import { SHORT_RUN, withoutResult } from '../store/recall';

const MAX_RUNS = 1000;
/** Characters of JSON. What the checks keep of a result takes many times as much. */
const MAX_LENGTH = 32 * 2 ** 20;

/** A session's latest runs, within a bound on memory. */
export class RecentRuns {
	/** Oldest first. It is replaced and never changed, since the checks index it by its identity. */
	list: Run[] = [];
	/** The long runs that still have their results, oldest first. */
	private readonly lengths = new Map<Run, number>();
	private length = 0;

	add(given: Run): void {
		const run = runWithAction(given);
		if (this.list.length === MAX_RUNS) this.uncount(this.list[0]);
		const list = [...this.list.slice(1 - MAX_RUNS), run];
		this.count(run, JSON.stringify(given).length);
		for (const oldest of this.lengths.keys()) {
			if (this.length <= MAX_LENGTH) break;
			this.uncount(oldest);
			list[list.indexOf(oldest)] = runWithAction({ ...withoutResult(oldest), isUnread: true });
		}
		this.list = asCompleted(list);
	}

	private count(run: Run, length: number): void {
		if (length <= SHORT_RUN) return;
		this.lengths.set(run, length);
		this.length += length;
	}

	private uncount(run: Run): void {
		this.length -= this.lengths.get(run) ?? 0;
		this.lengths.delete(run);
	}
}
