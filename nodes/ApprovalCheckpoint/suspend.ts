import type { IExecuteFunctions } from 'n8n-workflow';
import { engineData } from '../shared/engine';
import { waitForReview } from '../shared/review/suspend';
import { nodeOf } from '../shared/node';

/**
 * Makes the execution wait, and then run this node again on the same input.
 *
 * n8n does not call a node after its wait: it passes the node's input to output 0, which here
 * is Approved. So the waiting entry is emptied, and a second one is queued behind it. That run can
 * record an expiry and link items rightly, and if it were ever lost, nothing would be released.
 */
export async function suspend(context: IExecuteFunctions, deadline: number): Promise<void> {
	const waiting = context.getExecuteData();
	const again = { node: nodeOf(context), data: waiting.data, source: waiting.source };
	engineData(context).executionData.nodeExecutionStack.unshift(again);
	await waitForReview(context, deadline);
}
