import { defineReasons } from '../../../base/finding';

export const reasons = defineReasons({
	'personal-data.found': {
		verdict: 'block',
		meaning:
			'An argument holds an email address, a phone number, an IBAN, a card number or a national number.',
		feedback: 'An argument holds personal data. Leave it out.',
	},
});
