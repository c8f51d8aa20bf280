import type { INode } from 'n8n-workflow';
import { messageOf } from '../../src/base/text';
import type { Run } from '../../src/core/run';
import { resultOf } from '../../src/engine/outcome';
import { isMcpClient, isSubAgent, isWorkflowTool } from '../shared/evidence/node-kinds';
import { closeCall, openCall } from '../shared/evidence/open-calls';
import { loadSubWorkflow, subWorkflowOf } from '../shared/evidence/run-data/sub-workflow';
import type { Task } from '../shared/evidence/run-data/tasks';
import { isPlaceholder, outcomeOfTask } from '../shared/evidence/run-data/tool-task';
import { withoutProse } from '../shared/evidence/sub-agent';
import type { ToolConnection } from './connection';
import type { Loop } from './loop';
import type { CheckedCall } from './protected-tool';

/** An allowed or approved call. */
export type Runnable = Pick<CheckedCall, 'callId' | 'run' | 'input'>;

/** What came of a call that was run. */
export interface Ran {
	result?: unknown;
	/** What the tool threw. */
	error?: unknown;
	/** It answered, but with an error. */
	isError?: boolean;
	/** What counts as evidence from now on. */
	runs: Run[];
}

/** Runs an allowed call in this node's own run, and records its outcome. It never rejects. */
export async function runHere(
	loop: Loop,
	connection: ToolConnection,
	checked: Runnable,
	rest: unknown[] = [],
): Promise<Ran> {
	const { node } = connection;
	beginRun(loop, node, checked);
	try {
		const { result, task } = await connection.call(checked.input, rest, !loop.onlyWatches);
		const isError = task && isMcpClient(node) ? outcomeOfTask(task).isError : undefined;
		const outcome = { result: resultOf(result), ...(isError && { isError }) };
		return { result, isError, runs: await finishRun(loop, node, checked, outcome, task) };
	} catch (error) {
		const outcome = { result: messageOf(error), isError: true };
		return { error, runs: await finishRun(loop, node, checked, outcome) };
	}
}

/** Lets a sub-agent in another workflow share this conversation while the call runs. */
export function beginRun(loop: Loop, node: INode, { callId }: Pick<Runnable, 'callId'>): void {
	if (!isWorkflowTool(node)) return;
	const { context, conversation } = loop;
	openCall(context, {
		callId,
		chat: conversation.settings,
		earlierRuns: () => conversation.runs(),
	});
}

/** Records the run, and gives it after the runs of a sub-agent that it started in another workflow. */
export async function finishRun(
	loop: Loop,
	node: INode,
	{ callId, run: call }: Omit<Runnable, 'input'>,
	outcome: Pick<Run, 'result' | 'isError'>,
	task?: Task,
): Promise<Run[]> {
	const joined = closeCall(loop.context, callId)?.runs;
	if (task) await loadSubWorkflow(loop.context, task);
	const inside = task && subWorkflowOf(task);
	const inner = inside?.runs.length ? inside.runs : (joined ?? []);
	const isProse = isSubAgent(node) || inside?.isProse || (!inside?.isSaved && joined !== undefined);

	const run: Run = { ...call, ...outcome, id: callId, time: Date.now() };
	// The outcome is not known yet, and is not recorded.
	if (inside?.isWaiting || isPlaceholder(node, run.result)) return inner;
	const evidence = [...inner, isProse ? withoutProse(run) : run];
	await loop.remember(run, callId, evidence);
	return evidence;
}
