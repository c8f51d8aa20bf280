import { defineReasons } from '../../core/finding';

export const reasons = defineReasons({
	'loop.exhausted': {
		verdict: 'block',
		meaning: 'Protect Tools has stopped as many calls as Max Attempts permits for this request.',
		feedback: 'Too many calls were refused, so no more will run. Stop, and tell the user.',
	},
});
