import {
	approversNeeded,
	currentCall,
	wasWithheld,
	type Review,
} from '../../engine/approval/review';
import { markup, type Markup } from '../html';
import { argumentList, diff, quoted, reasonList } from '../parts/call';
import { page } from '../parts/frame';
import { visible } from '../parts/text';

const MAX_LISTED = 200;
const SPENT = 'The link is now spent, and you can close this page.';

/** What was just decided, and what came of it. */
export function resultPage(reviews: Review[], rest?: { waiting: number; open: number }): string {
	const isTaken = reviews.every(({ progress }) => progress.takenAt);
	const next = rest
		? markup`${rest.open > 0 && markup`<a href="">Review the remaining ${rest.open}</a>. `}The workflow goes on once every call is decided, or at the deadline.`
		: isTaken
			? `The workflow goes on now. ${SPENT}`
			: `The workflow has not gone on yet. It will as soon as n8n can run it. ${SPENT}`;
	return page('Decision recorded', markup`<p>${next}</p>${states(reviews)}`);
}

/** One line on the calls of the same wait that the form leaves out. */
export function decidedNote(decided: Review[]): Markup | false {
	const counts = new Map<string, number>();
	for (const { status } of decided) counts.set(status, (counts.get(status) ?? 0) + 1);
	const parts = [...counts].map(([status, count]) => `${count} ${status}`).join(', ');
	return decided.length > 0 && markup`<p>Decided before: ${parts}.</p>`;
}

/** Who has approved a call that needs several people, and the edit that they approved. */
export function votesNote(review: Review): Markup | false {
	const { votes = [], amendment } = review.progress;
	const needed = approversNeeded(review);
	if (needed === 1) return false;
	const names = votes.map(({ name }) => name).join(', ') || 'nobody';
	return markup`<p>It needs ${needed} different approvers. So far: ${visible(names)}. An edit starts the count again.</p>
${amendment && markup`<h3>Edited by ${visible(votes[0].name)}</h3>${diff(amendment.changes)}`}`;
}

/** A card for each call that has ended, or that someone has approved. */
export function states(reviews: Review[]): Markup {
	const listed = reviews.filter(({ status, progress }) => status !== 'pending' || progress.votes);
	const hidden = listed.length - MAX_LISTED;
	return markup`${listed.slice(-MAX_LISTED).map(state)}${hidden > 0 && markup`<p class="quiet">${hidden} earlier calls are not listed.</p>`}`;
}

function state(review: Review): Markup {
	const { status, progress } = review;
	const { end, takenAt } = progress;
	const args = argumentList(currentCall(review).args);
	const name = visible(currentCall(review).name);
	if (status === 'pending') {
		return markup`<section class="card call review"><h2>Waiting for another approver: ${name}</h2>${args}${votesNote(review)}</section>`;
	}
	const isStopped = wasWithheld(review);
	const { approver, approvedBy = approver && [approver], changes, comment } = end?.result ?? {};
	const people = approvedBy?.map((one) => one.name).join(' and ');
	const isUnreleased = status === 'approved' && end && !isStopped && !takenAt;
	return markup`<section class="card call ${status === 'approved' && !isStopped ? 'allow' : 'block'}">
<header><h2>${fateWords(review)}: ${name}</h2>${people && markup`<p class="notes">by ${visible(people)}</p>`}</header>
${args}${changes && diff(changes)}${comment && quoted(comment)}
${progress.outcome && markup`<p>${OUTCOMES[progress.outcome]}</p>`}
${(isStopped || status === 'cancelled') && reasonList(end?.findings)}
${isUnreleased && markup`<p class="quiet">It has not run yet. It is released when the workflow goes on, if the policy and its limits still permit it.</p>`}
</section>`;
}

/** Where a call's review stands, without a word about the call. */
export function fateWords(review: Review): string {
	return wasWithheld(review) ? 'Approved, but stopped' : WORDS[review.status];
}

const OUTCOMES = {
	succeeded: 'It has run.',
	failed: 'It was run, and it failed.',
	unknown: 'It was released, and whether it ran is not known.',
	unseen: 'It was released to the workflow.',
};

const WORDS = {
	pending: 'Waiting',
	approved: 'Approved',
	rejected: 'Rejected',
	expired: 'Expired',
	cancelled: 'Cancelled',
};
