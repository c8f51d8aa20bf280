import type { IExecuteFunctions } from 'n8n-workflow';
import type { Finding } from '../../src/base/finding';
import { quote } from '../../src/base/text';
import { withhold } from '../../src/engine/approval/ruling';
import { stoppedWith } from '../../src/engine/together';
import { nextNodes } from '../shared/actions/next-nodes';
import { originalOf } from '../shared/actions/notes';
import { reasons } from '../shared/actions/reasons';
import { wayAhead } from '../shared/actions/wiring';
import { engineFor } from '../shared/origin';
import type { Wait, WaitingCall } from '../shared/runner/state';
import { storeFor } from '../shared/store';
import { endedField } from './field';
import { pendingOf } from './pending';
import { byItem } from './route';

const isApproved = ({ ended }: WaitingCall) => ended?.gate.verdict === 'allow';

/** Withholds an approved next-node call, unless its node will do just what the reviewer was shown. */
export async function confirmNextNodes(context: IExecuteFunctions, wait: Wait): Promise<void> {
	const withheld = new Map<WaitingCall, Finding>();
	const stop = (calls: WaitingCall[], why: Finding) => {
		for (const call of calls.filter(isApproved)) withheld.set(call, why);
	};
	const approved = byItem(wait.calls).filter((calls) => {
		const refused = calls.find((call) => !isApproved(call));
		if (refused) stop(calls, stoppedWith(refused.ended?.gate.proposed?.name));
		return !refused;
	});

	if (approved.some(([{ note }]) => note)) {
		const changes = await changesIn(context, approved);
		const rest = approved.filter((_, index) => !changes[index]);
		// With fewer items, an expression that reads the others may change in turn.
		const later = rest.length < approved.length && (await changesIn(context, rest)).find(Boolean);
		for (const [index, calls] of approved.entries()) {
			const change = changes[index] ?? later;
			if (change && calls[0].note) stop(calls, change);
		}
	}
	if (withheld.size > 0) await record(context, withheld);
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

async function record(context: IExecuteFunctions, withheld: Map<WaitingCall, Finding>) {
	const store = await storeFor(context);
	const findings = [...withheld.values()];
	const calls = [...withheld.keys()];
	const rulings = (await pendingOf(context, store, calls)).map((pending, index) =>
		withhold(pending, findings[index]),
	);
	const records = await engineFor(context, store, 'approvalCheckpoint').settle(rulings);
	for (const [index, call] of calls.entries()) {
		const gate = { ...endedField(rulings[index]), approval: call.ended?.gate.approval };
		call.ended = { gate, records: [...(call.ended?.records ?? []), ...(records?.[index] ?? [])] };
	}
}
