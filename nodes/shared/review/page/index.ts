import type { IWebhookFunctions, IWebhookResponseData } from 'n8n-workflow';
import { digest } from '../../../../src/base/digest';
import { messageOf } from '../../../../src/base/text';
import { openReviews } from '../../../../src/engine/approval/close';
import type { Review } from '../../../../src/engine/approval/review';
import { hasApproved } from '../../../../src/engine/approval/settle';
import type { Store } from '../../../../src/store/store';
import { send } from '../../../../src/web/reply';
import { linkedCall } from '../../../../src/web/review/link';
import { objection, REFUSALS } from '../../../../src/web/review/objections';
import type { SignIn } from '../../../../src/web/sign-in';
import { executionOf } from '../../origin';
import { storeFor } from '../../store';
import { signInFor } from '../sign-in';
import { homeOf, reviewsOf, termsUnder, type AwaitedCalls } from '../wait';
import { showForm, submitForm, type PageReply } from './form';
import { nodeOf } from '../../node';

/** n8n reads the first 1,000 fields of a form, which the calls of a page share. */
const CALLS_PER_PAGE = 100;

/**
 * Answers a visit to a review link, for a node with `reviewWebhooks` and `reviewProperties`.
 * Once every awaited call is decided it resumes the execution, without items: see `collectReviews`.
 */
export async function serveReview(
	context: IWebhookFunctions,
	awaited: AwaitedCalls | undefined,
): Promise<IWebhookResponseData> {
	const response = context.getResponseObject();
	// If this threw, n8n would end the wait, and any visit could do that.
	const { body, resumes, ...head }: PageReply = await replyTo(context, awaited).catch((error) => {
		context.logger.error(`"${nodeOf(context).name}" cannot show its page: ${messageOf(error)}`);
		return REFUSALS.unavailable;
	});
	const sendPage = (page: string) => send(response, { ...head, body: page });
	if (typeof body === 'string') sendPage(body);
	else void body.then(sendPage);
	return resumes ? { noWebhookResponse: true, workflowData: [] } : { noWebhookResponse: true };
}

async function replyTo(context: IWebhookFunctions, awaited?: AwaitedCalls): Promise<PageReply> {
	const store = await storeFor(context);
	const linked = linkedCall(context.getQueryData(), executionOf(context).executionId, store);
	if (!linked) return REFUSALS.badLink;
	const request = context.getRequestObject();
	const signIn = await signInFor(context);
	const person = signIn.identify(request);

	if (!awaited?.callIds.includes(linked)) {
		if (typeof person === 'string') return REFUSALS[person];
		const [review] = await reviewsOf(context, store, [linked]);
		return review.status === 'pending' ? objection('not-open') : objection('decided', [review]);
	}
	const reviews = await underTerms(context, store, awaited, signIn);
	const pending = reviews.filter(({ status }) => status === 'pending');
	// All was decided elsewhere, or n8n stopped before it could resume. Waking decides nothing.
	const resumes =
		request.method === 'GET' &&
		pending.length === 0 &&
		reviews.some((one) => !one.progress.takenAt);
	if (typeof person === 'string') return { ...REFUSALS[person], resumes };
	if (pending.length === 0) return { ...objection('decided', reviews), resumes };
	if (Date.now() >= awaited.deadline) return objection('expired', reviews);

	const open = pending.filter((review) => !person || !hasApproved(review, person.approver.name));
	if (open.length === 0) return objection('approved-before', reviews);
	const position = Math.max(
		0,
		open.findIndex(({ callId }) => callId === linked),
	);
	const first = position - (position % CALLS_PER_PAGE);
	const shown = open.slice(first, first + CALLS_PER_PAGE);
	const visit = {
		context,
		store,
		person,
		awaited,
		reviews,
		shown,
		linked,
		further: open.length - shown.length,
	};
	return request.method === 'POST' ? await submitForm(visit) : showForm(visit);
}

/** The node knows best who may decide, so the calls follow a change of its credential. */
async function underTerms(
	context: IWebhookFunctions,
	store: Store,
	{ callIds, deadline }: AwaitedCalls,
	signIn: SignIn,
): Promise<Review[]> {
	const reviews = await reviewsOf(context, store, callIds);
	const deciders = digest(signIn.deciders);
	const outdated = reviews.filter(
		({ status, progress }) => status === 'pending' && digest(progress.terms?.deciders) !== deciders,
	);
	if (outdated.length === 0) return reviews;
	const earlier = new Map(outdated.map(({ callId, progress }) => [callId, progress.terms]));
	await openReviews(store, outdated, homeOf(context), (callId) => ({
		...earlier.get(callId),
		...termsUnder(context, signIn),
		deadline,
	}));
	return await reviewsOf(context, store, callIds);
}
