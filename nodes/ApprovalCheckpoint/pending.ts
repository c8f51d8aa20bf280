import type { Pending } from '../../src/engine/approval/form';
import { readOffer } from '../../src/engine/approval/offer';
import type { ApprovalStatus, Store } from '../../src/store/store';
import { executionOf, type OriginContext } from '../shared/origin';
import type { WaitingCall } from '../shared/runner/state';

/** The calls as the store has them, in the same order. No item has a say in what is approved. */
export async function pendingOf(
	context: OriginContext,
	store: Store,
	calls: WaitingCall[],
): Promise<Array<Pending & { status: ApprovalStatus }>> {
	const approvals = await store.approvals(executionOf(context));
	const byCall = new Map(approvals.map((approval) => [approval.callId, approval]));
	return calls.map(({ callId, source }) => {
		const approval = byCall.get(callId);
		if (!approval) {
			throw new Error(
				`The call is not in this store. Choose the store of "${source.previousNode}".`,
			);
		}
		const { createdAt, status } = approval;
		return { callId, offer: readOffer(approval), offeredAt: createdAt, status };
	});
}
