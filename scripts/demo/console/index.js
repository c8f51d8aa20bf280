const path = require('node:path');
const { publishConsole } = require('../../../test/support/console');
const { printLine } = require('../report');
const { playDay } = require('./day');

/**
 * Gives n8n's store a past, and publishes a console on it.
 * @param {import('../scenes').N8n & { userFolder: string }} n8n
 * @returns {Promise<() => void>} prints the way in
 */
async function openConsole(n8n) {
	const calls = await playDay(path.join(n8n.userFolder, '.n8n/agent-gates'));
	const { url, login } = await publishConsole(n8n, { path: 'agent-gates' });
	return () => {
		console.log(`\nThe console is open at ${url}`);
		printLine('User', login.user);
		printLine('Password', login.password);
		printLine(
			'It shows',
			`the above, after a made-up day of ${calls} calls in workflows marked (sample)`,
		);
	};
}

module.exports = { openConsole };
