import { defineReasons } from '../base/finding';

export const reasons = defineReasons({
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
