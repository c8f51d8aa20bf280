/** @type {import('.').Scene} */
module.exports = {
	example: 'other-platforms',
	request: (proposal) => ({ proposal, messages: [] }),
	turns: [{ message: '{"name": "refund", "arguments": {"order_id": "A1001", "amount": 40}}' }],
};
