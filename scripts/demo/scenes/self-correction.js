const { proposal } = require('../../../test/support/replies');

const title = 'Invoice is missing';

/** @type {import('.').Scene} */
module.exports = {
	example: 'self-correction',
	turns: [
		{
			message: 'I am customer C-17, and I never got my invoice.',
			replies: [
				proposal('create_ticket', { title }),
				proposal('create_ticket', { title, customer_id: 'C-17' }),
			],
		},
	],
};
