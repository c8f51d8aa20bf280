import type {
	IExecuteData,
	IExecuteFunctions,
	INode,
	INodeExecutionData,
	ISourceData,
	ISupplyDataFunctions,
} from 'n8n-workflow';
import type { JsonObject, JsonValue } from '../../src/base/json/value';
import { resultOf } from '../../src/engine/outcome';
import { evaluatorFor } from '../shared/actions/evaluator';
import { parameterResolver } from '../shared/actions/resolve';
import { engineData, inputSource } from '../shared/engine';
import { engineCall } from './engine-request';
import { holdBehind } from './hold/state';

export type LoopContext = IExecuteFunctions | ISupplyDataFunctions;

/** The agent on the main wire, above any sub-agents, and the item that it is working on. */
export interface Requester {
	node: INode;
	runIndex: number;
	items: INodeExecutionData[];
	/** Undefined before version 3 of the agent, which does not tell. */
	itemIndex?: number;
	/** Where its items came from. `ancestors` leads from there to all that fed it. */
	source?: ISourceData | null;
	/** Kept with a held call, since what a parent workflow told of the chat does not outlast a wait. */
	sessionKey?: string;
}

/** Whether a call can be put down to one of the requester's items. */
export function knowsItem({ itemIndex, items }: Requester): boolean {
	return itemIndex !== undefined || items.length === 1;
}

/** The run that the engine is making. A sub-node's context has it too, but does not declare it. */
export function currentRun(context: LoopContext): IExecuteData {
	return (context as IExecuteFunctions).getExecuteData();
}

/** Not for a node behind an MCP server, where no agent is at work. */
export function requesterOf(context: LoopContext): Requester {
	let run = currentRun(context);
	let itemIndex: number | undefined;
	const seen = new Set([run]);
	for (let call; (call = engineCall(context, run)) && !seen.has(call.agent); seen.add(run)) {
		({ agent: run, itemIndex } = call);
	}
	const hold = holdBehind(context, currentRun(context)) ?? holdBehind(context, run);
	if (hold) return hold.requester;

	const { node, metadata, data } = run;
	const recorded = { source: run.source?.main ?? [], metadata, startTime: Date.now() };
	return {
		node,
		runIndex: run.runIndex ?? engineData(context).resultData.runData[node.name]?.length ?? 0,
		items: data.main[0] ?? [],
		itemIndex,
		source: inputSource(context, node.name, recorded),
	};
}

/**
 * Resolves a saved parameter as the requester would for one of its items. A tool's own `$json` and
 * `$fromAI()` hold what a model wrote, and so do those of a sub-agent.
 */
export function resolveAsRequester(
	context: LoopContext,
	{ node, runIndex, items, source = null }: Requester,
	saved: unknown,
	itemIndex: number,
): JsonValue {
	const executeData = { node, data: { main: [items] }, source: { main: [source] } };
	const evaluate = evaluatorFor(context, node, items, false, { runIndex, executeData });
	const resolver = parameterResolver({ saved } as JsonObject);
	return resultOf(resolver.resolve((one) => evaluate(one, itemIndex)).saved);
}
