import {
	NodeConnectionTypes,
	type EngineRequest,
	type EngineResponse,
	type IExecuteFunctions,
	type INode,
} from 'n8n-workflow';
import { workflowGraph } from '../shared/engine';
import { isMcpClient, isSubAgent, waitsForPerson } from '../shared/evidence/node-kinds';
import { isByOlderEngine, outcomeOfTask, taskOutput } from '../shared/evidence/run-data/tool-task';
import { markAsBegun } from '../shared/later';
import { expressionsIn } from '../shared/parameters';
import type { ToolConnection } from './connection';
import type { Loop } from './loop';
import { currentRun } from './requester';
import { beginRun, finishRun, type Ran, type Runnable } from './run';

const LINKED_ITEM = /\b(?:item|itemMatching|pairedItem)\b/;

/**
 * Whether n8n's engine must run the tool, as it would without this node. AI Agent Tool 3 can reach
 * its own tools in no other way, n8n resumes a tool that waits only if the engine ran it, and a
 * node that only watches must change nothing.
 */
export function needsEngine(loop: Loop, { node, type }: ToolConnection): boolean {
	if (isSubAgent(node) && node.typeVersion >= 3) return true;
	if (waitsForPerson(node)) return true;
	return loop.onlyWatches && !!type.execute && !losesLink(loop, node);
}

/** In a tool that the engine of n8n 1 runs for this node, `$('Node').item` fails. */
function losesLink({ context }: Loop, { parameters }: INode): boolean {
	return (
		isByOlderEngine(currentRun(context).metadata) &&
		expressionsIn(parameters).some((expression) => LINKED_ITEM.test(expression))
	);
}

/** Asks the engine to run an allowed call. It then runs this node again, with the response. */
export function handToEngine(
	loop: Loop,
	{ node }: ToolConnection,
	checked: Runnable,
): EngineRequest {
	const { callId, run, input } = checked;
	const context = loop.context as IExecuteFunctions;
	beginRun(loop, node, checked);
	if (waitsForPerson(node)) markAsBegun(context);
	const action = {
		actionType: 'ExecutionNodeAction',
		type: NodeConnectionTypes.AiTool,
		nodeName: node.name,
		input: isMcpClient(node) ? { ...input, tool: run.tool } : input,
		id: String(context.getInputData()[0].json.toolCallId),
		metadata: { itemIndex: 0 },
	} as const;
	return { actions: [action], metadata: { callId, run } };
}

/** Whether this run of the node brings the result of a call that it handed to the engine. */
export function isHandedBack(response?: EngineResponse): response is EngineResponse {
	return Boolean(response?.actionResponses.length);
}

/** Records the run that the engine has made. Its result is the tool's own items. */
export async function takeBack(
	loop: Loop,
	{ actionResponses: [{ action, data }], metadata }: EngineResponse,
): Promise<Ran> {
	const node = workflowGraph(loop.context).nodes[action.nodeName];
	const task = { node, data, index: 0 };
	const runs = await finishRun(loop, node, metadata as Runnable, outcomeOfTask(task), task);
	return { result: taskOutput(task), runs };
}
