import type { Finding } from '../../base/finding';
import { isObject, type JsonValue } from '../../base/json/value';
import type { Proposal, Reading } from '../proposal/types';
import { changed, readCarried, type Carried, type ReceiptTrust } from './carried';
import { callDigest, digest } from '../../base/digest';
import { reasons } from './reasons';

/** A reading to decide, with what an earlier gate passed on about it, or why it is refused. */
export interface Incoming {
	reading: Reading;
	carried?: Carried;
	refusal?: Finding;
}

const proposalsByDigest = new WeakMap<readonly Reading[], Map<string, Proposal>>();

/**
 * Joins an item's readings with its `gate` field. An earlier gate made one item of each call,
 * so where its receipts verify, only that call is to be decided.
 */
export function incomingOf(
	readings: readonly Reading[],
	field: JsonValue | undefined,
	verifier: ReceiptTrust,
): Incoming[] {
	const carried = readCarried(field, verifier);
	if (!carried) return readings.map((reading) => ({ reading }));
	if ('code' in carried) return [{ reading: claimedReading(field, readings), refusal: carried }];

	const { call, premise, counterPosition, receipts } = carried;
	const proposals = byDigest(readings);
	const proposed = receipts
		.flatMap((receipt) => [receipt.proposedDigest, receipt.callDigest])
		.map((key) => proposals.get(key ?? ''))
		.find(Boolean);
	const proposal = {
		call,
		reason: premise ?? proposed?.reason,
		counterPosition: counterPosition ?? proposed?.counterPosition,
	};
	const reading: Reading = { kind: 'call', proposal };
	if (proposed || proposals.size === 0) return [{ reading, carried }];
	return [{ reading, refusal: changed(receipts[receipts.length - 1]) }];
}

/**
 * Refuses what another gate stopped without a receipt: a blocked call, or any reply.
 * Nothing is signed here, which is safe, because it can only make a verdict stricter.
 */
export function stoppedEarlier(
	readings: readonly Reading[],
	field: JsonValue | undefined,
): Incoming | undefined {
	if (!isObject(field) || field.receipts !== undefined || field.verdict === 'allow')
		return undefined;
	if (field.by !== 'requireCounterPosition' && field.by !== 'evidenceGate') return undefined;
	const reading = claimedReading(field, readings);
	// Another call is a new proposal, made after the feedback.
	if (reading.kind === 'call' && !claimedProposal(field, readings)) return undefined;
	return { reading, refusal: wiredFromStopped() };
}

export function wiredFromStopped(): Finding {
	const message = 'An earlier gate stopped this. Wire that output to a message, not to this gate.';
	return reasons.finding('receipt.blocked', message);
}

/** The reading that an unverified field is about, so that one item stays one item. */
function claimedReading(field: JsonValue | undefined, readings: readonly Reading[]): Reading {
	const proposal = claimedProposal(field, readings);
	return proposal ? { kind: 'call', proposal } : readings[0];
}

function claimedProposal(field: JsonValue | undefined, readings: readonly Reading[]) {
	const call = isObject(field) ? (field.call ?? field.proposed) : undefined;
	if (!isObject(call)) return undefined;
	return byDigest(readings).get(digest({ name: call.name, args: call.args }));
}

function byDigest(readings: readonly Reading[]): Map<string, Proposal> {
	let proposals = proposalsByDigest.get(readings);
	if (!proposals) {
		proposalsByDigest.set(readings, (proposals = new Map()));
		for (const reading of readings) {
			if (reading.kind === 'call')
				proposals.set(callDigest(reading.proposal.call), reading.proposal);
		}
	}
	return proposals;
}
