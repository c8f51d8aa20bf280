import type { Review } from '../../engine/approval/review';
import type { AnswerObjection } from '../../engine/approval/settle';
import type { WebReply } from '../reply';
import { statePage } from './state';

const NOT_COUNTED = 'This form changed nothing';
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
	return { status, body: statePage(title, text, reviews) };
}
