import type { KeyObject } from 'node:crypto';
import type { INodeExecutionData } from 'n8n-workflow';
import type { GateName } from '../../../src/core/decision';
import type { Verdict } from '../../../src/base/finding';
import { contextDigest, type CallContext } from '../../../src/core/receipt/carried';
import { callDigest } from '../../../src/base/digest';
import { RECEIPT_VERSION, signReceipt, type Receipt } from '../../../src/core/receipt/receipt';
import type { Outcome } from '../../../src/engine/engine';
import { dataOf, gateField, withGate } from '../gate-field';
import { Attempts } from './attempts';
import { OUTPUT } from './outputs';
import type { Batch, ItemRequest } from './types';

const OUTPUT_FOR: Record<Verdict, number> = {
	allow: OUTPUT.allowed,
	review: OUTPUT.held,
	abstain: OUTPUT.held,
	block: OUTPUT.blocked,
};

/** Faults that no other answer from the agent can mend. */
export const SET_UP_FAULTS = ['policy.invalid', 'store.unavailable', 'gate.error'];

/** Stamps each item and sends it to its output. Without a key, no receipts are given. */
export function route(
	outcomes: Array<Outcome<ItemRequest>>,
	items: INodeExecutionData[],
	gate: GateName,
	batch: Batch,
	{ key, linkTo }: { key?: KeyObject; linkTo?: (callId: string) => string },
): INodeExecutionData[][] {
	const outputs: INodeExecutionData[][] = batch.routeReplies
		? [[], [], [], [], []]
		: [[], [], [], []];
	const attempts = new Attempts(batch);

	for (const outcome of outcomes) {
		const { request, decision, record, offer } = outcome;
		const context = contextOf(outcome);
		const { verdict, call, reasons } = decision;
		const item = items[request.itemIndex];
		const field = gateField(gate, request.callId, decision, context);
		const stopped = verdict === 'block' || verdict === 'abstain';

		field.attempt = attempts.of(request, item, stopped);
		field.retry =
			stopped &&
			field.attempt < batch.maxAttempts &&
			!reasons.some(({ code }) => SET_UP_FAULTS.includes(code));
		if (key && call && verdict !== 'block')
			field.receipts = receiptsFor(outcome, context, gate, batch, key);
		if (call && verdict === 'allow' && gate === 'enforceToolCall')
			field.idempotencyKey = request.callId;
		if (offer && linkTo) field.review = { url: linkTo(request.callId), ...offer };

		const isRoutedReply =
			batch.routeReplies && verdict === 'allow' && request.reading?.kind === 'reply';
		outputs[isRoutedReply ? OUTPUT.noCall : OUTPUT_FOR[verdict]].push(
			withGate(item, request.itemIndex, field),
		);
		outputs[OUTPUT.audit].push({ json: dataOf(record), pairedItem: { item: request.itemIndex } });
	}
	attempts.save();
	return outputs;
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
