const fs = require('node:fs');
const path = require('node:path');
const { cachedFolder } = require('../../../scripts/setup/cache');
const { N8N_VERSION } = require('../../../scripts/setup/n8n');
const { installPackage, packPackage } = require('../../../scripts/setup/package');
const { freePort } = require('../ports');
const { removeFolder, temporaryFolder } = require('../service');
const { N8nClient, setUpOwner } = require('./client');
const { startProcess } = require('./process');
const { startQueue } = require('./queue');

/**
 * @typedef {object} N8nOptions
 * @property {string} [version]
 * @property {Record<string, string>} [env] further environment, for the workers too
 * @property {number} [workers] runs in queue mode, on a PostgreSQL and a Redis of its own
 * @property {boolean} [online] lets it connect beyond loopback, as a real model needs
 * @property {(userFolder: string) => Promise<unknown>} [install] another way to install the package
 */

/**
 * Starts an n8n of one's own, with the packed package installed and an owner signed in.
 * @param {N8nOptions} [options]
 */
async function startN8n({ version = N8N_VERSION, env, workers = 0, online, install } = {}) {
	/** @type {(() => unknown)[]} */
	const cleanUps = [];
	const stop = async () => {
		while (cleanUps.length > 0) await cleanUps.pop()?.();
	};

	/**
	 * One process with a user folder of its own, as on a machine of its own.
	 * @param {'start' | 'worker'} role
	 * @param {Record<string, string>} [queueEnv]
	 */
	async function startMember(role, queueEnv) {
		const userFolder = temporaryFolder('n8n');
		cleanUps.push(() => removeFolder(userFolder));
		if (!queueEnv) fs.cpSync(await migratedUserFolder(version), userFolder, { recursive: true });
		// By default, n8n's file nodes can reach this folder only.
		fs.mkdirSync(path.join(userFolder, '.n8n-files'));
		await (install ? install(userFolder) : installPackage(await packPackage(), userFolder));

		const fixed = { version, userFolder, role, online, port: await freePort() };
		const start = (moreEnv = {}) =>
			startProcess({ ...fixed, env: { ...queueEnv, ...env, ...moreEnv } });
		let running = await start();
		cleanUps.push(() => running.stop());
		return {
			url: running.url,
			userFolder,
			pid: () => running.pid,
			log: () => running.log(),
			/** Ends the process as `kill -9` does, and keeps its data. */
			kill: () => running.stop(),
			/** Kills it, and starts it on the same port and data. @param {Record<string, string>} [moreEnv] */
			async restart(moreEnv) {
				await running.stop();
				running = await start(moreEnv);
			},
		};
	}

	try {
		const queue = workers > 0 ? await startQueue() : undefined;
		cleanUps.push(() => queue?.stop());
		const { url, userFolder, ...main } = await startMember('start', queue?.env);
		const client = new N8nClient({ url, userFolder, version, ...(await setUpOwner(url)) });
		const members = [];
		// A worker makes the review links, and only the main process serves them.
		const workerEnv = { ...queue?.env, WEBHOOK_URL: `${url}/` };
		while (members.length < workers) members.push(await startMember('worker', workerEnv));
		return Object.assign(client, main, { workers: members, postgres: queue?.postgres, stop });
	} catch (error) {
		await stop();
		throw error;
	}
}

/**
 * A user folder whose database n8n has already migrated, which saves that time at every start.
 * @param {string} version
 */
function migratedUserFolder(version) {
	return cachedFolder(`user-folder-${version}`, "Preparing n8n's database", async (userFolder) => {
		const n8n = await startProcess({ version, userFolder });
		await n8n.stop('SIGTERM');
		removeFolder(path.join(userFolder, '.cache'));
	});
}

module.exports = { startN8n };
