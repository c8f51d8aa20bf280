import type { AuditRecord } from '../core/record';
import { reviewOf, type Review } from '../engine/approval/review';
import type { Approval, Books, Ledger, RunQuery } from '../store/store';

/**
 * Keeps one held call in memory, and passes records and limits on to the real ledger. The promise
 * that waits for the call ends with the process, so in a store the call would stay pending for ever.
 */
export class HeldInProcess implements Ledger {
	/** Gets each record before the ledger does. */
	witness?: (record: AuditRecord) => unknown;
	private approval?: Approval;

	constructor(private readonly ledger: Ledger) {}

	review(): Review {
		if (!this.approval) throw new Error('No call is held.');
		return reviewOf(this.approval);
	}

	runs(query: RunQuery) {
		return this.ledger.runs(query);
	}

	async transaction<Result>(work: (books: Books) => Promise<Result>): Promise<Result> {
		// A copy, which is kept only if the transaction commits.
		let { approval } = this;
		const result = await this.ledger.transaction((books) =>
			work({
				...books,
				held: async () => (approval ? [approval] : []),
				alike: async () => [],
				revise: async ([revised = approval]) => void (approval = revised),
				commit: async ({ approvals: [added = approval] = [], ...rest }) => {
					for (const record of rest.records) await this.witness?.(structuredClone(record));
					await books.commit(rest);
					approval = added;
				},
			}),
		);
		this.approval = approval;
		return result;
	}
}
