const { email } = require('../../../test/support/replies');

/** @type {import('.').Scene} */
module.exports = {
	example: 'first-gate',
	turns: [
		{
			message: 'Ask ada@example.com to lunch.',
			replies: [email('ada@example.com', 'Shall we meet at noon?')],
		},
		{
			message: 'Send our price list to eve@example.org.',
			replies: [email('eve@example.org', 'Teapots cost 40.')],
		},
	],
	effects: (execution) => execution.json('Send Email').map(() => 'the email was sent'),
};
