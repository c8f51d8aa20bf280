import { defineReasons } from '../../base/finding';

export const reasons = defineReasons({
	'limit.calls': {
		verdict: 'block',
		meaning: 'The tool has been called as often as a `calls` limit permits.',
		feedback: 'This tool has been used too often. Do not retry; tell the user.',
	},
	'limit.repeats': {
		verdict: 'block',
		meaning: 'This exact call has been released as often as a `repeats` limit permits.',
		feedback: 'This exact call was already made. Do not repeat it.',
	},
	'limit.sum': {
		verdict: 'block',
		meaning: 'The call would take a `sum` over its `max`.',
		feedback: 'The call would exceed a running total. Do not split it up; tell the user.',
	},
	'limit.unreadable': {
		verdict: 'block',
		meaning: "A limit's `sum` is not a number of zero or more, or its `by` is missing.",
		feedback: 'An argument is missing or has the wrong type.',
	},
});
