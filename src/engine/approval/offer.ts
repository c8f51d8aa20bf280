import type { Decision, GateName } from '../../core/decision';
import type { Transcript } from '../../core/run';
import type { Finding } from '../../base/finding';
import type { JsonObject } from '../../base/json/value';
import type { Policy } from '../../core/policy/policy';
import type { ReviewDecision } from '../../core/policy/schema';
import type { Call } from '../../core/proposal/types';
import type { CallContext } from '../../core/receipt/carried';

export const OFFER_VERSION = 1;

/** What a call's evidence was judged by, kept so that a reviewer's edit can be judged the same way. */
export interface EvidenceBasis {
	policy: JsonObject;
	transcript: Transcript | Finding;
	trusted?: JsonObject;
}

/** A call held for review, with all that is needed to show it, check an edit and release it. */
export interface Offer extends Pick<CallContext, 'premise' | 'counterPosition'> {
	version: typeof OFFER_VERSION;
	gate: GateName;
	decision: Decision & { call: Call };
	policy: JsonObject;
	allowedDecisions: ReviewDecision[];
	bases: EvidenceBasis[];
}

export interface HeldCall extends Pick<Offer, 'gate' | 'decision' | 'premise' | 'counterPosition'> {
	policy: Policy;
	/** One for each gate that applied evidence rules. Null if lost, which rules an edit out. */
	bases: EvidenceBasis[] | null;
}

export function allowedDecisionsOf({ policy, decision, bases }: HeldCall): ReviewDecision[] {
	return policy.allowedDecisionsFor(decision.call.name).filter((one) => bases || one !== 'edit');
}

/** The stored form of a held call. A transcript is kept only where an edit could need it. */
export function writeOffer(held: HeldCall): JsonObject {
	const { gate, decision, premise, counterPosition, policy, bases } = held;
	const allowedDecisions = allowedDecisionsOf(held);
	const offer: Offer = {
		version: OFFER_VERSION,
		gate,
		decision,
		premise,
		counterPosition,
		policy: policy.source,
		allowedDecisions,
		bases: bases && allowedDecisions.includes('edit') ? bases : [],
	};
	return offer as unknown as JsonObject;
}

/** The store's seal vouches for the shape, so only the version is checked. */
export function readOffer(payload: JsonObject): Offer {
	if (payload.version === OFFER_VERSION) return payload as unknown as Offer;
	throw new Error(
		`The pending call has format ${String(payload.version)}, and this release reads ${OFFER_VERSION}. Update n8n-nodes-agent-gates.`,
	);
}
