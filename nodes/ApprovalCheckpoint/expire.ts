import type { IExecuteFunctions } from 'n8n-workflow';
import { expire, interrupt } from '../../src/engine/approval/ruling';
import { storeFault } from '../../src/engine/faults';
import { engineFor } from '../shared/origin';
import type { Wait } from '../shared/runner/state';
import { storeFor } from '../shared/store';
import { endedField, unrecordedField } from './field';
import { pendingOf } from './pending';

/** Ends the review of each call that nobody decided. None of them is ever released. */
export async function expireUndecided(context: IExecuteFunctions, wait: Wait): Promise<void> {
	const undecided = wait.calls.filter(({ ended }) => !ended);
	if (undecided.length === 0) return;
	try {
		const store = await storeFor(context);
		const rulings = (await pendingOf(context, store, undecided)).map((pending) =>
			pending.status === 'pending' ? expire(pending, wait.deadline) : interrupt(pending),
		);
		const records = await engineFor(context, store, 'approvalCheckpoint').settle(rulings);
		// A decision came in between, too late to resume the execution.
		if (!records) return await expireUndecided(context, wait);
		for (const [index, ruled] of rulings.entries()) {
			undecided[index].ended = { gate: endedField(ruled), records: records[index] };
		}
	} catch (error) {
		for (const call of undecided) {
			call.ended = { gate: unrecordedField(call, wait.deadline, storeFault(error)), records: [] };
		}
	}
}
