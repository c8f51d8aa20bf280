import { NodeConnectionTypes, type INode, type ITaskMetadata } from 'n8n-workflow';
import { isObject, type JsonObject, type JsonValue } from '../../../../src/base/json/value';
import { argumentsOf } from '../../../../src/core/evidence/formats/shared';
import type { Run } from '../../../../src/core/run';
import { resultOf } from '../../../../src/engine/outcome';
import { fromAiKeys, readByFromAi } from '../from-ai';
import { isMcpClient, isWorkflowTool } from '../node-kinds';
import type { Task } from './tasks';

const { AiTool } = NodeConnectionTypes;

/** What the tool was given, as `$fromAI()` sees it. */
export function inputOf({ data }: Task): JsonObject {
	return (data.inputOverride?.[AiTool]?.[0]?.[0]?.json ?? {}) as JsonObject;
}

export function taskOutput({ data }: Task): JsonObject[] {
	return (data.data?.[AiTool]?.[0] ?? []).map(({ json }) => json as JsonObject);
}

/** AI Agent 3 has the engine run its tools. Any other caller runs them itself. */
export const isEngineTask = ({ data }: Task) => data.metadata?.preserveSourceOverwrite === true;

/** The engine of n8n 1 does not pass on where the agent's item came from. */
export const isByOlderEngine = (metadata: ITaskMetadata | undefined) =>
	metadata?.preserveSourceOverwrite === true && !metadata.preservedSourceOverwrite;

/** Nor does it note which execution a workflow tool started. */
export const hidesExecution = ({ node, data: { metadata } }: Task) =>
	isWorkflowTool(node) && isByOlderEngine(metadata) && !metadata?.subExecution;

/** The name of a tool that is one of its node's many. n8n sets it, over any argument. */
export function nameInToolkit(task: Task): string | undefined {
	const { tool } = inputOf(task);
	const name = isObject(tool) ? tool.name : tool;
	return isMcpClient(task.node) && typeof name === 'string' ? name : undefined;
}

/** The arguments that the tool really read. Whatever else the model sent vouches for nothing. */
export function argumentsOfTask(task: Task): JsonObject {
	const input = inputOf(task);
	const keys = fromAiKeys(task.node);
	if (keys.length > 0) return readByFromAi(input, keys);
	if (!isEngineTask(task)) return argumentsOf(input.query);
	const sent = Object.entries(input);
	return Object.fromEntries(sent.filter(([key]) => key !== 'tool' || !isMcpClient(task.node)));
}

export function outcomeOfTask(task: Task): Pick<Run, 'result' | 'isError'> {
	const { error, executionStatus } = task.data;
	const output = taskOutput(task);
	const isWrapped = !isEngineTask(task) && Object.keys(output[0] ?? {}).join() === 'response';
	const result = resultOf(isWrapped ? output[0].response : output);
	// An MCP client notes every error on its first run. What tells is that an error is bare text.
	if (isMcpClient(task.node) && isWrapped) {
		return typeof result === 'string' ? { result, isError: true } : { result };
	}
	if (!error && executionStatus === 'success') return { result };
	return { result: error?.message ?? null, isError: true };
}

/** A sub-workflow that has begun to wait answers with a placeholder, and has no result yet. */
export function isPlaceholder(node: INode, result: JsonValue): boolean {
	return (
		isWorkflowTool(node) &&
		JSON.stringify(result).slice(0, 100).includes('Sub-workflow is paused (waiting for')
	);
}
