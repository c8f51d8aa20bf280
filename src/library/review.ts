import type { Finding } from '../base/finding';
import { clip, messageOf, quote } from '../base/text';
import { decide, type Decision } from '../core/decision';
import { endPending, openReviews } from '../engine/approval/close';
import { ANYONE, type Person } from '../engine/approval/deciders';
import { checkEdit } from '../engine/approval/edit';
import { MAX_COMMENT_LENGTH, MAX_NAME_LENGTH, type Answer } from '../engine/approval/form';
import type { ReleasePlan } from '../engine/approval/release';
import { approversNeeded, currentCall, type Review } from '../engine/approval/review';
import { decisionOf } from '../engine/approval/ruling';
import { Engine } from '../engine/engine';
import type { EngineSettings } from '../engine/settings';
import { storeFault } from '../engine/faults';
import { reasons as engineReasons } from '../engine/reasons';
import { readToolArguments } from './arguments';
import type { HeldInProcess } from './held-in-process';
import type { ReviewAnswer, Reviewer } from './options';
import { reasons } from './reasons';

/** The program vouches for whom it calls authenticated. */
const PROOF = 'program';
/** Each edit starts the count of approvers again, so without this a review might never end. */
const MAX_ANSWERS = 20;

/** Puts a held call before the program's reviewer, through the steps that a checkpoint takes. */
export async function reviewHere(
	held: Decision,
	reviewer: Reviewer,
	settings: EngineSettings & { ledger: HeldInProcess },
	plan: ReleasePlan,
): Promise<Decision> {
	const { ledger, origin } = settings;
	const engine = new Engine({ ...settings, policy: undefined });
	const deciders = approversNeeded(ledger.review()) > 1 ? { proofs: [PROOF] } : ANYONE;
	const terms = { deadline: Number.MAX_SAFE_INTEGER, deciders, sharesLink: false };

	/** Answers why the review cannot go on, if it cannot. */
	async function ask(review: Review): Promise<Finding | undefined> {
		let given: ReviewAnswer;
		try {
			given = await reviewer(questionOf(review));
		} catch (error) {
			return failed(`It failed: ${messageOf(error)}`);
		}
		const answer = await answerOf(review, Object(given), { ...plan, ledger });
		if ('code' in answer) return answer;
		const objection = await engine.settle([answer], personOf(given));
		if (!objection) return undefined;
		if (objection === 'paused')
			return engineReasons.finding('gate.paused', 'Writes were paused during the review.');
		return failed(
			`The call needs different approvers, each with authenticated: true (${objection}).`,
		);
	}

	try {
		await openReviews(ledger, [ledger.review()], { origin }, () => terms);
		for (let count = 0; ledger.review().status === 'pending'; count++) {
			const fault = count < MAX_ANSWERS ? await ask(ledger.review()) : failed('It does not end.');
			if (fault) await endPending(ledger, [ledger.review()], () => fault);
		}
		const [{ ruling }] = await engine.release([ledger.review()], plan);
		return decisionOf(ruling);
	} catch (error) {
		return decide({ findings: [storeFault(error)], checks: [] }, held.call, 'enforce');
	}
}

function failed(cause: string): Finding {
	return reasons.finding('approval.failed', `The review gave no decision that counts. ${cause}`);
}

/** A copy, so that the reviewer can change the call only by an edit. */
function questionOf(review: Review): Parameters<Reviewer>[0] {
	const { decision, allowedDecisions, counterPosition } = review.offer;
	return structuredClone({
		call: currentCall(review),
		reasons: decision.reasons,
		evidence: decision.evidence,
		counterPosition,
		allowedDecisions,
		approvers: approversNeeded(review),
		approvedBy: review.progress.votes ?? [],
	});
}

async function answerOf(
	review: Review,
	given: ReviewAnswer,
	context: Parameters<typeof checkEdit>[2],
): Promise<Answer | Finding> {
	const { allowedDecisions } = review.offer;
	const choice = given.decision;
	if (!allowedDecisions.includes(choice)) {
		return failed(`Its decision is ${quote(choice)}. Answer ${allowedDecisions.join(' or ')}.`);
	}
	const comment = given.comment ? clip(String(given.comment), MAX_COMMENT_LENGTH) : undefined;
	if (choice === 'approve' && given.args !== undefined)
		return failed('To change the arguments, answer edit.');
	if (choice !== 'edit') return { ...review, choice, comment };

	const { reading } = readToolArguments(currentCall(review).name, given.args);
	if (reading.kind === 'unreadable') return reading.finding;
	if (reading.kind !== 'call' || !given.args) return failed('An edit needs args.');
	const edit = await checkEdit(review, reading.proposal.call.args, context);
	return edit.refusals[0] ?? { ...review, choice, comment, edit };
}

function personOf({ approver = 'A reviewer', authenticated }: ReviewAnswer): Person {
	const name = clip(String(approver), MAX_NAME_LENGTH);
	return { approver: { name, authenticated: authenticated === true }, proof: PROOF };
}
