import { setTimeout as sleep } from 'node:timers/promises';
import type { IWebhookFunctions } from 'n8n-workflow';
import { clip } from '../../../../src/base/text';
import type { Person } from '../../../../src/engine/approval/deciders';
import {
	answersToRecord,
	fieldOf,
	MAX_NAME_LENGTH,
	readAnswer,
} from '../../../../src/engine/approval/form';
import {
	progressOf,
	shownCall,
	wasWithheld,
	type Review,
} from '../../../../src/engine/approval/review';
import { isTokenFor, tokenFor } from '../../../../src/engine/approval/tokens';
import type { Store } from '../../../../src/store/store';
import type { WebReply } from '../../../../src/web/reply';
import { reviewPage } from '../../../../src/web/review';
import { formStatus, type DecisionForm } from '../../../../src/web/review/form';
import { objection } from '../../../../src/web/review/objections';
import { resultPage } from '../../../../src/web/review/state';
import { isFromElsewhere } from '../../../../src/web/sign-in';
import { hostFor } from '../../host';
import { engineFor } from '../../origin';
import { editResolver } from '../tool-calls';
import { reviewsOf, type AwaitedCalls } from '../wait';
import { nodeOf } from '../../node';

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
	awaited: AwaitedCalls;
	/** All the awaited calls. */
	reviews: Review[];
	/** Those on this page. */
	shown: Review[];
	/** The call that the link was made for. */
	linked: string;
	/** How many more this visitor could decide. */
	further: number;
}

/** The form, empty or as the reviewer has filled it in. */
export function showForm(visit: Visit, form: DecisionForm = { answers: visit.shown }): PageReply {
	const { context, store, person, awaited, reviews, linked, further } = visit;
	const body = reviewPage({
		workflow: context.getWorkflow().name ?? '',
		timeZone: context.getTimezone(),
		deadline: awaited.deadline,
		further,
		token: tokenFor(factsOf(visit), store.receiptKeys[0]),
		linked,
		decided: reviews.filter(({ status }) => status !== 'pending'),
		approver: person?.approver,
		...form,
	});
	return { status: formStatus(form), body };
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
	const given = answersToRecord(answers);
	if (!person || given.length === 0) {
		const nameProblem = person ? undefined : 'Give your name.';
		return showForm(visit, { answers, approver: person?.approver, nameProblem });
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
		resultPage(taken.filter((one) => own.has(one.callId) || wasWithheld(one))),
	);
	return { status: 200, body, resumes: true };
}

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
	const place = [context.getExecutionId(), nodeOf(context).id];
	return ['review form', ...place, person?.approver.name, shown.map(shownCall)];
}
