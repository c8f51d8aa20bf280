import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import type { FinishedRun } from '../../../src/engine/outcome';
import type { Store } from '../../../src/store/store';
import { engineFor, executionOf } from '../../shared/origin';
import { perItem, fieldText } from '../../shared/parameters';
import { releasingNodes, resultsByCall } from './released-calls';
import { isOfType, nodeOf } from '../../shared/node';

/** Stores what each released call returned, as a record and as a run, and passes the items on. */
export async function recordOutcome(
	context: IExecuteFunctions,
	store: Store,
): Promise<INodeExecutionData[][]> {
	if (followsOnlyAnAgent(context)) {
		const message =
			'Protect Tools records the outcome of each tool by itself. To hear of the calls that it stopped, set <b>Operation</b> to Get Decisions.';
		context.addExecutionHints({ type: 'info', location: 'outputPane', message });
		return [context.getInputData()];
	}
	const [statusOf, sessionKeyOf] = [perItem(context, 'status'), perItem(context, 'sessionKey')];
	const execution = executionOf(context);
	const { calls, strays } = resultsByCall(context);
	const finished = calls.map(({ callId, call, itemIndex, results, shared }): FinishedRun => {
		const result = results.length === 1 ? results[0] : results;
		const status = statusOf(itemIndex);
		const sessionKey = fieldText(sessionKeyOf(itemIndex));
		return {
			callId,
			run: { tool: call.name, args: call.args, result, id: callId, isError: status === 'failed' },
			succeeded: status === 'succeeded',
			conversation: shared ? undefined : { ...execution, sessionKey },
		};
	});
	await engineFor(context, store).recordRun(finished);
	if (strays.length > 0) {
		throw new Error(
			`Item ${strays[0]} does not come from a released call. Put this node after the action on Allowed or Approved, and keep item linking intact between them.`,
		);
	}
	return [context.getInputData()];
}

/** No gate comes before the node, but an agent whose tools are behind Protect Tools does. */
function followsOnlyAnAgent(context: IExecuteFunctions): boolean {
	if (releasingNodes(context).size > 0) return false;
	return context
		.getParentNodes(nodeOf(context).name)
		.flatMap(({ name }) => context.getParentNodes(name, { connectionType: 'ai_tool' }))
		.some((tool) => isOfType(tool, 'protectTools'));
}
