import { noticePage } from '../../../src/web/review';

export interface PageReply {
	status: number;
	html: string;
	headers?: Record<string, string>;
	/** Whether this request decided, and so is the one to resume the execution. */
	resumes?: boolean;
}

const notice = (status: number, title: string, text: string): PageReply => ({
	status,
	html: noticePage(title, text),
});

/** The answers to a request that neither shows a call nor decides one. */
export const REFUSALS = {
	badLink: notice(404, 'Link not valid', 'Open the whole link, exactly as the message gave it.'),
	noPassword: {
		...notice(401, 'Sign in to review', 'Reload the page, and give the user and the password.'),
		headers: { 'WWW-Authenticate': 'Basic realm="Review", charset="UTF-8"' },
	},
	notProxied: notice(403, 'Not signed in', 'Open the link through the proxy that signs you in.'),
	notApprover: notice(403, 'Not an approver', 'You are not among those who may decide this.'),
	foreignForm: notice(
		403,
		'Nothing was decided',
		'The form is out of date, or is not from this review. Open the link again.',
	),
	notYet: notice(
		409,
		'Not open yet',
		'The workflow is waiting for another review first. Open this link again later.',
	),
	decided: notice(409, 'Already decided', 'This review has ended, and nothing was changed now.'),
	expired: notice(410, 'Too late', 'The time to decide has passed, so the call will not run.'),
};
