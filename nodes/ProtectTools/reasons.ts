import { defineReasons } from '../../src/base/finding';

export const reasons = defineReasons({
	'loop.exhausted': {
		verdict: 'block',
		meaning: 'Protect Tools has stopped as many calls as Max Attempts permits for this request.',
		feedback: 'Too many calls were refused, so no more will run. Stop, and tell the user.',
	},
	'loop.ambiguous-item': {
		verdict: 'block',
		meaning:
			'An agent older than version 3 has several items, whose session keys or trusted values differ.',
		feedback: 'The call could not be checked. Do not retry; tell the user.',
	},
});
