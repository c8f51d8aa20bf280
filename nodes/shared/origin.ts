import type { IExecuteFunctions } from 'n8n-workflow';
import type { RecordOrigin } from '../../src/core/record';

/** What the contexts of `execute`, `webhook` and `supplyData` have in common. */
export type OriginContext = Pick<IExecuteFunctions, 'getNode' | 'getWorkflow' | 'getExecutionId'>;

/** A workflow that was never saved has no id. */
export function workflowOf(context: OriginContext) {
	const { id = '', name = '' } = context.getWorkflow();
	return { id, name };
}

export function executionOf(context: OriginContext) {
	return { workflowId: workflowOf(context).id, executionId: context.getExecutionId() };
}

/** Where and when a node makes its records. */
export function originOf(
	context: OriginContext,
	now: number,
	gate?: RecordOrigin['gate'],
): RecordOrigin {
	return {
		time: new Date(now).toISOString(),
		workflow: workflowOf(context),
		executionId: context.getExecutionId(),
		node: context.getNode().name,
		gate,
	};
}
