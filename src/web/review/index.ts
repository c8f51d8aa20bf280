import type { Review } from '../../engine/approval/review';
import { markup } from '../html';
import { page } from '../parts/frame';
import { visible } from '../parts/text';
import { moment } from '../parts/time';
import { decisionForm, type DecisionForm } from './form';
import { decidedNote, states } from './state';

export interface ReviewView extends DecisionForm {
	workflow: string;
	deadline: number;
	timeZone: string;
	/** The calls of the same wait whose review has ended. */
	decided?: Review[];
	/** How many calls wait beyond these. */
	further: number;
	/** Binds the form to these calls, this checkpoint and this person. */
	token: string;
}

/** The calls under review, and the one form that decides them. */
export function reviewPage(view: ReviewView): string {
	const { workflow, answers, further, token, deadline, timeZone, decided = [], linked } = view;
	// Otherwise the next call would pass for the one that the message was about.
	const own = states(decided.filter(({ callId }) => callId === linked));
	const several = answers.length > 1;
	const form = decisionForm(view, { token }, (_, position) =>
		several ? markup`Call ${position + 1} of ${answers.length + further}` : undefined,
	);
	return page(
		several ? `Review ${answers.length} calls` : 'Review a call',
		markup`
<p class="quiet">An agent in the workflow “${visible(workflow)}” is waiting. What is not decided by ${moment(deadline, timeZone)} will not run.</p>
${own}${decidedNote(decided)}${form}
${further > 0 && markup`<p class="quiet">${further} more will follow on the next page.</p>`}`,
	);
}
