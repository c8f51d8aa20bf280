import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { ownNotes } from '../actions/notes';
import { addsGate } from '../actions/wiring';
import type { GateField } from '../gate-field';
import { executionState } from '../runner/state';
import { renewOnRetry } from './renew';
import { nodeOf } from '../node';

export { sentLinks } from './link';
export { offerAgain, renewLinks } from './renew';
export { feedsCheckpoint } from './wiring';

/**
 * Keeps the items of a Review output for the checkpoint, because the message node between the two
 * replaces them. Items without a link mean that there is no checkpoint, which a hint says.
 */
export function handOver(context: IExecuteFunctions, output: number, items: INodeExecutionData[]) {
	if (items.length === 0) return;
	const source = {
		previousNode: nodeOf(context).name,
		previousNodeOutput: output,
		previousNodeRun: context.getWorkflowDataProxy(0).$thisRunIndex,
	};
	const { offered } = executionState(context);
	const linkedIn = context.getExecutionId();
	const [notes, adds] = [ownNotes(context, output), addsGate(nodeOf(context))];
	for (const [index, { json, binary }] of items.entries()) {
		const { review, ...gate } = json.gate as GateField;
		if (!review) continue;
		const item = { json: { ...json, gate }, binary };
		const wired = notes[index] && { note: notes[index], addsGate: adds };
		offered[gate.callId] = { source, index, item, linkedIn, ...wired };
	}
	const hasLinks = items.some(({ json }) => (json.gate as GateField).review);
	if (hasLinks) return renewOnRetry(context, source);
	context.addExecutionHints({
		type: 'info',
		location: 'outputPane',
		message:
			'The calls on <b>Review</b> have no link. For a person to approve them, connect a message that sends <code>gate.review.url</code>, and then an <b>Approval Checkpoint</b>.',
	});
}
