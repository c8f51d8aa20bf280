import { defineReasons } from '../../../base/finding';

export const reasons = defineReasons({
	'secrets.credential': {
		verdict: 'block',
		meaning: 'An argument holds an API key, a token, a password in a URL or a private key.',
		feedback: 'An argument holds a credential. Leave it out.',
	},
	'secrets.card-number': {
		verdict: 'block',
		meaning: 'An argument holds a payment card number.',
		feedback: 'An argument holds a payment card number. Leave it out.',
	},
});
