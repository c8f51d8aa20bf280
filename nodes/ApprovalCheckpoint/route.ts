import type { IExecuteFunctions, INodeExecutionData, IPairedItemData } from 'n8n-workflow';
import { nearestAncestors, type Origin } from '../shared/engine';
import { leaveNotes, originalOf, type Note } from '../shared/actions/notes';
import { dataOf, leadingField, withGate } from '../shared/gate-field';
import type { Wait, WaitingCall } from '../shared/runner/state';
import { OUTPUT } from './outputs';
import { callIdOf } from './take';

/** Puts each call out on the item that it was offered on, and not on the message's. */
export function routeEnded(context: IExecuteFunctions, { calls }: Wait): INodeExecutionData[][] {
	const outputs: INodeExecutionData[][] = [[], [], []];
	const inputOf = inputsByCall(context, calls);
	const notes: Note[] = [];
	for (const own of byItem(calls)) {
		const { item, source, index, note, addsGate } = own[0];
		const fields = own.flatMap(({ ended }) => ended?.gate ?? []);
		if (fields.length < own.length) continue;
		const input = own.map(({ callId }) => inputOf.get(callId)).find((at) => at !== undefined);
		// Where messages were merged, the link goes past them to the gate's own item.
		const pairedItem: IPairedItemData =
			input === undefined ? { item: index, sourceOverwrite: source } : { item: input };
		const gate = leadingField(fields);
		const isApproved = gate.verdict === 'allow';
		const stamped = !isApproved || !note || addsGate === true;
		const put = stamped ? withGate(item, 0, gate) : originalOf(item, note);
		if (isApproved && note) {
			const released = note.calls.map((call, at) => ({ ...call, field: fields[at] }));
			notes[outputs[OUTPUT.approved].length] = { ...note, calls: released, stamped };
		}
		outputs[isApproved ? OUTPUT.approved : OUTPUT.notApproved].push({ ...put, pairedItem });
		for (const record of own.flatMap(({ ended }) => ended?.records ?? [])) {
			outputs[OUTPUT.audit].push({ json: dataOf(record), pairedItem });
		}
	}
	if (notes.length > 0) leaveNotes(context, [notes]);
	return outputs;
}

/** The calls of each item. There are several only where it goes to several next nodes. */
export function byItem(calls: WaitingCall[]): WaitingCall[][] {
	const groups = new Map<string, WaitingCall[]>();
	for (const call of calls) {
		const key = call.note?.calls[0].field.callId ?? call.callId;
		groups.set(key, [...(groups.get(key) ?? []), call]);
	}
	return [...groups.values()];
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
