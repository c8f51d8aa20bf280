import type { KeyObject } from 'node:crypto';
import { decisionOf, expiry, summaryOf, type Ruling } from '../../src/engine/approval/ruling';
import { decide } from '../../src/core/decision';
import type { Finding } from '../../src/base/finding';
import { contextDigest } from '../../src/core/receipt/carried';
import { callDigest } from '../../src/base/digest';
import { RECEIPT_VERSION, signReceipt, type Receipt } from '../../src/core/receipt/receipt';
import type { RecordOrigin } from '../../src/core/record';
import { gateField, type GateField } from '../shared/gate-field';
import type { WaitingCall } from '../shared/runner/state';

/** The `gate` field of a call whose review has ended. */
export function endedField(ruled: Ruling): GateField {
	const { callId, offer, result } = ruled;
	const field = gateField('approvalCheckpoint', callId, decisionOf(ruled), offer);
	field.summary = summaryOf(ruled);
	// Without a comment, the agent has nothing to make a better proposal from.
	field.retry = result?.status === 'rejected' && result.comment !== undefined;
	if (result) field.approval = result;
	return field;
}

/** The same for a released call, which also gets its key and the last of its receipts. */
export function releasedField(
	ruled: Ruling,
	waiting: WaitingCall,
	{ node = '', executionId = '', time }: RecordOrigin,
	key: KeyObject,
): GateField {
	const { callId, call, checks, offer } = ruled;
	const field = endedField(ruled);
	const earlier = offeredField(waiting).receipts ?? [];
	const receipt: Receipt = {
		version: RECEIPT_VERSION,
		gate: 'approvalCheckpoint',
		node,
		verdict: 'allow',
		enforced: true,
		checks,
		callId,
		callDigest: callDigest(call),
		executionId,
		time,
		signature: '',
	};
	if (call !== offer.decision.call) receipt.proposedDigest = callDigest(offer.decision.call);
	const context = contextDigest(field);
	if (context) receipt.contextDigest = context;
	const receipts = [...earlier, signReceipt(receipt, earlier.at(-1), key)];
	return { ...field, receipts, idempotencyKey: callId };
}

/** The field of a call that expired while the store was out of reach. */
export function unrecordedField(waiting: WaitingCall, deadline: number, fault: Finding): GateField {
	const offered = offeredField(waiting);
	const assessment = { findings: [expiry(deadline), fault], checks: [] };
	const decision = decide(assessment, offered.proposed, 'enforce');
	const field = gateField('approvalCheckpoint', waiting.callId, decision, offered);
	return { ...field, retry: false, approval: { status: 'expired' } };
}

function offeredField({ item }: WaitingCall): GateField {
	return item.json.gate as GateField;
}
