import type { KeyObject } from 'node:crypto';
import { callDigest } from '../../../src/base/digest';
import type { GateName } from '../../../src/core/decision';
import { contextDigest, type CallContext } from '../../../src/core/receipt/carried';
import { RECEIPT_VERSION, signReceipt, type Receipt } from '../../../src/core/receipt/receipt';
import type { Outcome } from '../../../src/engine/conclusion';
import { gateField, type GateField } from '../gate-field';
import type { Attempts } from './attempts';
import type { Batch, ItemRequest } from './types';

/** Faults that no other answer from the agent can mend. */
export const SET_UP_FAULTS = [
	...['policy.invalid', 'store.unavailable', 'gate.error'],
	...['action.unwired', 'action.indirect', 'action.unsteady'],
];

/** Makes the `gate` field of each decision. Without a key, no receipts are given. */
export function stamper(gate: GateName, batch: Batch, attempts: Attempts, key?: KeyObject) {
	return (outcome: Outcome<ItemRequest>): GateField => {
		const { request, decision } = outcome;
		const { verdict, call, reasons } = decision;
		const context = contextOf(outcome);
		const field = gateField(gate, request.callId, decision, context);
		const stopped = verdict === 'block' || verdict === 'abstain';

		field.attempt = attempts.of(request, stopped);
		field.retry =
			stopped &&
			field.attempt < batch.maxAttempts &&
			!reasons.some(({ code }) => SET_UP_FAULTS.includes(code));
		if (key && call && verdict !== 'block') {
			field.receipts = receiptsFor(outcome, context, gate, batch, key);
		}
		if (call && verdict === 'allow' && gate === 'enforceToolCall') {
			field.idempotencyKey = request.callId;
		}
		return field;
	};
}

/** What goes on with the call: its own remarks, and the evidence of this or an earlier gate. */
function contextOf({ request: { reading }, decision: { evidence } }: Outcome): CallContext {
	const proposal = reading?.kind === 'call' ? reading.proposal : undefined;
	return { premise: proposal?.reason, counterPosition: proposal?.counterPosition, evidence };
}

function receiptsFor(
	{ request, evaluation, decision, record }: Outcome<ItemRequest>,
	context: CallContext,
	gate: GateName,
	{ node, executionId }: Batch,
	key: KeyObject,
): Receipt[] {
	const receipt: Receipt = {
		version: RECEIPT_VERSION,
		gate,
		node,
		verdict: decision.verdict,
		enforced: decision.enforced,
		checks: evaluation.checks,
		callId: request.callId,
		callDigest: record.callDigest ?? '',
		executionId,
		time: record.time,
		signature: '',
	};
	if (request.reading?.kind === 'call' && request.reading.proposal.call !== decision.call) {
		receipt.proposedDigest = callDigest(request.reading.proposal.call);
	}
	const digest = contextDigest(context);
	if (digest) receipt.contextDigest = digest;
	if (decision.verdict !== 'allow') receipt.reasons = record.reasons;

	const earlier = request.carried?.receipts;
	signReceipt(receipt, earlier?.at(-1), key);
	return earlier ? [...earlier, receipt] : [receipt];
}
