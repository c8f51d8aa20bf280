import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { setPause } from '../../../src/engine/pause';
import type { Store } from '../../../src/store/store';
import { dataOf } from '../../shared/gate-field';
import { workflowOf } from '../../shared/origin';
import { fieldText, parameter } from '../../shared/parameters';
import { nodeOf } from '../../shared/node';

/** Pauses or resumes once for each input item, and puts out the record with the pauses in force. */
export async function pauseOrResume(
	context: IExecuteFunctions,
	store: Store,
): Promise<INodeExecutionData[][]> {
	const node = nodeOf(context);
	const own = workflowOf(context);
	const items: INodeExecutionData[] = [];
	for (const item of context.getInputData().keys()) {
		const text = (name: string) => fieldText(parameter(context, name, item));
		const scope = text('pauseScope');
		const id = scope === 'thisWorkflow' ? own.id : text('pausedWorkflowId');
		if (scope !== 'store' && !id) throw new Error("Workflow ID is empty. Give the workflow's id.");
		const { record, pauses } = await setPause(store, {
			paused: node.parameters.operation === 'pause',
			workflow: scope === 'store' || !id ? undefined : { id, name: id === own.id ? own.name : '' },
			by: { name: text('pausedBy') ?? `The workflow "${own.name}"`, authenticated: false },
			reason: text('pauseReason'),
			origin: { executionId: context.getExecutionId(), node: node.name },
		});
		items.push({ json: dataOf({ ...record, pauses }), pairedItem: { item } });
	}
	return [items];
}
