import type { IWebhookFunctions } from 'n8n-workflow';
import {
	fieldOf,
	isFinal,
	MAX_NAME_LENGTH,
	readAnswer,
	type Pending,
} from '../../../src/engine/approval/form';
import { resultPage, reviewPage, type ReviewView } from '../../../src/web/review';
import { isTokenFor, tokenFor } from '../../../src/engine/approval/tokens';
import { callDigest } from '../../../src/base/digest';
import type { Approver } from '../../../src/core/record';
import { clip } from '../../../src/base/text';
import type { Store } from '../../../src/store/store';
import { hostFor } from '../../shared/host';
import type { WaitingCall } from '../../shared/runner/state';
import { headerOf } from './authenticate';
import { REFUSALS, type PageReply } from './refusals';
import { settle } from './settle';

/** One page of calls, opened by someone who may decide them. */
export interface Review {
	context: IWebhookFunctions;
	store: Store;
	/** The visitor's name, where the node demands proof of it. */
	signedIn?: string;
	deadline: number;
	calls: WaitingCall[];
	/** The same calls, as the store has them. */
	pending: Pending[];
	further: number;
}

export function showForm(
	review: Review,
	entered: Partial<ReviewView> = {},
	status = 200,
): PageReply {
	const { context, store, deadline, pending, further } = review;
	const html = reviewPage({
		workflow: context.getWorkflow().name ?? '',
		timeZone: context.getTimezone(),
		deadline,
		further,
		token: tokenFor(factsOf(review), store.receiptKeys[0]),
		answers: pending,
		approver: approverOf(review),
		...entered,
	});
	return { status, html };
}

/** Decides every call of the page, or shows the form again and decides none. */
export async function submitForm(review: Review): Promise<PageReply> {
	const { context, store, pending, further } = review;
	const form = context.getBodyData();
	// A browser sends a remembered password with any site's form, but only our page has the token.
	const isForeign = ['cross-site', 'same-site'].includes(headerOf(context, 'sec-fetch-site'));
	if (isForeign || !isTokenFor(fieldOf(form, 'token') ?? '', factsOf(review), store.receiptKeys)) {
		return REFUSALS.foreignForm;
	}

	const editing = { host: hostFor(context), ledger: store };
	const answers = await Promise.all(pending.map((one, at) => readAnswer(form, at, one, editing)));
	const approver = approverOf(review, fieldOf(form, 'name'));
	if (!approver || !answers.every(isFinal)) {
		const nameProblem = approver ? undefined : 'Give your name.';
		const status = !approver || answers.some(({ problem }) => problem) ? 422 : 200;
		return showForm(review, { answers, approver, nameProblem }, status);
	}

	const rulings = await settle(review, answers, approver);
	if (!rulings) return REFUSALS.decided;
	return { status: 200, html: resultPage(rulings, further), resumes: true };
}

function approverOf({ signedIn }: Review, typed?: string): Approver | undefined {
	if (signedIn) return { name: signedIn, authenticated: true };
	return typed ? { name: clip(typed, MAX_NAME_LENGTH), authenticated: false } : undefined;
}

/** A form counts for one checkpoint, one person, and exactly the calls that it showed. */
function factsOf({ context, signedIn, pending }: Review) {
	const shown = pending.map(({ callId, offer }) => [callId, callDigest(offer.decision.call)]);
	return ['review form', context.getExecutionId(), context.getNode().id, signedIn, shown];
}
