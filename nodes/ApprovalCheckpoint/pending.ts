import type { IExecuteFunctions } from 'n8n-workflow';
import type { Pending } from '../../core/approval/form';
import { readOffer } from '../../core/approval/offer';
import type { RecordOrigin } from '../../core/record';
import type { ApprovalStatus, Store } from '../../store/store';
import type { WaitingCall } from '../shared/runner/state';

/** What the contexts of `execute` and `webhook` have in common. */
export type CheckpointContext = Pick<
	IExecuteFunctions,
	'getNode' | 'getWorkflow' | 'getExecutionId'
>;

export function executionOf(context: CheckpointContext) {
	return { workflowId: context.getWorkflow().id ?? '', executionId: context.getExecutionId() };
}

export function originOf(context: CheckpointContext, now: number): RecordOrigin {
	const { id = '', name = '' } = context.getWorkflow();
	return {
		time: new Date(now).toISOString(),
		workflow: { id, name },
		executionId: context.getExecutionId(),
		node: context.getNode().name,
		gate: 'approvalCheckpoint',
	};
}

/** The calls as the store has them, in the same order. No item has a say in what is approved. */
export async function pendingOf(
	context: CheckpointContext,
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
		const { payload, createdAt, status } = approval;
		return { callId, offer: readOffer(payload), offeredAt: createdAt, status };
	});
}
