const { proposal } = require('../../../test/support/replies');

/** @type {import('.').Scene} */
module.exports = {
	example: 'sql',
	turns: [
		{
			message: 'How much have we sold in all?',
			replies: [proposal('execute_sql', { query: 'SELECT sum(total) AS sold FROM orders' })],
		},
		{
			message: 'Tidy up the old orders.',
			replies: [proposal('execute_sql', { query: 'DELETE FROM orders' })],
		},
	],
	effects: (execution) =>
		execution.json('Run Query').map((row) => `PostgreSQL gave ${JSON.stringify(row)}`),
};
