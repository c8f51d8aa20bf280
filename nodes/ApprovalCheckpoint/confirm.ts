import type { IExecuteFunctions } from 'n8n-workflow';
import { quote } from '../../src/base/text';
import type { Ruling } from '../../src/engine/approval/ruling';
import { nextNodes } from '../shared/actions/next-nodes';
import { originalOf } from '../shared/actions/notes';
import { reasons } from '../shared/actions/reasons';
import { wayAhead } from '../shared/actions/wiring';
import type { WaitingCall } from '../shared/runner/state';
import { byItem } from './route';

/** Withholds an approved next-node call, unless its node will do just what the reviewer was shown. */
export async function confirmNextNodes(
	context: IExecuteFunctions,
	calls: WaitingCall[],
	rulings: Ruling[],
): Promise<void> {
	const byCall = new Map(rulings.map((ruled) => [ruled.callId, ruled]));
	const rulingsOf = (own: WaitingCall[]) => own.flatMap(({ callId }) => byCall.get(callId) ?? []);
	const items = byItem(calls);
	for (const [index, own] of items.entries()) {
		for (const ruled of rulingsOf(own)) ruled.together = index;
	}
	const approved = items.filter((own) => rulingsOf(own).every(({ findings }) => !findings.length));
	if (!approved.some(([{ note }]) => note)) return;

	const changes = await changesIn(context, approved);
	const rest = approved.filter((_, index) => !changes[index]);
	// With fewer items, an expression that reads the others may change in turn.
	const later = rest.length < approved.length && (await changesIn(context, rest)).find(Boolean);
	for (const [index, own] of approved.entries()) {
		const change = changes[index] ?? later;
		if (change && own[0].note) for (const { findings } of rulingsOf(own)) findings.push(change);
	}
}

/** For each item, why the nodes after Approved would do something else, if they got these items. */
async function changesIn(context: IExecuteFunctions, approved: WaitingCall[][]) {
	const items = approved.map(([{ item, note, source, index }]) => ({
		...originalOf(item, note),
		pairedItem: { item: index, sourceOverwrite: source },
	}));
	const targets = await nextNodes(context, wayAhead(context), items, Infinity);

	return approved.map(([{ note }], index) => {
		for (const { node, callFor } of note ? targets : []) {
			const shown = note?.calls.find(({ name }) => name === node.name);
			if (shown?.fingerprint === callFor(index).fingerprint()) continue;
			const name = quote(node.name);
			const message = shown
				? `${name} would no longer do what was approved, since an expression in it gives another value. Read only $json and $('Node').item there.`
				: `Approved leads to ${name}, which the reviewer was not shown. Wire Approved to the same node as the gate's Allowed.`;
			return reasons.finding('action.changed', message);
		}
		return undefined;
	});
}
