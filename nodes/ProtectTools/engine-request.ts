import type { IDataObject, IExecuteFunctions, IRunExecutionData } from 'n8n-workflow';

/** A call that AI Agent version 3 asked n8n's engine to make. */
export interface EngineCall {
	tool: unknown;
	args: IDataObject;
	/** The agent's own input item. */
	item: IDataObject;
	/** The same for all calls that the agent makes for that item. */
	request: string;
}

/**
 * The engine hands over the agent's item and the model's arguments merged into one object, where
 * the model can overwrite the item's fields. They are found apart only on the waiting agent's entry
 * of the execution stack, which n8n offers no call for.
 */
export function engineCall(context: IExecuteFunctions): EngineCall | undefined {
	const { runExecutionData } = context as { runExecutionData?: IRunExecutionData };
	const { name } = context.getNode();
	const id = context.getInputData()[0]?.json.toolCallId;
	const thisRun = context.getWorkflowDataProxy(0).$thisRunIndex;

	for (const agent of runExecutionData?.executionData?.nodeExecutionStack ?? []) {
		const requested = agent.metadata?.subNodeExecutionData?.actions.filter(
			({ nodeName, action }) => nodeName === name && action.id === id,
		);
		// Some models give all their calls one id.
		const { action } =
			requested?.find(({ runIndex }) => runIndex === thisRun) ?? requested?.[0] ?? {};
		if (!action) continue;

		const { toolName, itemIndex = 0 }: { toolName?: string; itemIndex?: number } = Object(
			action.metadata,
		);
		const { tool, ...withoutName } = action.input;
		const origin = context.getExecuteData().metadata?.preservedSourceOverwrite;
		return {
			tool: toolName ?? tool,
			args: toolName === undefined || toolName === tool ? withoutName : action.input,
			item: agent.data.main[0]?.[itemIndex]?.json ?? {},
			request: JSON.stringify([name, origin?.previousNode, origin?.previousNodeRun, itemIndex]),
		};
	}
	return undefined;
}
