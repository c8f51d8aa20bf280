import { defineReasons } from '../base/finding';

export const reasons = defineReasons({
	'approval.failed': {
		verdict: 'block',
		meaning:
			"The library's `onReview`, or an MCP client's form, failed or gave no decision that counts.",
		feedback: 'Its review could not be finished. Do not retry; tell the user.',
	},
	'predicate.refused': {
		verdict: 'block',
		meaning: 'A predicate given to the library did not return `true`.',
		feedback: 'The call is not permitted.',
	},
	'predicate.failed': {
		verdict: 'block',
		meaning: 'A predicate given to the library threw an error.',
		feedback: 'The call could not be checked.',
	},
});
