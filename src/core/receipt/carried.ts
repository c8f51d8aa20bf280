import type { KeyObject } from 'node:crypto';
import type { RunReference } from '../run';
import type { Finding } from '../../base/finding';
import { isObject, type JsonValue } from '../../base/json/value';
import type { Call } from '../proposal/types';
import { callDigest, digest } from '../../base/digest';
import { reasons } from './reasons';
import { isSignedChain, type Receipt } from './receipt';

/** What travels with a call from gate to gate, beside the call itself. */
export interface CallContext {
	premise?: string;
	counterPosition?: JsonValue;
	evidence?: RunReference[];
}

/** A call that earlier gates passed on, with receipts that verify. */
export interface Carried extends CallContext {
	call: Call;
	callId: string;
	receipts: Receipt[];
}

export interface ReceiptTrust {
	keys: readonly KeyObject[];
	executionId: string;
	node: string;
	now: number;
	maxAgeSeconds: number;
	/** The editor has kept this node's output from an earlier trial, so its receipt is that old. */
	isKept?(node: string): boolean;
}

export function contextDigest({ premise, counterPosition, evidence }: CallContext) {
	if (premise === undefined && counterPosition === undefined && !evidence) return undefined;
	return digest({ premise, counterPosition, evidence });
}

/**
 * Reads an incoming item's `gate` field, which counts only as far as its receipts verify.
 * Undefined if it has none, or if the item has come round to this node again.
 */
export function readCarried(
	field: JsonValue | undefined,
	{ keys, executionId, node, now, maxAgeSeconds, isKept }: ReceiptTrust,
): Carried | Finding | undefined {
	if (!isObject(field) || !Array.isArray(field.receipts)) return undefined;
	const receipts: unknown[] = field.receipts;
	if (receipts.length === 0) return undefined;
	if (!isSignedChain(receipts, keys)) {
		const message =
			'A receipt on the item has no valid signature. Give every gate the same store and signing key, and leave the gate field as it is.';
		return reasons.finding('receipt.invalid', message);
	}
	if (receipts.some((receipt) => receipt.node === node)) return undefined;
	const fresh = isKept ? receipts.filter((receipt) => !isKept(receipt.node)) : receipts;
	if (fresh.some((receipt) => receipt.executionId !== executionId)) {
		const message = 'The receipts are from another execution. Run all gates in one execution.';
		return reasons.finding('receipt.invalid', message);
	}
	if (fresh.length > 0 && now - Date.parse(fresh[0].time) > maxAgeSeconds * 1000) {
		const message = `The receipt of "${fresh[0].node}" is over ${maxAgeSeconds} seconds old. Raise receiptMaxAgeSeconds if the wait is intended.`;
		return reasons.finding('receipt.stale', message);
	}

	const last = receipts[receipts.length - 1];
	// The digests below vouch for these types.
	const { call, proposed, premise, counterPosition, evidence } = field as Partial<Carried> & {
		proposed?: Call;
	};
	const passed = call ?? proposed;
	const context = { premise, counterPosition, evidence };
	if (!passed || callDigest(passed) !== last.callDigest) return changed(last);
	if (contextDigest(context) !== last.contextDigest) return changed(last);
	return { call: passed, callId: last.callId, receipts, ...context };
}

export function changed({ node }: Receipt): Finding {
	const message = `The call is no longer the one that "${node}" passed. Make any change before the first gate.`;
	return reasons.finding('receipt.changed', message);
}
