import { callDigest } from '../../base/digest';
import type { Finding } from '../../base/finding';
import type { JsonObject } from '../../base/json/value';
import type { Call } from '../../core/proposal/types';
import type { Approver, AuditRecord, RecordOrigin } from '../../core/record';
import type { Approval, ApprovalStatus, Books } from '../../store/store';
import type { Deciders } from './deciders';
import type { Edit } from './edit';
import { readOffer, type Offer } from './offer';
import type { ReviewResult } from './ruling';

const PROGRESS_VERSION = 1;

/** What the node that waits for a call has laid down. */
export interface Terms {
	deadline: number;
	deciders: Deciders;
	/** The call's review link. A visit to it wakes the execution once all its calls are decided. */
	link?: string;
	/** The link that people are given. With a console, it leads there first. */
	sentLink?: string;
	/** Other workflows may be given the link. */
	sharesLink: boolean;
}

/** Where a call is held. */
export interface Home {
	origin: Omit<RecordOrigin, 'time' | 'policyDigest'>;
	/** Tells apart the installations that share a store, whose executions have the same numbers. */
	instance?: string;
}

/** A reviewer's version of the call, which takes the place of the agent's. */
export type Amendment = Pick<
	Edit,
	'call' | 'action' | 'changes' | 'checks' | 'evidence' | 'approvers'
>;

/** How far a call's review has come. The store is the truth about this, and no execution is. */
export interface Progress {
	home?: Home;
	/** Absent until a node waits for the call. */
	terms?: Terms;
	/** Those who have approved the call as it stands. */
	votes?: Approver[];
	amendment?: Amendment;
	/** The checkpoint's records of it so far. */
	records?: AuditRecord[];
	end?: { time: number; result?: ReviewResult; findings: Finding[] };
	/** When its execution took the decision. An approved call without findings was released then. */
	takenAt?: number;
	/** `unseen`: it went on to nodes whose run cannot be told from here. */
	outcome?: NonNullable<AuditRecord['outcome']>['status'] | 'unseen';
}

/** A call that was offered for review, as the store has it. */
export interface Review {
	callId: string;
	offer: Offer;
	offeredAt: number;
	status: ApprovalStatus;
	progress: Progress;
}

export function reviewOf(approval: Approval): Review {
	const { callId, createdAt: offeredAt, status } = approval;
	return { callId, offer: readOffer(approval), offeredAt, status, progress: progressOf(approval) };
}

/** The store's seal vouches for the shape, so only the version is checked. */
export function progressOf({ progress }: Pick<Approval, 'progress'>): Progress {
	if (!progress || progress.version === PROGRESS_VERSION) return (progress ?? {}) as Progress;
	throw new Error(
		`The review has format ${String(progress.version)}, and this release reads up to ${PROGRESS_VERSION}. Update n8n-nodes-agent-gates.`,
	);
}

/** The stored approval with further progress. It is `unfinished` until nothing more can happen to it. */
export function advanced(
	approval: Approval,
	further: Progress,
	status = approval.status,
): Approval {
	const progress = { ...progressOf(approval), ...further, version: PROGRESS_VERSION };
	const unfinished = !progress.takenAt || (wasReleased(progress) && !progress.outcome);
	return { ...approval, status, unfinished, progress: progress as unknown as JsonObject };
}

export function wasReleased({ takenAt, end }: Progress): boolean {
	return takenAt !== undefined && end?.findings.length === 0;
}

/** Whether people approved the call, and a limit, a pause or a change then stopped it. */
export function wasWithheld({ status, progress }: Review): boolean {
	return status === 'approved' && !!progress.end?.findings.length;
}

/** The call that an approval would release. */
export function currentCall({ offer, progress }: Pick<Review, 'offer' | 'progress'>): Call {
	return progress.amendment?.call ?? offer.decision.call;
}

/** What a form's token binds, so that a decision counts only for the call as it was shown. */
export function shownCall(review: Review): [callId: string, callDigest: string] {
	return [review.callId, callDigest(currentCall(review))];
}

/** An edit can raise the number, but not take it below what the call was held with. */
export function approversNeeded({ offer, progress }: Pick<Review, 'offer' | 'progress'>): number {
	return Math.max(offer.decision.approvers ?? 1, progress.amendment?.approvers ?? 1);
}

/** Each of the reviews as it stands inside a transaction, with its approval. */
export async function lockedReviews<One extends Review>(books: Books, reviews: readonly One[]) {
	const held = await books.held(reviews.map(({ callId }) => callId));
	const byCall = new Map(held.map((approval) => [approval.callId, approval]));
	return reviews.map((known) => {
		const approval = byCall.get(known.callId);
		if (!approval) throw new Error('The call is no longer in the store.');
		const review: One = { ...known, status: approval.status, progress: progressOf(approval) };
		return { approval, review };
	});
}
