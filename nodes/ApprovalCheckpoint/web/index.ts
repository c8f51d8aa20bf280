import type { IWebhookFunctions, IWebhookResponseData } from 'n8n-workflow';
import { PAGE_HEADERS } from '../../../src/web/review';
import type { Store } from '../../../src/store/store';
import { executionOf } from '../../shared/origin';
import { linkedCall } from '../../shared/review/link';
import { executionState } from '../../shared/runner/state';
import { storeFor } from '../../shared/store';
import { pendingOf } from '../pending';
import { authenticate } from './authenticate';
import { REFUSALS, type PageReply } from './refusals';
import { showForm, submitForm, type Review } from './review';

/** n8n reads the first 1,000 fields of a form, and a call has up to four. */
const CALLS_PER_PAGE = 100;

/** Answers a visit to a review link. Only the one POST that settles the calls ends the wait. */
export async function serve(context: IWebhookFunctions): Promise<IWebhookResponseData> {
	const { status, html, headers, resumes } = await replyTo(context);
	const response = context.getResponseObject();
	// n8n lets every origin read the answer of a waiting webhook.
	response.removeHeader('Access-Control-Allow-Origin');
	response.writeHead(status, { ...PAGE_HEADERS, ...headers }).end(html);
	// No items here: the node runs again, and puts them out then.
	return resumes ? { noWebhookResponse: true, workflowData: [] } : { noWebhookResponse: true };
}

async function replyTo(context: IWebhookFunctions): Promise<PageReply> {
	const store = await storeFor(context);
	const linked = linkedCall(context.getQueryData(), executionOf(context).executionId, store);
	if (!linked) return REFUSALS.badLink;
	const signedIn = await authenticate(context);
	if (typeof signedIn === 'object') return signedIn;

	const { wait } = executionState(context);
	if (!wait?.calls.some(({ callId }) => callId === linked)) {
		return await ofAnotherWait(context, store, linked);
	}
	if (Date.now() >= wait.deadline) return REFUSALS.expired;
	const undecided = wait.calls.filter(({ ended }) => !ended);
	const calls = undecided.slice(0, CALLS_PER_PAGE);
	const pending = await pendingOf(context, store, calls);
	const isOpen = pending.length > 0 && pending.every(({ status }) => status === 'pending');
	if (!isOpen) return REFUSALS.decided;

	const further = undecided.length - calls.length;
	const { deadline } = wait;
	const review: Review = { context, store, signedIn, deadline, calls, pending, further };
	return context.getRequestObject().method === 'POST' ? await submitForm(review) : showForm(review);
}

async function ofAnotherWait(context: IWebhookFunctions, store: Store, linked: string) {
	const approvals = await store.approvals(executionOf(context));
	const status = approvals.find(({ callId }) => callId === linked)?.status;
	if (status === 'pending') return REFUSALS.notYet;
	return status === 'expired' ? REFUSALS.expired : REFUSALS.decided;
}
