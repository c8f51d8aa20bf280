import type { IExecuteFunctions, INodeExecutionData, IPairedItemData } from 'n8n-workflow';
import { nearestAncestors, type Origin } from '../shared/engine';
import { dataOf, withGate } from '../shared/gate-field';
import type { Wait, WaitingCall } from '../shared/runner/state';
import { OUTPUT } from './outputs';
import { callIdOf } from './take';

/** Puts each call out on the item that it was offered on, and not on the message's. */
export function routeEnded(context: IExecuteFunctions, { calls }: Wait): INodeExecutionData[][] {
	const outputs: INodeExecutionData[][] = [[], [], []];
	const inputOf = inputsByCall(context, calls);
	for (const { callId, item, source, index, ended } of calls) {
		if (!ended) continue;
		const input = inputOf.get(callId);
		// Where messages were merged, the link goes past them to the gate's own item.
		const pairedItem: IPairedItemData =
			input === undefined ? { item: index, sourceOverwrite: source } : { item: input };
		const output = ended.gate.verdict === 'allow' ? OUTPUT.approved : OUTPUT.notApproved;
		outputs[output].push({ ...withGate(item, 0, ended.gate), pairedItem });
		for (const record of ended.records) {
			outputs[OUTPUT.audit].push({ json: dataOf(record), pairedItem });
		}
	}
	return outputs;
}

/** The input item that descends from each call, and from no other. */
function inputsByCall(context: IExecuteFunctions, calls: WaitingCall[]): Map<string, number> {
	const gates = new Set(calls.map(({ source }) => source.previousNode));
	const isFromGate = ({ source }: Origin) => gates.has(source.previousNode);
	const inputs = new Map<string, number>();
	for (const index of context.getInputData().keys()) {
		const callIds = nearestAncestors(context, index, isFromGate).flatMap(({ item }) =>
			callIdOf(item),
		);
		if (callIds.length === 1) inputs.set(callIds[0], index);
	}
	return inputs;
}
