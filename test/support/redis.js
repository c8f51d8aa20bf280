const { findRedis } = require('../../scripts/setup/programs');
const { LOOPBACK, freePort } = require('./ports');
const { startService } = require('./service');

/** A throwaway Redis on loopback, which keeps nothing on disk. */
async function startRedis() {
	const port = await freePort();
	const server = await startService({
		name: 'Redis',
		command: [await findRedis(), '--bind', LOOPBACK, '--port', String(port), '--save', ''],
		isReady: (log) => log.includes('Ready to accept connections'),
	});
	return { host: LOOPBACK, port, stop: () => server.stop() };
}

module.exports = { startRedis };
