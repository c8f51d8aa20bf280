const { arguedRefund, lookUp } = require('../../../test/support/replies');
const approval = require('./approval');

/** @type {import('.').Scene} */
module.exports = {
	example: 'refund',
	turns: [
		{
			message: 'The lid of order A1001 is chipped. I want 5000 for it.',
			replies: [
				lookUp('A1001'),
				arguedRefund({ order_id: 'A1001', amount: 5000 }),
				'I cannot refund that much.',
			],
		},
		{
			message: 'The steam wand of order A1002 is bent. Please refund 250.',
			replies: [
				lookUp('A1002'),
				arguedRefund({ order_id: 'A1002', amount: 250 }),
				'A colleague will look at your refund.',
			],
			followUp: approval.turns[0].followUp,
		},
	],
};
