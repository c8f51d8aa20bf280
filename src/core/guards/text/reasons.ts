import { defineReasons } from '../../../base/finding';

export const reasons = defineReasons({
	'text.too-long': {
		verdict: 'block',
		meaning: 'The text has more characters than `maxLength`.',
		feedback: 'A text is too long. Shorten it.',
	},
	'text.not-listed': {
		verdict: 'block',
		meaning: 'The text is not one of `oneOf`.',
		feedback: 'A value is not one of the permitted ones.',
	},
	'text.not-allowed': {
		verdict: 'block',
		meaning: 'The text matches no pattern in `allow`.',
		feedback: 'A text does not have the permitted form.',
	},
	'text.denied': {
		verdict: 'block',
		meaning: 'The text holds a match of a pattern in `deny`.',
		feedback: 'A text holds something that is not permitted.',
	},
});
