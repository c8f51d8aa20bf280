import type { IExecuteFunctions, IRunExecutionData, Workflow } from 'n8n-workflow';
import type { RecordOrigin } from '../../src/core/record';
import { Engine } from '../../src/engine/engine';
import type { EngineSettings } from '../../src/engine/settings';
import type { Ledger } from '../../src/store/store';
import { rewording } from './policy';
import { holderFor } from './review/holder';
import { executionState } from './runner/state';
import type { StoreContext } from './store';
import { isOfType, nodeOf } from './node';

/** What the contexts of `execute`, `webhook` and `supplyData` have in common. */
export type OriginContext = StoreContext &
	Pick<IExecuteFunctions, 'getWorkflow' | 'getExecutionId'>;

/** A workflow that was never saved has no id. */
export function workflowOf(context: OriginContext) {
	const { id = '', name = '' } = context.getWorkflow();
	return { id, name };
}

/** Whose limits, runs, receipts and held calls are meant. A retry shares those of what it retries. */
export function executionOf(context: OriginContext) {
	return { workflowId: workflowOf(context).id, executionId: executionState(context).executions[0] };
}

/** Where a node makes its records. */
export function originOf(
	context: OriginContext,
	gate?: RecordOrigin['gate'],
): EngineSettings['origin'] {
	return {
		workflow: workflowOf(context),
		executionId: context.getExecutionId(),
		node: nodeOf(context).name,
		gate,
		...(startedByTrigger(context) && { triggered: true }),
	};
}

/** n8n hands the name of the first trigger down to sub-workflows. n8n 1 does not, and has only the run. */
function startedByTrigger(context: object): boolean {
	const { runExecutionData: data, workflow } = context as {
		runExecutionData?: IRunExecutionData;
		workflow?: Workflow;
	};
	const first = Object.keys(data?.resultData.runData ?? {})[0];
	const triggers = [data?.executionData?.runtimeData?.triggerNode, workflow?.nodes[first]];
	return triggers.some((node) => node && isOfType(node, 'agentGatesTrigger'));
}

/** The engine as a node of this execution uses it. */
export function engineFor(
	context: OriginContext,
	ledger: Ledger,
	gate?: RecordOrigin['gate'],
	policy?: EngineSettings['policy'],
): Engine {
	return new Engine({
		policy,
		ledger,
		reword: rewording(context),
		origin: originOf(context, gate),
		holder: holderFor(context),
		scope: { ...executionOf(context), trial: executionState(context).trial },
	});
}
