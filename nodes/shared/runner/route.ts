import type { KeyObject } from 'node:crypto';
import type { INodeExecutionData } from 'n8n-workflow';
import type { GateName } from '../../../src/core/decision';
import type { Verdict } from '../../../src/base/finding';
import { contextDigest } from '../../../src/core/receipt/carried';
import { callDigest } from '../../../src/base/digest';
import { RECEIPT_VERSION, signReceipt, type Receipt } from '../../../src/core/receipt/receipt';
import { dataOf, gateField, withGate } from '../gate-field';
import { Attempts } from './attempts';
import type { Outcome } from './outcomes';
import { OUTPUT } from './outputs';
import type { Batch } from './types';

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
	outcomes: Outcome[],
	items: INodeExecutionData[],
	gate: GateName,
	batch: Batch,
	key: KeyObject | undefined,
): INodeExecutionData[][] {
	const outputs: INodeExecutionData[][] = batch.routeReplies
		? [[], [], [], [], []]
		: [[], [], [], []];
	const attempts = new Attempts(batch);

	for (const outcome of outcomes) {
		const { of, decision, context, record } = outcome;
		const { verdict, call, reasons } = decision;
		const item = items[of.itemIndex];
		const field = gateField(gate, of.callId, decision, context);
		const stopped = verdict === 'block' || verdict === 'abstain';

		field.attempt = attempts.of(of, item, stopped);
		field.retry =
			stopped &&
			field.attempt < batch.maxAttempts &&
			!reasons.some(({ code }) => SET_UP_FAULTS.includes(code));
		if (key && call && verdict !== 'block') field.receipts = receiptsFor(outcome, gate, batch, key);
		if (call && verdict === 'allow' && gate === 'enforceToolCall') field.idempotencyKey = of.callId;
		if (verdict === 'review' && of.review) field.review = of.review;

		const isRoutedReply = batch.routeReplies && verdict === 'allow' && of.reading?.kind === 'reply';
		outputs[isRoutedReply ? OUTPUT.noCall : OUTPUT_FOR[verdict]].push(
			withGate(item, of.itemIndex, field),
		);
		outputs[OUTPUT.audit].push({ json: dataOf(record), pairedItem: { item: of.itemIndex } });
	}
	attempts.save();
	return outputs;
}

function receiptsFor(
	{ of, decision, context, record }: Outcome,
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
		checks: of.assessment.checks,
		callId: of.callId,
		callDigest: record.callDigest ?? '',
		executionId,
		time: record.time,
		signature: '',
	};
	if (of.reading?.kind === 'call' && of.reading.proposal.call !== decision.call) {
		receipt.proposedDigest = callDigest(of.reading.proposal.call);
	}
	const digest = contextDigest(context);
	if (digest) receipt.contextDigest = digest;
	if (decision.verdict !== 'allow') receipt.reasons = record.reasons;

	const earlier = of.carried?.receipts;
	signReceipt(receipt, earlier?.at(-1), key);
	return earlier ? [...earlier, receipt] : [receipt];
}
