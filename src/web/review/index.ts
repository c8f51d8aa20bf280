import { markup, type Markup } from '../html';
import type { Approver } from '../../core/record';
import { isFinal, MAX_NAME_LENGTH, type Answer } from '../../engine/approval/form';
import { currentCall, type Review } from '../../engine/approval/review';
import { controls } from './controls';
import { page } from './frame';
import { decidedNote, votesNote } from './state';
import { story } from './story';
import { visible } from './text';

export { noticePage, PAGE_HEADERS } from './frame';
export { resultPage, statePage } from './state';

export interface ReviewView {
	workflow: string;
	deadline: number;
	timeZone: string;
	answers: Answer[];
	/** The calls of the same wait whose review has ended. */
	decided?: Review[];
	/** How many calls wait beyond these. */
	further: number;
	/** Binds the form to these calls, this checkpoint and this person. */
	token: string;
	approver?: Approver;
	nameProblem?: string;
}

/** The calls under review, and the one form that decides them. */
export function reviewPage(view: ReviewView): string {
	const { workflow, answers, further, token } = view;
	const several = answers.length > 1;
	const sections = answers.map(
		(answer, position) => markup`
<section aria-labelledby="call-${position}">
${several && markup`<p class="quiet">Call ${position + 1} of ${answers.length + further}</p>`}
<h2 id="call-${position}">${visible(answer.offer.decision.call.name)}</h2>
${story({ ...answer.offer, decision: { ...answer.offer.decision, call: currentCall(answer) } })}
${votesNote(answer)}${controls(answer, position, several)}
</section>`,
	);
	const confirms = answers.some(({ edit }) => edit?.refusals.length === 0);
	const action = `${confirms ? 'Confirm' : 'Send'} ${several ? 'decisions' : 'decision'}`;
	return page(
		several ? `Review ${answers.length} calls` : 'Review a call',
		markup`
<p class="quiet">An agent in the workflow “${visible(workflow)}” is waiting. What is not decided by ${deadlineOf(view)} will not run.</p>
${decidedNote(view.decided ?? [])}${obstacles(view)}
<form method="post">
<input type="hidden" name="token" value="${token}">
${sections}
${signature(view)}
<button>${action}</button>
${further > 0 && markup`<p class="quiet">${further} more will follow on the next page.</p>`}
</form>`,
	);
}

function deadlineOf({ deadline, timeZone }: ReviewView): Markup {
	const style = { dateStyle: 'medium', timeStyle: 'long', timeZone } as const;
	const time = new Date(deadline);
	return markup`<time datetime="${time.toISOString()}">${time.toLocaleString('en-GB', style)}</time>`;
}

/** Says at the top why the form came back, with a link to each place that needs attention. */
function obstacles({ answers, nameProblem }: ReviewView): Markup | false {
	const links = answers.flatMap((answer, position) => {
		if (isFinal(answer)) return [];
		const text = answer.problem ?? 'Check what your edit changes, and confirm it.';
		const where = answers.length > 1 && `Call ${position + 1}: `;
		return markup`<li><a href="#decision-${position}">${where}${visible(text)}</a></li>`;
	});
	if (nameProblem) links.push(markup`<li><a href="#name">${nameProblem}</a></li>`);
	return (
		links.length > 0 &&
		markup`<div class="note" role="alert"><strong>Nothing is decided yet.</strong><ul>${links}</ul></div>`
	);
}

function signature({ approver }: ReviewView): Markup {
	if (approver?.authenticated) return markup`<p>Signed in as ${visible(approver.name)}.</p>`;
	return markup`<label>Your name, for the record
<input type="text" id="name" name="name" value="${approver?.name}" maxlength="${MAX_NAME_LENGTH}" autocomplete="name" required></label>`;
}
