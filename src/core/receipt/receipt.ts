import { createHmac, timingSafeEqual, type KeyObject } from 'node:crypto';
import type { GateName } from '../decision';
import type { Reason, Verdict } from '../../base/finding';
import { isObject } from '../../base/json/value';

export const RECEIPT_VERSION = 1;

/** One gate's signed word that it passed on one exact call, in one execution. */
export interface Receipt {
	version: typeof RECEIPT_VERSION;
	gate: GateName;
	node: string;
	verdict: Verdict;
	enforced: boolean;
	/** The checks that the gate really made. */
	checks: string[];
	callId: string;
	callDigest: string;
	/** Of the call as it came in, where the gate passed on another form of it. */
	proposedDigest?: string;
	/** Of the premise, the counter-position and the evidence, where there are any. */
	contextDigest?: string;
	/** Why the verdict is not `allow`. */
	reasons?: Reason[];
	executionId: string;
	/** ISO 8601, in UTC. */
	time: string;
	signature: string;
}

/** Fills in the signature. It covers the previous receipt's, so that none can be dropped. */
export function signReceipt(
	receipt: Receipt,
	previous: Receipt | undefined,
	key: KeyObject,
): Receipt {
	receipt.signature = signatureOf(receipt, previous, key);
	return receipt;
}

/** Whether this is a whole chain of receipts, each signed with one of the keys. */
export function isSignedChain(chain: unknown[], keys: readonly KeyObject[]): chain is Receipt[] {
	return chain.every((entry, index) => {
		if (!isObject(entry) || typeof entry.signature !== 'string') return false;
		// Whatever else it holds, only what a gate wrote can carry a matching signature.
		const [receipt, previous] = [chain[index], chain[index - 1]] as Receipt[];
		const claimed = Buffer.from(entry.signature);
		return keys.some((key) => {
			const expected = Buffer.from(signatureOf(receipt, previous, key));
			return claimed.length === expected.length && timingSafeEqual(claimed, expected);
		});
	});
}

function signatureOf(receipt: Receipt, previous: Receipt | undefined, key: KeyObject): string {
	const signed = JSON.stringify([
		'receipt',
		receipt.version,
		receipt.gate,
		receipt.node,
		receipt.verdict,
		receipt.enforced,
		receipt.checks,
		receipt.callId,
		receipt.callDigest,
		receipt.proposedDigest,
		receipt.contextDigest,
		receipt.reasons,
		receipt.executionId,
		receipt.time,
		previous?.signature,
	]);
	return createHmac('sha256', key).update(signed).digest('base64url');
}
