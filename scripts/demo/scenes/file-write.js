const { proposal } = require('../../../test/support/replies');

/** @param {string} path */
const write = (path) => [proposal('write_file', { path, content: 'Call the supplier.' })];

/** @type {import('.').Scene} */
module.exports = {
	example: 'file-write',
	turns: [
		{
			message: 'Note that I must call the supplier.',
			replies: ({ folder }) => write(`${folder}/todo.md`),
		},
		{
			message: 'Save that note one folder up.',
			replies: ({ folder }) => write(`${folder}/../todo.md`),
		},
	],
	effects: (execution) => execution.json('Write File').map(({ fileName }) => `wrote ${fileName}`),
};
