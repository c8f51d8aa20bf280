const { randomInt } = require('node:crypto');
const { once } = require('node:events');
const net = require('node:net');

const LOOPBACK = '127.0.0.1';

/**
 * Starts a server on loopback, and returns its port.
 * @param {net.Server} server
 */
async function listen(server, port = 0) {
	await once(server.listen(port, LOOPBACK), 'listening');
	return /** @type {net.AddressInfo} */ (server.address()).port;
}

/**
 * A port for another process to listen on. It lies below the range that the system hands out, so
 * no outgoing connection takes it while that process starts or restarts.
 * @returns {Promise<number>}
 */
async function freePort() {
	const probe = net.createServer();
	try {
		const port = await listen(probe, randomInt(12_000, 32_000));
		await once(probe.close(), 'close');
		return port;
	} catch (error) {
		if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EADDRINUSE') throw error;
		return freePort();
	}
}

module.exports = { LOOPBACK, listen, freePort };
