import type { ReviewDecision } from '../../core/policy/schema';
import { fieldNames, LATER, MAX_COMMENT_LENGTH, type Answer } from '../../engine/approval/form';
import { currentCall, type Review } from '../../engine/approval/review';
import { markup, type Markup } from '../html';
import { argumentList, facts, groundsOf, reasonList } from '../parts/call';
import { visible } from '../parts/text';
import { editor } from './editor';
import { votesNote } from './state';

/** n8n reads the first 1,000 fields of a form. */
const MAX_FIELDS = 990;
/** Those of a call beside its arguments. */
const OWN_FIELDS = 5;

const LABELS = { approve: 'Approve', edit: 'Edit', reject: 'Reject', [LATER]: 'Later' };
const NONE = markup`<span class="quiet">None given.</span>`;

/** Where a call stands on its page. */
export interface Seat {
	position: number;
	/** How many calls the form has. */
	total: number;
	/** Shows the grounds at once. The arguments and the reasons are never folded or shortened. */
	isOpen: boolean;
	/** A line below the call's name. */
	note?: Markup;
}

/** A held call, and the fields by which it is decided, filled in as the reviewer left them. */
export function decisionCard(answer: Answer, seat: Seat): Markup {
	const { position, isOpen } = seat;
	const comment = markup`<label>Comment for the agent <span class="quiet">(optional)</span>
<textarea name="${fieldNames(position).comment}" rows="2" maxlength="${MAX_COMMENT_LENGTH}">${answer.comment}</textarea></label>`;
	const rest = isOpen
		? markup`${grounds(answer)}${controls(answer, seat)}${comment}`
		: markup`${controls(answer, seat)}<details${!!answer.comment && ' open'}><summary>Grounds and comment</summary>${grounds(answer)}${comment}</details>`;
	return callCard(answer, seat.note, rest);
}

/** A held call: its name, its arguments and why it is held. */
export function callCard(review: Review, note: Markup | undefined, rest: Markup): Markup {
	const { name, args } = currentCall(review);
	return markup`
<section class="card call">
<header><h2>${visible(name)}</h2>${note && markup`<p class="notes">${note}</p>`}</header>
${argumentList(args)}
<div class="why">${reasonList(review.offer.decision.reasons)}</div>
${votesNote(review)}${rest}
</section>`;
}

function grounds({ offer }: Review): Markup {
	const { decision, premise, counterPosition } = offer;
	return facts(groundsOf({ ...decision, premise, counterPosition }, NONE));
}

function controls(answer: Answer, { position, total }: Seat): Markup {
	const { offer, choice, problem, postponed } = answer;
	const offered = total > 1 ? [...offer.allowedDecisions, LATER] : offer.allowedDecisions;
	const name = fieldNames(position).decision;
	const room = Math.floor(MAX_FIELDS / total) - OWN_FIELDS;
	const chosen = answer.followsRest ? undefined : postponed ? LATER : choice;
	return markup`
<fieldset id="decision-${position}">
<legend class="unseen">Your decision${total > 1 && ` on call ${position + 1}`}</legend>
${problem && markup`<p class="problem">${visible(problem)}</p>`}
${choices(name, offered, chosen, { isRequired: total === 1 })}
${offer.allowedDecisions.includes('edit') && editor(answer, position, room)}
</fieldset>`;
}

export function choices(
	name: string,
	offered: readonly string[],
	chosen: string | undefined,
	{ isRequired = false, suffix = '' },
): Markup {
	const radios = offered.map(
		(one) =>
			markup`<label class="choice ${one}"><input type="radio" name="${name}" value="${one}"${isRequired && ' required'}${one === chosen && ' checked'}>${LABELS[one as ReviewDecision]}${one !== LATER && suffix}</label>`,
	);
	return markup`<div class="choices">${radios}</div>`;
}
