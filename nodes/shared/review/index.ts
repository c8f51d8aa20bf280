import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { writeOffer, type HeldCall } from '../../../src/engine/approval/offer';
import type { Approval } from '../../../src/store/store';
import type { GateField } from '../gate-field';
import { executionState } from '../runner/state';

export { reviewLinks } from './link';
export { feedsCheckpoint } from './wiring';

/**
 * The approval to store with a `review` decision, in the same commit. It holds no link: that is
 * made by the node that puts the call on its Review output.
 */
export function pendingApproval(
	callId: string,
	held: HeldCall,
	{ workflow, executionId, now }: { workflow: { id: string }; executionId: string; now: number },
): Approval {
	const payload = writeOffer(held);
	return {
		callId,
		workflowId: workflow.id,
		executionId,
		createdAt: now,
		status: 'pending',
		payload,
	};
}

/**
 * Keeps the items of a Review output for the checkpoint, because the message node between the two
 * replaces them. Items without a link mean that there is no checkpoint, which a hint says.
 */
export function handOver(context: IExecuteFunctions, output: number, items: INodeExecutionData[]) {
	if (items.length === 0) return;
	const source = {
		previousNode: context.getNode().name,
		previousNodeOutput: output,
		previousNodeRun: context.getWorkflowDataProxy(0).$thisRunIndex,
	};
	const { offered } = executionState(context);
	for (const [index, { json, binary }] of items.entries()) {
		const { review, ...gate } = json.gate as GateField;
		if (review) offered[gate.callId] = { source, index, item: { json: { ...json, gate }, binary } };
	}
	if (items.some(({ json }) => (json.gate as GateField).review)) return;
	context.addExecutionHints({
		type: 'info',
		location: 'outputPane',
		message:
			'The calls on <b>Review</b> have no link. For a person to approve them, connect a message that sends <code>gate.review.url</code>, and then an <b>Approval Checkpoint</b>.',
	});
}
