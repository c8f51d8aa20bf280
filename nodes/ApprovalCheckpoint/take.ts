import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { outputAt } from '../shared/engine';
import { nodesFeeding } from '../shared/review/wiring';
import { executionState, type WaitingCall } from '../shared/runner/state';
import { nodeOf } from '../shared/node';

/**
 * The offered calls that are this checkpoint's to wait for. Its input cannot tell, since a
 * message node replaces items and may merge them. So it takes all that its gates have offered,
 * unless a node such as Switch or Loop Over Items sent only some of them this way.
 */
export function offeredHere(context: IExecuteFunctions): WaitingCall[] {
	const { offered } = executionState(context);
	const feeding = nodesFeeding(context, nodeOf(context).name);
	const open = Object.entries(offered)
		.map(([callId, offer]) => ({ callId, ...offer }))
		.filter(({ source }) => feeding.has(source.previousNode));
	const gates = new Set(open.map(({ source }) => source.previousNode));
	const sent = sentThisWay(context, gates);

	return open.filter(({ callId }) => sent?.has(callId) ?? true).flatMap(eachCall);
}

/** An item that goes to several nodes is offered once, and has a call for each. */
function eachCall(offered: WaitingCall): WaitingCall[] {
	const { item, note } = offered;
	return (
		note?.calls.map(({ field: gate }) => ({
			...offered,
			callId: gate.callId,
			item: { ...item, json: { ...item.json, gate } },
		})) ?? [offered]
	);
}

/** The calls that left the last fork on each way here. Undefined if some way had no fork. */
function sentThisWay(context: IExecuteFunctions, gates: Set<string>): Set<string> | undefined {
	const sent = new Set<string>();
	const sources = new Set(context.getExecuteData().source?.main);
	for (const source of sources) {
		if (!source) continue;
		if (gates.has(source.previousNode)) return undefined;
		const { run, items } = outputAt(context, source);
		const isFork = (run?.data?.main?.length ?? 0) > 1;
		const callIds = isFork
			? items.filter(({ json }) => Object(json.gate).review).flatMap(callIdOf)
			: [];
		for (const callId of callIds) sent.add(callId);
		if (callIds.length === 0) for (const earlier of run?.source ?? []) sources.add(earlier);
	}
	return sent.size > 0 ? sent : undefined;
}

export function callIdOf({ json }: INodeExecutionData): string[] {
	const { callId } = Object(json.gate) as { callId?: unknown };
	return typeof callId === 'string' ? [callId] : [];
}
