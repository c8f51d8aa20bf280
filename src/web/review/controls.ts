import { markup, type Markup } from '../html';
import type { ReviewDecision } from '../../core/policy/schema';
import { callDigest } from '../../base/digest';
import type { Change } from '../../base/json/changes';
import type { Edit } from '../../engine/approval/edit';
import { fieldNames, LATER, MAX_COMMENT_LENGTH, type Answer } from '../../engine/approval/form';
import { currentCall } from '../../engine/approval/review';
import { reasonList } from './story';
import { editable, indented, valueOf, visible } from './text';

const LABELS: Record<ReviewDecision, string> = {
	approve: 'Approve',
	edit: 'Edit the arguments, then approve',
	reject: 'Reject',
};
const MAX_ROWS = 16;

/** The fields by which one call is decided, filled in as the reviewer left them. */
export function controls(answer: Answer, position: number, mayPostpone = false): Markup {
	const { offer, choice, comment, problem, postponed } = answer;
	const names = fieldNames(position);
	const choices = offer.allowedDecisions.map(
		(one) =>
			markup`<label class="choice"><input type="radio" name="${names.decision}" value="${one}" required${one === choice && ' checked'}>${LABELS[one]}</label>`,
	);
	return markup`
<fieldset id="decision-${position}">
<legend>Your decision</legend>
${problem && markup`<p class="problem">${visible(problem)}</p>`}
${choices}
${mayPostpone && markup`<label class="choice"><input type="radio" name="${names.decision}" value="${LATER}"${postponed && ' checked'}>Decide later</label>`}
${offer.allowedDecisions.includes('edit') && editor(answer, position)}
<label>Comment for the agent <span class="quiet">(optional)</span>
<textarea name="${names.comment}" rows="2" maxlength="${MAX_COMMENT_LENGTH}">${comment}</textarea></label>
</fieldset>`;
}

function editor(answer: Answer, position: number): Markup {
	const { typed, edit } = answer;
	const names = fieldNames(position);
	const json = editable(typed ?? indented(currentCall(answer).args));
	const rows = json.split('\n', MAX_ROWS).length + 1;
	return markup`<div class="editor">
<label>Arguments, as JSON
<textarea class="source" name="${names.args}" rows="${rows}" dir="ltr" spellcheck="false" autocapitalize="off" autocorrect="off">${json}</textarea></label>
${edit ? preview(edit, names.shown) : markup`<p class="quiet">You will see what changes before it counts.</p>`}
</div>`;
}

function preview({ call, changes, refusals, doubts }: Edit, field: string): Markup {
	const verdict =
		refusals.length > 0
			? markup`<h3>Why it is refused</h3>${reasonList(refusals)}`
			: markup`<input type="hidden" name="${field}" value="${callDigest(call)}">
<p>The edit was checked, and you may approve it${doubts.length > 0 ? ' in spite of this:' : '.'}</p>
${doubts.length > 0 && reasonList(doubts)}`;
	return markup`<h3>Your edit</h3>${diff(changes)}${verdict}`;
}

export function diff(changes: Change[]): Markup {
	const rows = changes.map(
		({ path, from, to }) => markup`<dt>${visible(path)}</dt><dd>
${from !== undefined && markup`<del>${to === undefined ? 'Removed' : 'Was'}: ${valueOf(from)}</del>`}
${to !== undefined && markup`<ins>${from === undefined ? 'Added' : 'Now'}: ${valueOf(to)}</ins>`}</dd>`,
	);
	return markup`<dl>${rows}</dl>`;
}
