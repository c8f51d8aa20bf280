const { spawn } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { waitFor } = require('./wait');

/**
 * @typedef {object} Service
 * @property {number} pid
 * @property {() => string} log everything that it has printed
 * @property {(signal?: NodeJS.Signals) => Promise<void>} stop by default as `kill -9` does
 */

/**
 * Starts a server process and waits until it is ready. It does not outlive this process.
 * @param {object} options
 * @param {string} options.name
 * @param {string[]} options.command
 * @param {import('node:child_process').SpawnOptions} [options.spawnOptions]
 * @param {(log: string) => unknown} options.isReady
 * @returns {Promise<Service>}
 */
async function startService({ name, command, spawnOptions, isReady }) {
	const child = spawn(process.execPath, [path.join(__dirname, 'tether.js')], {
		stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
		detached: true,
	});
	let log = '';
	let pid = 0;
	let hasEnded = false;
	for (const stream of [child.stdout, child.stderr]) {
		stream?.setEncoding('utf8').on('data', (text) => (log += text));
	}
	const ended = new Promise((resolve) => child.once('exit', () => resolve((hasEnded = true))));
	child.once('message', (message) => (pid = Number(message)));
	child.send({ command, spawnOptions });

	/** @type {Service['stop']} */
	const stop = async (signal = 'SIGKILL') => {
		if (child.connected) child.send({ signal }, () => {});
		await ended;
	};
	try {
		await waitFor(`${name} to start`, () => hasEnded || (pid && isReady(log)), 300_000);
		if (hasEnded) throw new Error(`${name} ended while it was starting`);
	} catch (error) {
		await stop();
		throw new Error(`${/** @type {Error} */ (error).message}:\n${log.slice(-4000)}`);
	}
	return { pid, log: () => log, stop };
}

/** @param {string} name */
const temporaryFolder = (name) =>
	fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), `agent-gates-${name}-`)));

/** @param {string} folder */
const removeFolder = (folder) => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });

module.exports = { startService, temporaryFolder, removeFolder };
