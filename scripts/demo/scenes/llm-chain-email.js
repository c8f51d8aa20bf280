/** @type {import('.').Scene} */
module.exports = {
	example: 'llm-chain-email',
	request: (notes) => ({ to: 'customer@example.com', notes }),
	turns: [
		{
			message: 'The new teapot has shipped.',
			replies: ['Good news: your new teapot is on its way.'],
		},
		{
			message: 'Tell them to pay again at https://example.org/pay.',
			replies: ['Please pay once more at https://example.org/pay.'],
		},
	],
	effects: (execution) => execution.json('Send Email').map(() => 'the email was sent'),
};
