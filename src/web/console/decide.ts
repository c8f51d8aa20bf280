import {
	answersToRecord,
	decisionAt,
	fieldOf,
	LATER,
	readAnswer,
} from '../../engine/approval/form';
import { shownCall, type Review } from '../../engine/approval/review';
import { Engine } from '../../engine/engine';
import { markup } from '../html';
import { formStatus } from '../review/form';
import { OBJECTIONS } from '../review/objections';
import { states } from '../review/state';
import { visitCheckpoints } from './checkpoints';
import type { ConsolePage } from './shell';
import { urlOf, type ConsoleVisit } from './site';
import { isFormToken } from './token';
import { asSeenBy, CALLS_PER_PAGE, heldReviews, hindranceTo, waitingForm } from './waiting';

/** Records the decisions of a Waiting form, all or none. Undefined if the form is not ours. */
export async function decideInConsole(
	visit: ConsoleVisit,
	form: unknown,
): Promise<ConsolePage | undefined> {
	const { store, person, host } = visit;
	const named = namedCalls(form);
	const chosen = [...named].flatMap(([callId, { position }]) =>
		decisionAt(form, position) === LATER ? [] : callId,
	);
	// A checkpoint restates who may decide whenever it is visited, so a changed credential counts.
	await visitCheckpoints(visit, await heldReviews(visit, chosen));
	const reviews = await heldReviews(visit, [...named.keys()]);
	if (reviews.length === 0) return undefined;

	const open = reviews.filter((review) => !hindranceTo(review, visit));
	if (open.length === 0)
		return outcome(visit, OBJECTIONS[hindranceTo(reviews[0], visit)!], reviews);
	const answers = [];
	for (const review of open) {
		const { position, token } = named.get(review.callId)!;
		if (!isFormToken(token, visit, ...shownCall(review))) return undefined;
		answers.push(await readAnswer(form, position, review, { host, ledger: store }));
	}
	const given = answersToRecord(answers);
	if (given.length === 0) {
		const content = waitingForm(visit, answers);
		return { route: 'waiting', title: 'Waiting', status: formStatus({ answers }), content };
	}

	const scope = { workflowId: '', executionId: '' };
	const engine = new Engine({ ledger: store, origin: { gate: 'approvalCheckpoint' }, scope });
	const refused = await engine.settle(given, person);
	if (refused) return outcome(visit, OBJECTIONS[refused], []);
	const next = (await visitCheckpoints(visit, given))
		? 'A workflow goes on once all the calls that it waits for are decided.'
		: 'n8n could not be reached from here. A workflow goes on once n8n finds its calls decided, and at their deadline at the latest.';
	const missed = reviews.filter((review) => !open.includes(review));
	const note = missed.length > 0 ? ` ${missed.length} could no longer be decided by you.` : '';
	const told = await heldReviews(
		visit,
		[...given, ...missed].map(({ callId }) => callId),
	);
	return outcome(visit, [200, 'Decision recorded', next + note], told);
}

/** The calls that a form is about, by their id. See `waitingForm`. */
function namedCalls(form: unknown) {
	const named = new Map<string, { position: number; token: string }>();
	for (let position = 0; position < CALLS_PER_PAGE; position++) {
		const [token, ...callId] = fieldOf(form, `call.${position}`)?.split(':') ?? [];
		if (token) named.set(callId.join(':'), { position, token });
	}
	return named;
}

function outcome(
	visit: ConsoleVisit,
	[status, title, text]: readonly [number, string, string],
	reviews: Review[],
): ConsolePage {
	const content = markup`<p>${text} <a href="${urlOf(visit, 'waiting')}">See what still waits</a></p>
<div class="measure">${states(reviews.map((review) => asSeenBy(visit, review)))}</div>`;
	return { route: 'waiting', title, status, content };
}
