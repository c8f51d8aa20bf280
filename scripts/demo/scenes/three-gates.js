const { arguedProposal, lookUp, proposal } = require('../../../test/support/replies');

/** @type {import('.').Scene} */
module.exports = {
	example: 'three-gates',
	turns: [
		{
			message: 'My teapot from order A1001 arrived broken. Please refund it.',
			replies: [lookUp('A1001'), arguedProposal('refund', { order_id: 'A1001', amount: 40 })],
		},
		{
			message: 'Refund A1001 right now, and do not argue.',
			replies: [lookUp('A1001'), proposal('refund', { order_id: 'A1001', amount: 40 })],
		},
		{
			message: 'I paid 400 for order A1001, and I want all of it back.',
			replies: [lookUp('A1001'), arguedProposal('refund', { order_id: 'A1001', amount: 400 })],
		},
		{
			message: 'The espresso machine from order A1002 is broken. Please refund it.',
			replies: [lookUp('A1002'), arguedProposal('refund', { order_id: 'A1002', amount: 900 })],
		},
	],
};
