import type { INodeExecutionData } from 'n8n-workflow';
import type { Finding } from '../../../src/base/finding';
import { isObject, type JsonValue } from '../../../src/base/json/value';
import type { Policy } from '../../../src/core/policy/policy';
import type { Reading } from '../../../src/core/proposal/types';
import type { ReceiptTrust } from '../../../src/core/receipt/carried';
import { incomingOf, wiredFromStopped } from '../../../src/core/receipt/incoming';
import { guardedPaths } from '../actions/guarded';
import type { NextCall } from '../actions/next-call';
import { indirection, nextNodes, type NextNode } from '../actions/next-nodes';
import { incomingNotes, originalOf, type Note } from '../actions/notes';
import { reasons } from '../actions/reasons';
import { remarksReader } from '../actions/remarks';
import { strayEntries } from '../actions/stray-entries';
import { wayAhead } from '../actions/wiring';
import { chatOf } from '../evidence/chat';
import { namesOverlap } from '../hints/names';
import { maxBytesOf, proposalIntake } from './read';
import type { Batch, GateNode, Intake, Part } from './types';

const UNWIRED =
	'Nothing that acts is wired to Allowed, so there is nothing to check. Connect the node that the gate should guard, or change What to Check.';

/** Reads each item's calls from the nodes that are wired after the gate. */
export async function nextNodeIntake(
	gate: GateNode,
	batch: Batch,
	policy: Policy | undefined,
	trust: ReceiptTrust,
): Promise<Intake> {
	const [{ stages }, { context }] = [gate, batch];
	const notes = incomingNotes(context);
	const items = context.getInputData().map((item, index) => originalOf(item, notes[index]));
	const maxBytes = maxBytesOf(context);
	const targets = await nextNodes(context, wayAhead(context), items, maxBytes);
	if (targets.length === 0) {
		// The last node of a chat answers the user, so the reply is what comes next.
		const endsChat = gate.name === 'evidenceGate' && chatOf(context).userMessage !== undefined;
		if (endsChat) return proposalIntake(gate, batch, trust);
		const reading: Reading = {
			kind: 'unreadable',
			finding: reasons.finding('action.unwired', UNWIRED),
		};
		return { items, partsOf: () => [{ reading }] };
	}
	const remarksOf = await remarksReader(context, items, maxBytes);
	const names = targets.map(({ node }) => node.name);
	const misplaced = targets.map(indirection).find(Boolean) ?? strayEntries(context, policy, names);

	const unsteadyIn = ({ unsteady, profile }: NextNode, { reading }: NextCall) => {
		if (unsteady.length === 0 || !policy || reading.kind !== 'call') return undefined;
		const guarded = policy.deciding.flatMap((layer) =>
			guardedPaths(layer, stages, reading.proposal, profile.effectParameters),
		);
		return unsteady.find(({ path = '' }) => guarded.some((one) => namesOverlap(one, path)));
	};

	const partsOf = (index: number) => {
		const note = notes[index];
		const remarks = remarksOf(index);
		const stopped = stoppedOnTheWay(items[index], note, names);
		return targets.map((target): Part => {
			const next = target.callFor(index);
			if (next.reading.kind === 'call') Object.assign(next.reading.proposal, remarks);
			const part = withReceipts(next, note, trust);
			const fault = misplaced ?? stopped ?? next.refusal ?? unsteadyIn(target, next);
			return { ...part, refusal: fault ?? part.refusal, fingerprint: next.fingerprint };
		});
	};
	return { items, partsOf };
}

/** Joins a call with what the gate before said about the same node. */
function withReceipts(
	{ reading, fingerprint }: NextCall,
	note: Note | undefined,
	trust: ReceiptTrust,
): Part {
	if (reading.kind !== 'call') return { reading };
	const { proposal } = reading;
	const earlier = note?.calls.find(({ name }) => name === proposal.call.name);
	if (!earlier) return { reading };

	// The receipts bind the call as the first gate resolved it, with the time that it was then.
	const { call = earlier.field.proposed, attempt } = earlier.field;
	if (call && earlier.fingerprint === fingerprint()) proposal.call = call;
	const [incoming] = incomingOf([reading], earlier.field as unknown as JsonValue, trust);
	const { action, message } = proposal;
	if (incoming.reading.kind === 'call')
		Object.assign(incoming.reading.proposal, { action, message });
	return { ...incoming, attempt };
}

/** An item that another gate has stopped must not get through by being wired on. */
function stoppedOnTheWay(
	item: INodeExecutionData,
	note: Note | undefined,
	names: string[],
): Finding | undefined {
	const field = note?.calls[0].field ?? item.json.gate;
	if (!isObject(field) || field.verdict === 'allow') return undefined;
	if (field.by !== 'requireCounterPosition' && field.by !== 'evidenceGate') return undefined;
	// A held call has receipts, which carry the doubts to a reviewer.
	const isCarried =
		field.receipts && names.every((name) => note?.calls.some((one) => one.name === name));
	return isCarried ? undefined : wiredFromStopped();
}
