import { callDigest } from '../../base/digest';
import type { AuditRecord, RecordOrigin } from '../../core/record';
import type { Ledger } from '../../store/store';
import { pauseOver } from '../pause';
import { mayDecide, personKey, whyTooFew, type Person } from './deciders';
import type { Answer } from './form';
import { reasons } from './reasons';
import {
	advanced,
	approversNeeded,
	currentCall,
	lockedReviews,
	type Progress,
	type Review,
} from './review';
import { approvalRecord, rulingOf, type ReviewResult } from './ruling';

/** Why a person's answer does not count. */
export type AnswerObjection =
	/** No node waits for the call yet, so it is not known who may decide it. */
	| 'not-open'
	| 'not-permitted'
	| 'decided'
	| 'expired'
	/** Someone has edited it since it was shown. */
	| 'changed'
	| 'approved-before'
	| 'too-few'
	/** Writes are paused. The call goes on waiting, and may still be rejected. */
	| 'paused'
	/** The answer is incomplete, or is not among the call's `allowedDecisions`. */
	| 'unsound';

/** Why this person cannot give this review any answer now. */
export function objectionTo({ status, progress: { terms } }: Review, person: Person, now: number) {
	if (status !== 'pending') return 'decided';
	if (!terms) return 'not-open';
	if (!mayDecide(terms.deciders, person)) return 'not-permitted';
	return now >= terms.deadline ? 'expired' : undefined;
}

export function hasApproved({ progress: { votes = [] } }: Review, name: string): boolean {
	return votes.some((vote) => personKey(vote.name) === personKey(name));
}

/** See `Engine.settle`. */
export async function settleAnswers(
	answers: readonly Answer[],
	person: Person,
	{ ledger, origin }: { ledger: Ledger; origin: RecordOrigin },
): Promise<AnswerObjection | undefined> {
	if (new Set(answers.map(({ callId }) => callId)).size < answers.length) return 'unsound';
	const now = Date.parse(origin.time);
	return await ledger.transaction(async (books) => {
		const locked = await lockedReviews(books, answers);
		for (const [index, { approval, review }] of locked.entries()) {
			const objection = objectionTo(review, person, now) ?? flawIn(review, answers[index], person);
			if (objection) return objection;
			if (review.choice !== 'reject' && (await pauseOver(review, approval.workflowId, books)))
				return 'paused';
		}
		const records: AuditRecord[] = [];
		const revised = locked.map(({ approval, review }) => {
			const { progress, record } = entered(review, person, origin);
			records.push(record);
			return advanced(approval, progress, progress.end?.result?.status);
		});
		await books.revise(revised);
		await books.commit({ records });
		return undefined;
	});
}

/** `answer` carries the review as the store has it now, and `shown` as the person saw it. */
function flawIn(answer: Answer, shown: Review, { approver }: Person): AnswerObjection | undefined {
	const { choice, edit, offer, problem, progress } = answer;
	if (!choice || problem || !offer.allowedDecisions.includes(choice)) return 'unsound';
	if ((choice === 'edit') !== (edit?.refusals.length === 0)) return 'unsound';
	if (choice === 'reject') return undefined;
	if (callDigest(currentCall(answer)) !== callDigest(currentCall(shown))) return 'changed';
	if (!edit && hasApproved(answer, approver.name)) return 'approved-before';
	const needed = approversNeeded(edit ? { offer, progress: { amendment: edit } } : answer);
	return progress.terms && whyTooFew(progress.terms.deciders, needed) ? 'too-few' : undefined;
}

/** The review's progress with this answer in it, and the answer's record. */
function entered(answer: Answer, person: Person, origin: RecordOrigin) {
	const progress = { ...answer.progress, ...withVote(answer, person) };
	const { votes = [], amendment, home, records = [] } = progress;
	const needed = approversNeeded({ ...answer, progress });
	const { choice, comment } = answer;
	const { approver } = person;

	const result: ReviewResult = { status: choice === 'reject' ? 'rejected' : 'approved', approver };
	if (comment) result.comment = comment;
	if (amendment?.changes.length) result.changes = amendment.changes;
	if (choice !== 'reject' && needed > 1) result.approvedBy = votes;

	const isFinal = choice === 'reject' || votes.length >= needed;
	const findings = choice === 'reject' ? [rejection(approver.name, comment)] : [];
	if (!isFinal) {
		const message = `${votes.length} of ${needed} people have approved.`;
		findings.push(reasons.finding('approval.partial', message));
	}
	const end = { time: Date.parse(origin.time), result, findings };
	// Under the call's own execution, wherever the decision was made.
	const at = { ...origin, ...home?.origin };
	const record = approvalRecord(at, rulingOf({ ...answer, progress: { ...progress, end } }));
	if (isFinal) progress.end = end;
	return { progress: { ...progress, records: [...records, record] }, record };
}

/** An edit starts the count again, with the one who made it. */
function withVote({ choice, edit, progress }: Answer, { approver }: Person): Progress {
	if (choice === 'reject') return {};
	if (!edit) return { votes: [...(progress.votes ?? []), approver] };
	const { call, action, changes, checks, evidence, approvers } = edit;
	return { votes: [approver], amendment: { call, action, changes, checks, evidence, approvers } };
}

function rejection(name: string, comment: string | undefined) {
	const message = `${name} rejected the call${comment ? `: ${comment}` : '.'}`;
	const details = comment ? { feedback: `A person rejected it, and wrote: ${comment}` } : {};
	return reasons.finding('approval.rejected', message, details);
}
