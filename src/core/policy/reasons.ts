import { defineReasons } from '../../base/finding';

export const reasons = defineReasons({
	'policy.invalid': {
		verdict: 'block',
		meaning: 'The policy cannot be used. The message names the key and the fix.',
		feedback: 'The gate is not set up correctly. Do not retry; tell the user.',
	},
});
