import type { IExecuteFunctions } from 'n8n-workflow';
import { approvalRecord, expire, interrupt, releaseRecord } from '../../src/engine/approval/ruling';
import { storeFault } from '../../src/engine/gates/gate';
import { originOf } from '../shared/origin';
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
		const origin = originOf(context, Date.now(), 'approvalCheckpoint');
		const endings = (await pendingOf(context, store, undecided)).map((pending) => {
			const expires = pending.status === 'pending';
			const ruled = expires ? expire(pending, wait.deadline) : interrupt(pending);
			return { expires, ruled, record: (expires ? approvalRecord : releaseRecord)(origin, ruled) };
		});
		const settled = await store.settle(
			endings.flatMap(({ expires, ruled }) =>
				expires ? { callId: ruled.callId, status: 'expired' as const } : [],
			),
			endings.map(({ record }) => record),
		);
		// A decision came in between, too late to resume the execution.
		if (!settled) return await expireUndecided(context, wait);
		for (const [index, { ruled, record }] of endings.entries()) {
			undecided[index].ended = { gate: endedField(ruled), records: [record] };
		}
	} catch (error) {
		for (const call of undecided) {
			call.ended = { gate: unrecordedField(call, wait.deadline, storeFault(error)), records: [] };
		}
	}
}
