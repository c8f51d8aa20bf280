import { mayDecide, type Person } from '../../engine/approval/deciders';
import { reviewOf, wasWithheld } from '../../engine/approval/review';
import { markup } from '../html';
import { page } from '../parts/frame';
import { redirect, type WebReply } from '../reply';
import { linkedCall } from '../review/link';
import { objection } from '../review/objections';
import { fateWords, states } from '../review/state';
import { visitCheckpoints } from './checkpoints';
import { urlOf, type ConsoleRequest, type ConsoleSite } from './site';

const NOBODY: Person = { approver: { name: '', authenticated: false } };

/**
 * Answers a message's link. While the call waits, its own checkpoint signs the reviewer in and
 * decides, so they need no sign-in here. Undefined unless the link is genuine and the call is kept.
 */
export async function followLink(
	site: ConsoleSite,
	{ query, method }: ConsoleRequest,
	person = NOBODY,
): Promise<WebReply | undefined> {
	const { store } = site;
	const [found] = await store.held([query.get('call') ?? '']);
	if (!found || !linkedCall(Object.fromEntries(query), found.executionId, store)) return undefined;
	const [approval] = await store.held([found.callId], { attachments: true });
	const review = reviewOf(approval);
	const { terms } = review.progress;
	if (review.status === 'pending') {
		if (!terms?.link) return objection('not-open');
		// This status has the browser post a form on as it is.
		return Date.now() < terms.deadline ? redirect(terms.link, 307) : objection('expired');
	}

	// If n8n stopped between the decision and going on, this is what wakes the execution.
	await visitCheckpoints(site, [review]);
	const willRun = review.status === 'approved' && !wasWithheld(review);
	const isShown = terms && mayDecide(terms.deciders, person);
	const content = markup`<p>${willRun ? 'The call was approved.' : 'The call was not run, and will not be.'} This link decides nothing more.</p>
${isShown && states([review])}
<p><a href="${urlOf(site, 'decisions', { call: review.callId })}">Its whole story, in the console</a></p>`;
	return { status: method === 'POST' ? 409 : 200, body: page(fateWords(review), content) };
}
