import { defineReasons } from '../base/finding';

const DO_NOT_RETRY = 'The gate could not finish its work. Do not retry; tell the user.';

export const reasons = defineReasons({
	'gate.error': {
		verdict: 'block',
		meaning: 'A check or a node parameter failed with an error, which the message gives.',
		feedback: DO_NOT_RETRY,
	},
	'store.unavailable': {
		verdict: 'block',
		meaning: 'The decision could not be recorded, so nothing is allowed.',
		feedback: DO_NOT_RETRY,
	},
});
