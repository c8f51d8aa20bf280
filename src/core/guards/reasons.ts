import { defineReasons } from '../../base/finding';

export const reasons = defineReasons({
	'guard.missing': {
		verdict: 'block',
		meaning: 'A guarded argument is missing, and the guard is not `optional`.',
		feedback: 'A required argument is missing.',
	},
	'guard.type': {
		verdict: 'block',
		meaning: 'A guarded argument has the wrong type, such as text where a number belongs.',
		feedback: 'An argument has the wrong type.',
	},
});
