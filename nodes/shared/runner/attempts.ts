import type { Batch, ItemRequest } from './types';

/**
 * Counts an agent's tries, in the execution's state because an agent drops incoming fields.
 * Gates in a row share the count of the first, and it starts again once the gate that last
 * stopped a try lets a whole batch pass.
 */
export class Attempts {
	private readonly stopped = new Map<string, number>();

	constructor(private readonly batch: Batch) {}

	of({ carried, attempt: passedOn }: ItemRequest, isStopped: boolean): number {
		const first = carried?.receipts[0].node ?? this.batch.node;
		const attempt =
			carried && typeof passedOn === 'number'
				? passedOn
				: (this.batch.state.tries[first]?.count ?? 0) + 1;
		this.stopped.set(first, Math.max(this.stopped.get(first) ?? 0, isStopped ? attempt : 0));
		return attempt;
	}

	save(): void {
		const { node, state } = this.batch;
		for (const [first, count] of this.stopped) {
			if (count > 0) state.tries[first] = { count, stoppedBy: node };
			else if (state.tries[first]?.stoppedBy === node) delete state.tries[first];
		}
	}
}
