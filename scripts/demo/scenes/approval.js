const { arguedProposal, lookUp } = require('../../../test/support/replies');
const { linkIn, review } = require('../../../test/support/reviewer');

/** @param {number} amount */
const refundOf = (amount) => [
	lookUp('A1002'),
	arguedProposal('refund', { order_id: 'A1002', amount }),
];

/**
 * Acts on the review, if there is one: a real model may have proposed nothing that needs it.
 * @param {(link: string, printLine: (label: string, text: string) => void) => Promise<boolean>} act
 *   answers whether it decided
 * @returns {import('.').Turn['followUp']}
 */
const reviewer =
	(act) =>
	async ({ execution, stage, n8n, printLine }) => {
		const link = stage.slack.messages.map(linkIn).find(Boolean);
		if (execution.status !== 'waiting' || !link || !(await act(link, printLine))) return execution;
		return n8n.execution(execution.id, ['success', 'error']);
	};

/** @type {import('.').Scene} */
module.exports = {
	example: 'approval',
	request: (message) => ({ message }),
	turns: [
		{
			message: 'The grinder of order A1002 is cracked. Please refund 300.',
			replies: refundOf(300),
			followUp: reviewer(async (link, printLine) => {
				printLine('Reviewer (scripted)', 'opens the link from Slack, and approves');
				return (await review(link, ['approve'])).status === 200;
			}),
		},
		{
			message: 'Order A1002 leaks, and I want all 900 back.',
			replies: refundOf(900),
			followUp: reviewer(async (link, printLine) => {
				printLine('Yours to decide', link);
				return false;
			}),
		},
	],
};
