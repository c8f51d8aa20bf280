import type { Review } from '../../engine/approval/review';
import type { AnswerObjection } from '../../engine/approval/settle';
import { markup } from '../html';
import { page } from '../parts/frame';
import { notice, type WebReply } from '../reply';
import { states } from './state';

/** The answers to someone who may not see the calls. */
export const REFUSALS = {
	badLink: notice(404, 'Link not valid', 'Open the whole link, exactly as the message gave it.'),
	noPassword: {
		...notice(401, 'Sign in to review', 'Reload the page, and give the user and the password.'),
		headers: { 'WWW-Authenticate': 'Basic realm="Review", charset="UTF-8"' },
	},
	notProxied: notice(403, 'Not signed in', 'Open the link through the proxy that signs you in.'),
	notApprover: notice(403, 'Not an approver', 'You are not among those who may decide this.'),
	unavailable: notice(
		503,
		'The review is not available',
		"Open the link again later, to see where each call stands. n8n's log gives the cause.",
	),
};

const NOT_COUNTED = 'This form changed nothing';

/** Why an answer does not count. `foreign` is a form without our token. */
export const OBJECTIONS: Record<
	AnswerObjection | 'foreign',
	[status: number, title: string, text: string]
> = {
	foreign: [
		403,
		NOT_COUNTED,
		'It is out of date, or is not from this review. Open the link again.',
	],
	changed: [409, NOT_COUNTED, 'Someone has edited a call since you saw it. Open the link again.'],
	unsound: [422, NOT_COUNTED, 'It does not give a permitted decision. Open the link again.'],
	paused: [
		409,
		'Writes are paused',
		'Nothing was approved. The call goes on waiting, so open this link again once writes are resumed.',
	],
	'too-few': [422, NOT_COUNTED, 'The call needs more approvers than can sign in here.'],
	'not-permitted': [403, 'Not an approver', 'You are not among those who may decide this.'],
	'not-open': [
		409,
		'Not open yet',
		'The workflow is waiting for another review first. Open this link again later.',
	],
	'approved-before': [409, 'Waiting for another approver', 'Your approval counts once.'],
	decided: [409, 'Already decided', 'Nothing was changed now.'],
	expired: [410, 'Too late', 'The time to decide has passed. What was not approved will not run.'],
};

/** Says why nothing can be decided, and what has been decided so far. */
export function objection(why: keyof typeof OBJECTIONS, reviews: Review[] = []): WebReply {
	const [status, title, text] = OBJECTIONS[why];
	return { status, body: page(title, markup`<p>${text}</p>${states(reviews)}`) };
}
