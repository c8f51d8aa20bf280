import { counted } from '../../base/count';
import { redactSecrets } from '../../base/secrets/redact';
import { mayDecide } from '../../engine/approval/deciders';
import type { Answer } from '../../engine/approval/form';
import { reviewOf, shownCall, type Review } from '../../engine/approval/review';
import { hasApproved, objectionTo } from '../../engine/approval/settle';
import { markup, type Markup } from '../html';
import { notes, visible } from '../parts/text';
import { ago, moment } from '../parts/time';
import { callCard } from '../review/card';
import { decisionForm } from '../review/form';
import type { ConsolePage } from './shell';
import { urlOf, type ConsoleVisit } from './site';
import { formToken } from './token';

export const CALLS_PER_PAGE = 50;

const HINDRANCES = {
	decided: 'It has been decided.',
	'not-open': 'No node has opened its review yet. If a link was sent for it, open that link.',
	'not-permitted':
		'Its checkpoint does not take your sign-in. Its own review link asks for the right one.',
	expired: 'The time to decide has passed, so it will not run.',
	'approved-before': 'You have approved it. It waits for another approver.',
};

/** Why this visitor cannot decide the call here. */
export function hindranceTo(review: Review, { person, now }: ConsoleVisit) {
	const isRepeated = hasApproved(review, person.approver.name);
	return objectionTo(review, person, now) ?? (isRepeated ? 'approved-before' : undefined);
}

/** The calls that the store still has, in the given order. */
export async function heldReviews({ store }: Pick<ConsoleVisit, 'store'>, callIds: string[]) {
	const held = await store.held(callIds, { attachments: true });
	const byCall = new Map(held.map((approval) => [approval.callId, approval]));
	return callIds
		.flatMap((callId) => byCall.get(callId) ?? [])
		.map((one) => withoutNodeEdits(reviewOf(one)));
}

/** What a node would do with other arguments is known only to its execution. */
function withoutNodeEdits(review: Review): Review {
	const { offer } = review;
	if (!offer.action?.node) return review;
	const allowedDecisions = offer.allowedDecisions.filter((one) => one !== 'edit');
	return { ...review, offer: { ...offer, allowedDecisions } };
}

/** Every pending call, oldest first, or the one that the address names. */
export async function waitingPage(visit: ConsoleVisit): Promise<ConsolePage> {
	const { store, query } = visit;
	const only = query.get('call');
	const pending = only
		? []
		: await store.pending(CALLS_PER_PAGE + 1, query.get('after') ?? undefined);
	const callIds = only ? [only] : pending.slice(0, CALLS_PER_PAGE).map(({ callId }) => callId);
	const reviews = await heldReviews(visit, callIds);
	const answers = reviews.filter((review) => !hindranceTo(review, visit));
	const others = reviews.flatMap((review) => {
		const hindrance = hindranceTo(review, visit);
		if (!hindrance) return [];
		const why = markup`<p class="note">${HINDRANCES[hindrance]}</p>`;
		return callCard(asSeenBy(visit, review), noteOn(review, visit), why);
	});
	const next =
		pending.length > CALLS_PER_PAGE && urlOf(visit, 'waiting', { after: callIds.at(-1) });
	const content = markup`${reviews.length === 0 && markup`<p class="card empty">No call waits for a person.</p>`}
${answers.length > 1 && markup`<p class="quiet">${counted(answers.length, 'call')} that you may decide, the oldest first.</p>`}
${answers.length > 0 && waitingForm(visit, answers)}
${others.length > 0 && markup`<div class="measure">${others}</div>`}
${next && markup`<p><a href="${next}">The next calls</a></p>`}`;
	return { route: 'waiting', title: 'Waiting', content };
}

/** Each call is named with a token of its own, so that one decided elsewhere does not void the form. */
export function waitingForm(visit: ConsoleVisit, answers: Answer[]): Markup {
	const hidden = answers.map((review, position) => [
		`call.${position}`,
		`${formToken(visit, ...shownCall(review))}:${review.callId}`,
	]);
	const form = { answers, approver: visit.person.approver };
	return decisionForm(form, Object.fromEntries(hidden), (review, position) =>
		noteOn(review, visit, answers.length > 1 && `Call ${position + 1}`),
	);
}

/** A held call keeps its secrets. Whom its checkpoint would turn away sees it as the trail has it. */
export function asSeenBy({ person }: Pick<ConsoleVisit, 'person'>, review: Review): Review {
	const { offer, progress } = review;
	if (progress.terms && mayDecide(progress.terms.deciders, person)) return review;
	const { amendment, end } = progress;
	const [decision, shown] = redactSecrets([offer.decision, { amendment, end }] as const);
	return { ...review, offer: { ...offer, decision }, progress: { ...progress, ...shown } };
}

function noteOn(review: Review, visit: ConsoleVisit, lead: string | false = false): Markup {
	const { callId, offeredAt, progress } = review;
	const workflow = progress.home?.origin.workflow?.name;
	return notes([
		lead,
		workflow && visible(workflow),
		`waiting ${ago(offeredAt, visit.now)}`,
		progress.terms && markup`until ${moment(progress.terms.deadline, visit.timeZone)}`,
		markup`<a href="${urlOf(visit, 'decisions', { call: callId })}">story</a>`,
	]);
}
