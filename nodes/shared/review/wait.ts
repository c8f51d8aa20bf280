import type { IExecuteFunctions } from 'n8n-workflow';
import { messageOf, quote } from '../../../src/base/text';
import { reasons as policyReasons } from '../../../src/core/policy/reasons';
import { endPending, openReviews } from '../../../src/engine/approval/close';
import type { Ended, ReleasePlan } from '../../../src/engine/approval/release';
import { reviewOf, type Review } from '../../../src/engine/approval/review';
import { expiry } from '../../../src/engine/approval/ruling';
import { loadPolicy } from '../../../src/engine/load-policy';
import type { Store } from '../../../src/store/store';
import type { SignIn } from '../../../src/web/sign-in';
import { hostFor } from '../host';
import { engineFor, executionOf, originOf, type OriginContext } from '../origin';
import { parameter } from '../parameters';
import { sharedPoliciesOf } from '../policy';
import { policyCredential, storeFor } from '../store';
import { closeAtEnd, instanceOf } from './holder';
import { reviewLinks, sentLinks } from './link';
import { signInFor } from './sign-in';
import { nodeOf } from '../node';

const SECONDS_IN = new Map<unknown, number>(
	Object.entries({ seconds: 1, minutes: 60, hours: 3600, days: 86_400 }),
);
const MAX_DAYS = 365;

/** The calls that a node waits for, and until when. */
export interface AwaitedCalls {
	callIds: string[];
	deadline: number;
}

/**
 * The calls as the store has them, in the same order. No item has a say in what is approved.
 * @param heldBy The gate to name if a call is not in this store.
 */
export async function reviewsOf(
	context: OriginContext,
	store: Store,
	callIds: string[],
	heldBy?: string,
) {
	const { workflowId, executionId } = executionOf(context);
	const held = await store.held(callIds, { attachments: true });
	const byCall = new Map(held.map((approval) => [approval.callId, approval]));
	return callIds.map((callId): Review => {
		const approval = byCall.get(callId);
		if (approval?.workflowId !== workflowId || approval.executionId !== executionId) {
			const holder = heldBy ? quote(heldBy) : 'the gate that held it';
			throw new Error(`The call is not in this store. Choose the store of ${holder}.`);
		}
		const review = reviewOf(approval);
		return { ...review, progress: { home: homeOf(context), ...review.progress } };
	});
}

export function homeOf(context: OriginContext) {
	return { origin: originOf(context, 'approvalCheckpoint'), instance: instanceOf(context) };
}

/** The terms that follow from how people sign in at this node. */
export function termsUnder(context: OriginContext, { deciders, isStrict }: SignIn) {
	return { deciders, sharesLink: isStrict || nodeOf(context).parameters.shareLink === true };
}

/**
 * Opens the review of held calls under this node's `reviewProperties`, and answers the deadline.
 * Call `collectReviews` before waiting: a call that could never be approved here has already ended.
 */
export async function openReview(
	context: IExecuteFunctions,
	callIds: string[],
	heldBy?: string,
): Promise<number> {
	const store = await storeFor(context);
	const reviews = await reviewsOf(context, store, callIds, heldBy);
	const deadline = Date.now() + timeoutOf(context);
	// A credential can be mended during the wait. Until then nobody decides, and the page logs why.
	const terms = await signInFor(context).then(
		(signIn) => termsUnder(context, signIn),
		() => ({ deciders: { proofs: [] }, sharesLink: false }),
	);
	const [linkTo, sentLinkTo] = [reviewLinks(context, store), await sentLinks(context, store)];
	await openReviews(store, reviews, homeOf(context), (callId) => ({
		...terms,
		deadline,
		link: linkTo(callId),
		sentLink: sentLinkTo(callId),
	}));
	return deadline;
}

/**
 * Takes the decisions from the store, in the order of the calls, or answers undefined while some
 * call can still be decided. A call may run if its ruling has no findings, and is given out once.
 */
export async function collectReviews(
	context: IExecuteFunctions,
	{ callIds, deadline }: AwaitedCalls,
	confirm?: ReleasePlan['confirm'],
): Promise<Ended[] | undefined> {
	const store = await storeFor(context);
	closeAtEnd(context);
	let reviews = await reviewsOf(context, store, callIds);
	const pending = reviews.filter(({ status }) => status === 'pending');
	if (pending.length > 0) {
		// A timer that n8n set for an earlier wait of this execution can end this one too soon.
		if (Date.now() < deadline) return undefined;
		await endPending(store, pending, () => expiry(deadline));
		reviews = await reviewsOf(context, store, callIds);
	}
	const { own, shared } = await policiesOfToday(context);
	const engine = engineFor(context, store, 'approvalCheckpoint', own);
	return await engine.release(reviews, { host: hostFor(context), confirm, shared });
}

/** The credentials are read at release, since they may have changed during the wait. */
async function policiesOfToday(context: IExecuteFunctions) {
	try {
		const shared = await sharedPoliciesOf(context);
		if (nodeOf(context).parameters.policySource !== 'credential') return { shared };
		const { policyJson } = await context.getCredentials(policyCredential.name);
		return { own: await loadPolicy(policyJson), shared };
	} catch (error) {
		return { own: policyReasons.finding('policy.invalid', messageOf(error)) };
	}
}

function timeoutOf(context: IExecuteFunctions): number {
	const amount = parameter(context, 'timeout');
	const seconds = Number(amount) * (SECONDS_IN.get(parameter(context, 'timeoutUnit')) ?? NaN);
	if (seconds > 0 && seconds <= MAX_DAYS * 86_400) return Math.ceil(seconds * 1000);
	throw new Error(`Time to Decide is ${quote(amount)}. Give more than 0, up to ${MAX_DAYS} days.`);
}
