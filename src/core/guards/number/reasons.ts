import { defineReasons } from '../../../base/finding';

export const reasons = defineReasons({
	'number.too-low': {
		verdict: 'block',
		meaning: 'The number is below `min`.',
		feedback: 'A number is lower than permitted.',
	},
	'number.too-high': {
		verdict: 'block',
		meaning: 'The number is above `max`.',
		feedback: 'A number is higher than permitted.',
	},
});
