// Expressions in the tools must see the agent's item, and not what a model wrote over it.
import type { IDataObject, IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import type { EngineCall } from './engine-request';
import type { Loop } from './loop';
import { currentRun } from './requester';

/** AI Agent 3 runs this node on its item merged with the call's arguments. */
export function restoreItem(context: IExecuteFunctions, loop: Loop, call: EngineCall): void {
	const { requester, item } = loop.conversation;
	link(overlayItem(context, call, item), requester?.itemIndex ?? 0);
}

/** Makes the node's input the calling agent's item, with `fields` and the call's id laid over it. */
export function overlayItem(
	context: IExecuteFunctions,
	{ agent, itemIndex }: EngineCall,
	fields?: IDataObject,
): INodeExecutionData {
	const [input] = context.getInputData();
	const { toolCallId } = input.json;
	input.json = { ...agent.data.main[0]?.[itemIndex]?.json, ...fields, toolCallId };
	return input;
}

/** AI Agent 3 lays what it writes to an older sub-agent over its item, which the tools then read. */
export function restoreItemOfSubAgent({ context, conversation: { requester, item } }: Loop): void {
	if (requester?.itemIndex === undefined) return;
	const input = currentRun(context).data.main[0]?.[0];
	if (!input) return;
	input.json = { ...input.json, ...item };
	link(input, requester.itemIndex);
}

/** n8n links every call to the agent's first item, whichever it was made for. */
function link(input: INodeExecutionData, itemIndex: number): void {
	input.pairedItem = { ...Object(input.pairedItem), item: itemIndex };
}
