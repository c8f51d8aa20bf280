import type { Books, Ledger } from '../store/store';
import { MemoryBudgets } from './memory-budgets';

/** A ledger that keeps no records, runs or held calls. It counts limits for as long as it lives. */
export class MemoryLedger implements Ledger {
	readonly keepsNothing = true;
	private budgets?: MemoryBudgets;

	async runs() {
		return [];
	}

	async transaction<Result>(work: (books: Books) => Promise<Result>): Promise<Result> {
		const refunds: Array<() => void> = [];
		try {
			return await work({
				charge: (calls, now) => (this.budgets ??= new MemoryBudgets()).charge(calls, now, refunds),
				pauses: async () => [],
				setPause: () => Promise.reject(new Error('Only a store can be paused.')),
				commit: async () => undefined,
				held: async () => [],
				alike: async () => [],
				revise: async () => undefined,
			});
		} catch (error) {
			for (const refund of refunds) refund();
			throw error;
		}
	}
}

/** Stands in for a store that could not be opened, so that each decision says why. */
export function brokenLedger(error: unknown): Ledger {
	return { runs: async () => [], transaction: () => Promise.reject(error) };
}
