import type { Finding } from '../../base/finding';
import type { AuditRecord } from '../../core/record';
import type { Books, Ledger } from '../../store/store';
import { outcomeRecord } from '../outcome';
import { whyTooFew } from './deciders';
import { reasons } from './reasons';
import {
	advanced,
	approversNeeded,
	currentCall,
	lockedReviews,
	progressOf,
	wasReleased,
	type Home,
	type Progress,
	type Review,
	type Terms,
} from './review';
import { approvalRecord, releaseRecord, rulingOf } from './ruling';

/*
 * The steps of a review that no person takes. Each looks at the call again under the store's lock,
 * so any number of processes may try the same step.
 */

/** Lays down the terms of pending calls, and ends those that could never be approved under them. */
export async function openReviews(
	ledger: Ledger,
	reviews: readonly Review[],
	home: Home,
	termsOf: (callId: string) => Terms,
): Promise<void> {
	await ledger.transaction(async (books) => {
		const locked = await lockedReviews(books, reviews);
		const untaken = locked.filter(({ review }) => !review.progress.takenAt);
		await books.revise(
			untaken.map(({ approval }) => advanced(approval, { home, terms: termsOf(approval.callId) })),
		);
	});
	const lackOf = (review: Review) =>
		whyTooFew(termsOf(review.callId).deciders, approversNeeded(review));
	await endPending(ledger, reviews.filter(lackOf), (review) =>
		reasons.finding('approval.too-few', lackOf(review) ?? ''),
	);
}

/** Ends the review of the calls that are still pending. Their execution is yet to take them. */
export function endPending(
	ledger: Ledger,
	reviews: readonly Review[],
	why: (review: Review) => Finding,
): Promise<void> {
	return reviseEach(ledger, reviews, (review, time) =>
		review.status === 'pending' ? stopped(review, why(review), time) : undefined,
	);
}

/**
 * Closes the calls of an execution that will not go on. One that was approved is not released, and
 * one that was released gets the outcome `unknown`.
 */
export function abandon(ledger: Ledger, reviews: readonly Review[], why: Finding): Promise<void> {
	return reviseEach(ledger, reviews, (review, time) => {
		const { callId, progress } = review;
		if (wasReleased(progress)) {
			if (progress.outcome) return undefined;
			const { name: tool, args } = currentCall(review);
			const finished = { callId, run: { tool, args, result: null }, isUnknown: true };
			const record = outcomeRecord(originAt(review, time), finished);
			return { progress: { outcome: 'unknown' }, record };
		}
		if (progress.takenAt) return undefined;
		const step = progress.end?.findings.length ? { progress } : stopped(review, why, time);
		return { ...step, progress: { ...step.progress, takenAt: time } };
	});
}

/** Stops following calls that 0.1.0 held, and whose execution cannot be found. They stay pending. */
export async function forgetStrays(ledger: Ledger, callIds: readonly string[]): Promise<void> {
	if (callIds.length === 0) return;
	await ledger.transaction(async (books) => {
		const strays = (await books.held(callIds)).filter(({ progress }) => !progress);
		await books.revise(strays.map((approval) => ({ ...approval, unfinished: false })));
	});
}

/** Notes what became of those of these calls that were released after a review. */
export async function noteOutcomes(
	books: Books,
	outcomes: ReadonlyMap<string | undefined, Progress['outcome']>,
): Promise<void> {
	const held = await books.held([...outcomes.keys()].flatMap((callId) => callId ?? []));
	const released = held.filter((approval) => wasReleased(progressOf(approval)));
	await books.revise(released.map((one) => advanced(one, { outcome: outcomes.get(one.callId) })));
}

interface Step {
	progress: Review['progress'];
	status?: Review['status'];
	record?: AuditRecord;
}

/** Ends a review for this reason. If people had decided it, their decision stays beside the reason. */
function stopped(review: Review, why: Finding, time: number): Step {
	const { end: decided, records = [] } = review.progress;
	const status = why.code === 'approval.expired' ? 'expired' : 'cancelled';
	const end = { time, result: { status } as const, ...decided, findings: [why] };
	const ruled = rulingOf({ ...review, progress: { ...review.progress, end } });
	const record = (decided ? releaseRecord : approvalRecord)(originAt(review, time), ruled);
	return { progress: { end, records: [...records, record] }, status: end.result?.status, record };
}

function originAt({ progress }: Review, time: number) {
	const gate = 'approvalCheckpoint' as const;
	return { ...progress.home?.origin, gate, time: new Date(time).toISOString() };
}

async function reviseEach(
	ledger: Ledger,
	reviews: readonly Review[],
	stepOf: (review: Review, time: number) => Step | undefined,
): Promise<void> {
	if (reviews.length === 0) return;
	await ledger.transaction(async (books) => {
		const time = Date.now();
		const steps = (await lockedReviews(books, reviews)).flatMap(({ approval, review }, index) => {
			// A call that 0.1.0 held has no home but the one that the caller gives it.
			review.progress = { home: reviews[index].progress.home, ...review.progress };
			const step = stepOf(review, time);
			return step ? { ...step, approval: advanced(approval, step.progress, step.status) } : [];
		});
		await books.revise(steps.map(({ approval }) => approval));
		const records = steps.flatMap(({ record }) => record ?? []);
		if (records.length > 0) await books.commit({ records });
	});
}
