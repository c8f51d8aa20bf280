import type { JsonObject, JsonValue } from '../../base/json/value';
import type { Action } from '../../core/action';
import type { Decision, GateName } from '../../core/decision';
import { isTranscript } from '../../core/evidence/transcript';
import type { Policy } from '../../core/policy/policy';
import type { ReviewDecision } from '../../core/policy/schema';
import type { Call } from '../../core/proposal/types';
import type { CallContext } from '../../core/receipt/carried';
import type { FeedingItem, Surroundings } from '../../core/run';
import { StoreError } from '../../store/error';
import type { Approval, RunQuery } from '../../store/store';
import type { Evidence } from '../request';
import type { Attachments } from './attachments';
import type { HeldFacts } from './held-facts';

const OFFER_VERSION = 2;

/** What a call's evidence was judged by, kept so that a reviewer's edit can be judged the same way. */
export interface EvidenceBasis extends Evidence {
	policy: JsonObject;
	conversation?: RunQuery;
	surroundings?: Surroundings;
}

/** A call held for review, with all that is needed to show it, check an edit and release it. */
export interface Offer extends Pick<CallContext, 'premise' | 'counterPosition'> {
	gate: GateName;
	decision: Decision & { call: Call };
	policy: JsonObject;
	/** That policy came from a credential, and so may change while the call waits. */
	policyIsShared?: boolean;
	/** What the call does, where n8n told. */
	action?: Action;
	/** The call is that of the gate's next node. */
	wired?: boolean;
	allowedDecisions: ReviewDecision[];
	/** Absent from the offers of 0.1.0, which had no rules. */
	facts?: HeldFacts;
	bases: EvidenceBasis[];
}

export interface HeldCall extends Omit<Offer, 'policy' | 'allowedDecisions' | 'bases'> {
	policy: Policy;
	/** One for each gate that applied evidence rules. Null if lost, which rules an edit out. */
	bases: EvidenceBasis[] | null;
}

export function allowedDecisionsOf({ policy, decision, bases }: HeldCall): ReviewDecision[] {
	return policy.allowedDecisionsFor(decision.call.name).filter((one) => bases || one !== 'edit');
}

/** Format 1 holds its policies and runs itself. Format 2 holds their digests, as attachments. */
interface StoredOffer extends Omit<Offer, 'policy' | 'bases' | 'facts'> {
	version: typeof OFFER_VERSION;
	policy: string;
	facts?: Omit<HeldFacts, 'transcript'> & { transcript: string };
	bases: Array<
		Omit<EvidenceBasis, 'policy' | 'transcript' | 'surroundings'> & {
			policy: string;
			transcript: string;
			surroundings?: { inputs: string[]; authored: string };
		}
	>;
}

/** The stored form of a held call. Its evidence is kept only where an edit could need it. */
export function writeOffer(held: HeldCall, attachments: Attachments): JsonObject {
	const { policy, bases, facts, ...shown } = held;
	const allowedDecisions = allowedDecisionsOf(held);
	const attachResults = (transcript: Evidence['transcript']) =>
		mapResults(transcript, (result) => attachments.attach(result));
	const offer: StoredOffer = {
		...shown,
		version: OFFER_VERSION,
		policy: attachments.attach(policy.source),
		allowedDecisions,
		facts: facts && { ...facts, transcript: attachments.attach(facts.transcript, attachResults) },
		bases: (bases && allowedDecisions.includes('edit') ? bases : []).map((basis) => ({
			...basis,
			policy: attachments.attach(basis.policy),
			transcript: attachments.attach(basis.transcript, attachResults),
			surroundings: basis.surroundings && {
				inputs: basis.surroundings.inputs.map((input) => attachments.attach(input)),
				authored: attachments.attach(basis.surroundings.authored),
			},
		})),
	};
	return offer as unknown as JsonObject;
}

/** The store's seal vouches for the shape, so only the version is checked. */
export function readOffer({
	payload,
	attachments,
}: Pick<Approval, 'payload' | 'attachments'>): Offer {
	if (payload.version === 1) return payload as unknown as Offer;
	if (payload.version !== OFFER_VERSION) {
		throw new Error(
			`The pending call has format ${String(payload.version)}, and this release reads up to ${OFFER_VERSION}. Update n8n-nodes-agent-gates.`,
		);
	}
	const attached = <Value>(digest: JsonValue) => {
		if (attachments?.has(String(digest))) return attachments.get(String(digest)) as Value;
		throw new StoreError(
			'A part of the pending call is missing from the store. Restore it from a backup.',
		);
	};
	const stored = payload as unknown as StoredOffer;
	const transcriptAt = (digest: string) =>
		mapResults(attached<Evidence['transcript']>(digest), attached<JsonValue>);
	const facts = stored.facts && {
		...stored.facts,
		transcript: transcriptAt(stored.facts.transcript),
	};
	const bases = stored.bases.map((basis) => ({
		...basis,
		policy: attached<JsonObject>(basis.policy),
		transcript: transcriptAt(basis.transcript),
		surroundings: basis.surroundings && {
			inputs: basis.surroundings.inputs.map(attached<FeedingItem>),
			authored: attached<string[]>(basis.surroundings.authored),
		},
	}));
	return { ...stored, policy: attached(stored.policy), facts, bases };
}

/** The call alone, which needs none of the attachments. */
export function offeredCall({ payload }: Pick<Approval, 'payload'>): Call {
	return (payload as unknown as StoredOffer).decision.call;
}

function mapResults(transcript: Evidence['transcript'], change: (result: JsonValue) => JsonValue) {
	if (!isTranscript(transcript)) return transcript;
	const runs = transcript.runs.map((run) => ({ ...run, result: change(run.result ?? null) }));
	return { ...transcript, runs };
}
