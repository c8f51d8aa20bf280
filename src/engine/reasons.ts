import { defineReasons } from '../base/finding';

const DO_NOT_RETRY = 'The gate could not finish its work. Do not retry; tell the user.';

export const reasons = defineReasons({
	'gate.error': {
		verdict: 'block',
		meaning: 'A check or a node parameter failed with an error, which the message gives.',
		feedback: DO_NOT_RETRY,
	},
	'gate.together': {
		verdict: 'block',
		meaning:
			'The item goes to several nodes, and the call of another was stopped. The verdict is that of the other call.',
		feedback: 'It can run only together with another step.',
	},
	'gate.paused': {
		verdict: 'block',
		firm: true,
		meaning:
			'Writes are paused, for the store or for this workflow. This blocks in log-only mode too.',
		feedback: 'All changes are paused for now. Do not retry; tell the user.',
	},
	'store.unavailable': {
		verdict: 'block',
		meaning: 'The decision could not be recorded, so nothing is allowed.',
		feedback: DO_NOT_RETRY,
	},
});
