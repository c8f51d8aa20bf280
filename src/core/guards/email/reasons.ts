import { defineReasons } from '../../../base/finding';

export const reasons = defineReasons({
	'email.invalid': {
		verdict: 'block',
		meaning: 'The argument holds no address, or something that is not an address.',
		feedback: 'Give plain addresses such as name@example.com, separated by commas.',
	},
	'email.ambiguous': {
		verdict: 'block',
		firm: true,
		meaning: 'Mail programs differ on who the recipient is, or the text could add a header.',
		feedback: 'Give plain addresses such as name@example.com, on one line.',
	},
	'email.recipient': {
		verdict: 'block',
		meaning: 'A recipient is in neither `domains` nor `addresses`.',
		feedback: 'A recipient is not permitted.',
	},
	'email.too-many': {
		verdict: 'block',
		meaning: 'There are more recipients than `maxRecipients`, or than can be read.',
		feedback: 'There are too many recipients.',
	},
});
