import type { Unchecked } from '../decision';
import type { Objection } from './objection';
import { isComparable } from './relevance';

/** What could not be looked for in the language of a counter-position that passed. */
export function uncheckedIn(objection: Objection): Unchecked | undefined {
	const message = whyUnchecked(objection);
	return message ? { check: 'counter-position', path: 'counter_position', message } : undefined;
}

function whyUnchecked(objection: Objection): string | undefined {
	if (!objection.certain) {
		return 'The counter-position was checked for its shape only, as the gate cannot read its language in full. Praise, boilerplate, another subject, advice against the call or an instruction to the reviewer may have passed. Only a judge can tell.';
	}
	return isComparable(objection)
		? undefined
		: 'Whether the counter-position is about this call was not checked: that needs it and the reason to be in English. Only a judge can tell.';
}
