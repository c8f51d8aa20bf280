import type { IDataObject, IExecuteData, IRunExecutionData, ITaskData } from 'n8n-workflow';

/** A call that AI Agent version 3 asked n8n's engine to make. */
export interface EngineCall {
	tool: unknown;
	/** The arguments, to which n8n may have added `tool`. */
	input: IDataObject;
	/** The agent, as it waits for the answer, and which of its items the call is for. */
	agent: IExecuteData;
	itemIndex: number;
}

interface ActionMetadata {
	toolName?: string;
	itemIndex?: number;
	/** n8n's human review node, once a person has approved the call there. */
	parentNodeName?: string;
}

/**
 * The engine hands over the agent's item and the model's arguments merged into one object, where
 * the model can overwrite the item's fields. They are found apart only on the waiting agent's entry
 * of the execution stack, which n8n offers no call for.
 * @param called The run of the node that the engine was asked for.
 */
export function engineCall(context: object, called: IExecuteData): EngineCall | undefined {
	const { runExecutionData } = context as { runExecutionData?: IRunExecutionData };
	const { name } = called.node;
	const id = called.data.main?.[0]?.[0]?.json.toolCallId;

	for (const agent of runExecutionData?.executionData?.nodeExecutionStack ?? []) {
		const requested = agent.metadata?.subNodeExecutionData?.actions.filter(
			({ nodeName, action }) => nodeName === name && action.id === id,
		);
		// Some models give all their calls one id.
		const { action } =
			requested?.find(({ runIndex }) => runIndex === called.runIndex) ?? requested?.[0] ?? {};
		if (!action) continue;

		const { input } = action;
		const { toolName, itemIndex = 0, parentNodeName }: ActionMetadata = Object(action.metadata);
		const tool = parentNodeName
			? reviewedTool(runExecutionData?.resultData.runData[parentNodeName] ?? [], input)
			: (toolName ?? input.tool);
		return { tool, input, agent, itemIndex };
	}
	return undefined;
}

/**
 * The name that the reviewer saw. After a review n8n lets an argument named `tool` replace it, so
 * that an approval of one tool could run another.
 */
function reviewedTool(reviews: ITaskData[], input: IDataObject): unknown {
	const names = reviews.flatMap(({ inputOverride }) => {
		const { tool, toolParameters } = inputOverride?.ai_tool?.[0]?.[0]?.json ?? {};
		const merged = { tool, ...Object(toolParameters) };
		return JSON.stringify(merged) === JSON.stringify(input) ? [tool] : [];
	});
	return new Set(names).size === 1 ? names[0] : undefined;
}
