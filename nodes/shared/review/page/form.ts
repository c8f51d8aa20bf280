import { setTimeout as sleep } from 'node:timers/promises';
import type { IWebhookFunctions } from 'n8n-workflow';
import { callDigest } from '../../../../src/base/digest';
import { clip } from '../../../../src/base/text';
import type { Person } from '../../../../src/engine/approval/deciders';
import {
	fieldOf,
	isFinal,
	MAX_NAME_LENGTH,
	readAnswer,
} from '../../../../src/engine/approval/form';
import { currentCall, progressOf, type Review } from '../../../../src/engine/approval/review';
import { isTokenFor, tokenFor } from '../../../../src/engine/approval/tokens';
import type { Store } from '../../../../src/store/store';
import type { WebReply } from '../../../../src/web/reply';
import { resultPage, reviewPage, type ReviewView } from '../../../../src/web/review';
import { objection } from '../../../../src/web/review/objections';
import { isFromElsewhere } from '../../../../src/web/sign-in';
import { hostFor } from '../../host';
import { engineFor } from '../../origin';
import { editResolver } from '../tool-calls';
import { reviewsOf, type Awaited } from '../wait';

const RELEASE_PATIENCE_MS = 10_000;
const RELEASE_POLL_MS = 50;

export interface PageReply extends Omit<WebReply, 'body'> {
	/** A promise, which never rejects, where the page waits to tell what the execution did. */
	body: string | Promise<string>;
	/** Whether this request is to resume the execution. */
	resumes?: boolean;
}

/** One page of calls, opened by someone who may decide them. */
export interface Visit {
	context: IWebhookFunctions;
	store: Store;
	/** The visitor, where the node demands proof of their name. */
	person?: Person;
	awaited: Awaited;
	/** All the awaited calls. */
	reviews: Review[];
	/** Those on this page. */
	shown: Review[];
	/** The call that the link was made for. */
	linked: string;
	/** How many more this visitor could decide. */
	further: number;
}

export function showForm(visit: Visit, entered: Partial<ReviewView> = {}, status = 200): PageReply {
	const { context, store, person, awaited, reviews, shown, further } = visit;
	const body = reviewPage({
		workflow: context.getWorkflow().name ?? '',
		timeZone: context.getTimezone(),
		deadline: awaited.deadline,
		further,
		token: tokenFor(factsOf(visit), store.receiptKeys[0]),
		answers: shown,
		linked: visit.linked,
		decided: reviews.filter(({ status }) => status !== 'pending'),
		approver: person?.approver,
		...entered,
	});
	return { status, body };
}

/** Records every decision of the page, or shows the form again and records none. */
export async function submitForm(visit: Visit): Promise<PageReply> {
	const { context, store, awaited, reviews, shown, further } = visit;
	const form = context.getBodyData();
	// A browser sends a remembered password with any site's form, but only our page has the token.
	const isOurs = isTokenFor(fieldOf(form, 'token') ?? '', factsOf(visit), store.receiptKeys);
	if (!isOurs || isFromElsewhere(context.getRequestObject())) return objection('foreign', reviews);

	const editing = { host: hostFor(context), ledger: store, resolve: editResolver(context) };
	const answers = await Promise.all(shown.map((one, at) => readAnswer(form, at, one, editing)));
	const person = visit.person ?? typedPerson(fieldOf(form, 'name'));
	const given = answers.filter(({ postponed }) => !postponed);
	if (!person || !answers.every(isFinal) || given.length === 0) {
		const nameProblem = person ? undefined : 'Give your name.';
		const status = !person || answers.some(({ problem }) => problem) ? 422 : 200;
		const isEmpty = given.length === 0;
		return showForm(visit, { answers, approver: person?.approver, nameProblem, isEmpty }, status);
	}

	const refused = await engineFor(context, store, 'approvalCheckpoint').settle(given, person);
	const after = await reviewsOf(context, store, awaited.callIds);
	if (refused) return objection(refused, after);
	const own = new Set(given.map(({ callId }) => callId));
	const decided = after.filter(({ callId }) => own.has(callId));
	const waiting = after.filter(({ status }) => status === 'pending').length;
	if (waiting > 0) {
		const open = further + answers.length - given.length;
		return { status: 200, body: resultPage(decided, { waiting, open }) };
	}
	// Earlier pages' calls are released with these, and may yet be stopped.
	const body = onceTaken(store, after).then((taken) =>
		resultPage(taken.filter(({ callId, progress }) => own.has(callId) || isWithheld(progress))),
	);
	return { status: 200, body, resumes: true };
}

const isWithheld = ({ end }: Review['progress']) =>
	end?.result?.status === 'approved' && end.findings.length > 0;

/** The execution checks an approved call once more, so the page waits to tell what came of that. */
async function onceTaken(store: Store, reviews: Review[]): Promise<Review[]> {
	const callIds = reviews.map(({ callId }) => callId);
	const isTaken = async () =>
		(await store.held(callIds.slice(-1))).some((one) => progressOf(one).takenAt);
	try {
		const until = Date.now() + RELEASE_PATIENCE_MS;
		while (Date.now() < until && !(await isTaken())) await sleep(RELEASE_POLL_MS);
		const latest = new Map((await store.held(callIds)).map((one) => [one.callId, progressOf(one)]));
		return reviews.map((one) => ({ ...one, progress: latest.get(one.callId) ?? one.progress }));
	} catch {
		// The page then says that they are not released yet, which is all that is known.
		return reviews;
	}
}

function typedPerson(name: string | undefined): Person | undefined {
	return name
		? { approver: { name: clip(name, MAX_NAME_LENGTH), authenticated: false } }
		: undefined;
}

/** A form counts for one node, one person, and exactly the calls that it showed. */
function factsOf({ context, person, shown }: Visit) {
	const calls = shown.map((review) => [review.callId, callDigest(currentCall(review))]);
	return [
		'review form',
		context.getExecutionId(),
		context.getNode().id,
		person?.approver.name,
		calls,
	];
}
