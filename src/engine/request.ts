import type { Finding } from '../base/finding';
import type { JsonObject } from '../base/json/value';
import type { Assessment } from '../core/decision';
import type { Host } from '../core/guards/kind';
import type { Call, Reading } from '../core/proposal/types';
import type { Receipt } from '../core/receipt/receipt';
import type { RunReference, Surroundings, Transcript } from '../core/run';
import type { RunQuery, StoredRun } from '../store/store';
import type { EvidenceBasis } from './approval/offer';

/** `prerequisites` is what must have happened first: the risk tier's checks, and `mustCall`. */
export type Stage = 'tool-call' | 'evidence' | 'counter-position' | 'prerequisites';

/** The stages of each gate, by the name that `check` knows it by. */
export const STAGES = {
	'tool-call': ['tool-call', 'prerequisites'],
	'counter-position': ['counter-position'],
	evidence: ['evidence'],
	all: ['tool-call', 'evidence', 'counter-position', 'prerequisites'],
} as const satisfies Record<string, readonly Stage[]>;

/** The runs, the user's messages and the trusted values that a request is judged by. */
export interface Evidence {
	/** A finding means that no record of runs was available. */
	transcript: Transcript | Finding;
	/** The user's message, where the transcript is a finding and stored runs may yet replace it. */
	typed?: string;
	trusted?: JsonObject;
}

/** What the output of a model gives all the requests that are read from it. */
export interface RequestSource {
	/** All that the output proposes. */
	readings: readonly Reading[];
	/** Called only where a rule needs it, since reading a transcript takes time. */
	evidence(): Evidence;
	/** The items that fed the model, and what the author typed. Only a workflow has them. */
	surroundings?(): Surroundings | undefined;
	/** Whose stored runs count too. The engine reads them, and puts them first. */
	conversation?: RunQuery;
	/** Tells the stored runs that do not count: they are another item's, or `evidence` has them. */
	leavesOut?(run: StoredRun): boolean;
	/** The engine awaits it before it calls `evidence`. */
	ready?: Promise<unknown>;
}

/** What earlier gates have passed on about a call. */
export interface Earlier {
	receipts: readonly Receipt[];
	/** A release has used the receipts up. */
	spent: boolean;
	/** Another execution may hold the same receipts, as two retries of one execution do. */
	shared?: boolean;
	evidence?: RunReference[];
	/** What each gate that applied evidence rules judged by. */
	bases?: EvidenceBasis[];
}

/** One call or reply to decide. */
export interface DecisionRequest {
	callId: string;
	/** Absent if not even that could be had. Then `refusal` says why. */
	reading?: Reading;
	source: RequestSource;
	host: Host;
	/** In milliseconds since 1970. */
	now: number;
	/** The counter-positions given so far, by digests. An accepted one is added. */
	seen: Record<string, string>;
	/** The agent makes this call on its way to an answer, inside its own tool loop. */
	inLoop?: boolean;
	/** The call is a node that the workflow's author wired after the gate. */
	wired?: boolean;
	/** Calls with the same number run together or not at all, as the next nodes of one item do. */
	together?: number;
	/** The chat session that it comes of, where its source names no conversation. */
	sessionKey?: string;
	/** Without a session, the calls of one execution that share this are one conversation. */
	thread?: string;
	/** A reply is expected, and so is no missing proposal. */
	acceptsReplies?: boolean;
	earlier?: Earlier;
	/** Stages that cannot be run again on a past call, and are taken to have passed it. */
	presumed?: readonly Stage[];
	/** Why whoever built the request already refuses it. */
	refusal?: Finding;
}

export interface Evaluation extends Assessment {
	/** A pause stops it, whatever the policy's mode. */
	isPaused?: boolean;
	/** The call as it was checked, which is the only one that may be released. */
	call?: Call;
}

/** A request, and what has been found about it so far. */
export interface Case<Request extends DecisionRequest = DecisionRequest> {
	request: Request;
	evaluation: Evaluation;
	/** The request's own, with the stored runs before its runs. */
	source: RequestSource;
}

export const NO_EVIDENCE: Evidence = { transcript: { runs: [], userTexts: [] } };

/** For an output that could not be read at all. */
export const NO_SOURCE: RequestSource = { readings: [], evidence: () => NO_EVIDENCE };
