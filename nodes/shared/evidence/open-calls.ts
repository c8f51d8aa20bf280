import type { IRunExecutionData } from 'n8n-workflow';
import type { Run } from '../../../src/core/run';
import type { OriginContext } from '../origin';
import type { Chat } from './chat';

/** A call to a workflow tool that has not returned. A sub-agent in that workflow joins it. */
export interface OpenCall {
	callId: string;
	chat: Chat;
	/** What the conversation has run so far. */
	earlierRuns(): Promise<Run[]>;
	/** What the sub-agent has run. Undefined until one joins. */
	runs?: Run[];
}

/**
 * n8n runs a sub-workflow in the process of its parent, and tells it only the parent's id. The
 * calls hang on the parent's own data, so that a cancelled execution is not kept in memory.
 */
const callsOf = new WeakMap<object, OpenCall[]>();
const executions = new Map<string, WeakRef<object>>();

const dataOf = (context: object) =>
	(context as { runExecutionData: IRunExecutionData }).runExecutionData;

export function openCall(context: OriginContext, call: OpenCall): void {
	const data = dataOf(context);
	callsOf.set(data, [...(callsOf.get(data) ?? []), call]);
	executions.set(context.getExecutionId(), new WeakRef(data));
}

export function closeCall(context: OriginContext, callId: string): OpenCall | undefined {
	const calls = callsOf.get(dataOf(context)) ?? [];
	const index = calls.findIndex((call) => call.callId === callId);
	if (index < 0) return undefined;
	if (calls.length === 1) executions.delete(context.getExecutionId());
	return calls.splice(index, 1)[0];
}

/** The call that started this execution, if it came through Protect Tools. */
export function parentCall(context: OriginContext): OpenCall | undefined {
	const id = dataOf(context).parentExecution?.executionId;
	const parent = id === undefined ? undefined : executions.get(id)?.deref();
	return parent && callsOf.get(parent)?.at(-1);
}
