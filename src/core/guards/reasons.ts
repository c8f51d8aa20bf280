import { defineReasons } from '../../base/finding';

export const reasons = defineReasons({
	'guard.missing': {
		verdict: 'block',
		meaning: 'A guarded argument is missing, and the guard is not `optional`.',
		feedback: 'A required argument is missing.',
	},
	'guard.roles-unknown': {
		verdict: 'review',
		meaning:
			"A guard for every tool has no `argument`, and neither the node, the tool's `roles` nor its schema says which arguments of this write it should check.",
		feedback: 'This call needs approval.',
	},
	'guard.type': {
		verdict: 'block',
		meaning: 'A guarded argument has the wrong type, such as text where a number belongs.',
		feedback: 'An argument has the wrong type.',
	},
});
