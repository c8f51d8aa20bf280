import type { IExecuteData, IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { engineData, hooksOf, workflowGraph } from './engine';

/*
 * A node has no call by which to run again later. So it puts an entry for itself on the engine's
 * stack, which n8n saves with a waiting execution.
 */

/** Why a node has queued a run of its own. */
export interface Errand {
	/** The held call to go on with. */
	callId?: string;
	/** It runs only when the workflow has nothing else to do. */
	isLast?: boolean;
	/** It only makes the execution wait, until this time. */
	waitsUntil?: number;
}

type Marked = IExecuteData['metadata'] & { agentGatesErrand?: Errand };

export const errandOf = ({ metadata }: IExecuteData) => (metadata as Marked)?.agentGatesErrand;

export const stackOf = (context: object) => engineData(context).executionData.nodeExecutionStack;

/** It gets its own copy of the node, since n8n disables the one whose wait has ended. */
export function withErrand(entry: IExecuteData, errand: Errand): IExecuteData {
	const metadata: Marked = { ...entry.metadata, agentGatesErrand: errand };
	return { ...entry, node: { ...entry.node }, metadata };
}

/**
 * When n8n starts, it fails each waiting execution in which a node has begun and has no entry in
 * the run data. An agent that waits for its tools has none, and nor has a node that returned null.
 */
export function markAsBegun(context: IExecuteFunctions): void {
	const { runData } = engineData(context).resultData;
	const agents = stackOf(context).filter(({ metadata }) => metadata?.nodeWasResumed);
	for (const { node } of [context.getExecuteData(), ...agents]) runData[node.name] ??= [];
}

/** What the last node put out. A trigger that answers with the last node's data gets this. */
export function lastOutput(context: object): INodeExecutionData[][] {
	const { runData, lastNodeExecuted = '' } = engineData(context).resultData;
	const outputs = runData[lastNodeExecuted]?.at(-1)?.data?.main ?? [[]];
	return outputs.map((items) =>
		(items ?? []).map(({ json, binary }) => ({ json, ...(binary && { binary }), pairedItem: 0 })),
	);
}

/**
 * Puts this run off if the workflow has more to do, and then answers what the node must return.
 * Null makes n8n go on as if the run had not taken place.
 */
export function giveWay(context: IExecuteFunctions): INodeExecutionData[][] | null | undefined {
	const [stack, own] = [stackOf(context), context.getExecuteData()];
	if (stack.some((entry) => !errandOf(entry)?.isLast)) {
		stack.push(own);
		return null;
	}
	const hooks = hooksOf(context);
	if (!hooks || !hasMergeToStart(context)) return undefined;
	// n8n starts a node that lacks one of its inputs only after a run that leaves the stack empty.
	const aside = [own, ...stack.splice(0)];
	hooks.addHandler('nodeExecuteAfter', (name) => {
		if (name !== own.node.name) stack.push(...aside.splice(0));
	});
	return lastOutput(context);
}

function hasMergeToStart(context: object): boolean {
	const workflow = workflowGraph(context);
	const waiting = Object.keys(engineData(context).executionData.waitingExecution);
	return waiting.some(
		(name) =>
			workflow.nodes[name].parameters.mode !== 'chooseBranch' &&
			!workflow.getParentNodes(name).some((parent) => waiting.includes(parent)),
	);
}
