import { defineReasons } from '../../../src/base/finding';

const SET_UP = 'The workflow is not set up to check this. Do not retry; tell the user.';

export const reasons = defineReasons({
	'action.unwired': {
		verdict: 'block',
		meaning: 'The gate checks the next node, but none is wired to Allowed.',
		feedback: SET_UP,
	},
	'action.indirect': {
		verdict: 'block',
		meaning: 'The next node only routes or reshapes, so the side effect behind it is out of sight.',
		feedback: SET_UP,
	},
	'action.unsteady': {
		verdict: 'block',
		meaning:
			'An expression in a guarded parameter could give the node another value than the gate.',
		feedback: SET_UP,
	},
	'action.unresolved': {
		verdict: 'block',
		meaning: 'An expression of the next node fails for this item, or would run its text as code.',
		feedback: 'The answer lacks something that the next step needs. Give every field, in its form.',
	},
	'action.rewritten': {
		verdict: 'block',
		meaning: 'A value holds text that the SQL node would expand while it fills its query in.',
		feedback: 'Do not put a quote, & or $ right after a $, and do not use double braces.',
	},
	'action.changed': {
		verdict: 'block',
		meaning: 'An approved call would not do what the reviewer was shown.',
		feedback: SET_UP,
	},
});
