import type { Approver } from '../../core/record';
import { isFinal, LATER, MAX_NAME_LENGTH, REST, type Answer } from '../../engine/approval/form';
import { markup, type Markup } from '../html';
import { visible } from '../parts/text';
import { choices, decisionCard } from './card';

/** The calls that one form decides. */
export interface DecisionForm {
	answers: Answer[];
	/** The call that the visitor came for. It stands first, and is shown in full. */
	linked?: string;
	approver?: Approver;
	nameProblem?: string;
}

export function decisionForm(
	form: DecisionForm,
	hidden: Record<string, string>,
	noteOn: (answer: Answer, position: number) => Markup | undefined,
): Markup {
	const { answers, linked } = form;
	const cards = answers.map((answer, position) =>
		decisionCard(answer, {
			position,
			total: answers.length,
			isOpen: answers.length === 1 || answer.callId === linked,
			note: noteOn(answer, position),
		}),
	);
	const own = answers.findIndex(({ callId }) => callId === linked);
	const first = own < 0 ? [] : cards.splice(own, 1);
	const others = first.length > 0 && cards.length > 0;
	const confirms = answers.some(({ edit }) => edit?.refusals.length === 0);
	const action = `${confirms ? 'Confirm' : 'Send'} ${answers.length > 1 ? 'decisions' : 'decision'}`;
	return markup`${obstacles(form)}
<form method="post" class="decide">
${Object.entries(hidden).map(([name, value]) => markup`<input type="hidden" name="${name}" value="${value}">`)}
${first}${others && markup`<p class="quiet">Waiting with it. Decide them too, or leave them for later.</p>`}${cards}
<div class="card">${answers.length > 1 && rest(answers)}${signature(form)}</div>
<div class="send"><button>${action}</button></div>
</form>`;
}

/** An edit that only awaits its confirmation is no mistake. */
export function formStatus({ answers, nameProblem }: DecisionForm): number {
	return nameProblem || answers.some(({ problem }) => problem) ? 422 : 200;
}

/** Many at once: one choice for every call that has none of its own. */
function rest(answers: Answer[]): Markup {
	const chosen = answers.find(({ followsRest }) => followsRest)?.choice ?? LATER;
	return markup`<fieldset id="rest"><legend>The calls for which you chose nothing</legend>
${choices(REST, [LATER, 'approve', 'reject'], chosen, { suffix: ' all' })}</fieldset>`;
}

/** Says at the top why the form came back, with a link to each place that needs attention. */
function obstacles({ answers, nameProblem }: DecisionForm): Markup | false {
	const links = answers.flatMap((answer, position) => {
		if (isFinal(answer)) return [];
		const text = answer.problem ?? 'Check what your edit changes, and confirm it.';
		const where = answers.length > 1 && `Call ${position + 1}: `;
		return markup`<li><a href="#decision-${position}">${where}${visible(text)}</a></li>`;
	});
	if (answers.every(({ postponed }) => postponed))
		links.push(markup`<li>Choose a decision for at least one call.</li>`);
	if (nameProblem) links.push(markup`<li><a href="#name">${nameProblem}</a></li>`);
	return (
		links.length > 0 &&
		markup`<div class="note" role="alert"><strong>Nothing is decided yet.</strong><ul>${links}</ul></div>`
	);
}

function signature({ approver }: DecisionForm): Markup {
	if (approver?.authenticated)
		return markup`<p class="quiet">Signed in as ${visible(approver.name)}.</p>`;
	return markup`<label>Your name, for the record
<input type="text" id="name" name="name" value="${approver?.name}" maxlength="${MAX_NAME_LENGTH}" autocomplete="name" required></label>`;
}
