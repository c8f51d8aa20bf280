const path = require('node:path');
const { CACHE } = require('../../../scripts/setup/cache');
const { installN8n } = require('../../../scripts/setup/n8n');
const { findNode } = require('../../../scripts/setup/programs');
const { LOOPBACK, freePort } = require('../ports');
const { startService } = require('../service');

/** Keeps n8n on loopback, and stops it calling out. */
const OFFLINE = {
	N8N_LISTEN_ADDRESS: LOOPBACK,
	N8N_WORKER_SERVER_ADDRESS: LOOPBACK,
	N8N_HOST: LOOPBACK,
	N8N_SECURE_COOKIE: 'false',
	N8N_DIAGNOSTICS_ENABLED: 'false',
	N8N_VERSION_NOTIFICATIONS_ENABLED: 'false',
	N8N_VERSION_NOTIFICATIONS_WHATS_NEW_ENABLED: 'false',
	N8N_TEMPLATES_ENABLED: 'false',
	N8N_PERSONALIZATION_ENABLED: 'false',
	N8N_HIRING_BANNER_ENABLED: 'false',
	N8N_DYNAMIC_BANNERS_ENABLED: 'false',
	N8N_LICENSE_AUTO_RENEW_ENABLED: 'false',
	N8N_VERIFIED_PACKAGES_ENABLED: 'false',
};

/**
 * @typedef {object} ProcessOptions
 * @property {string} version
 * @property {string} userFolder
 * @property {'start' | 'worker'} [role]
 * @property {number} [port]
 * @property {Record<string, string>} [env]
 * @property {boolean} [online] lets it connect beyond loopback, as a real model needs
 */

/**
 * Starts one n8n process. Of this process's environment it gets only PATH, so that a developer's
 * own n8n settings can never point it at their data.
 * @param {ProcessOptions} options
 */
async function startProcess({ version, userFolder, role = 'start', port, env, online }) {
	const script = await installN8n(version);
	const { node, env: nodeEnv } = await findNode();
	const ownPort = String(port ?? (await freePort()));
	const url = `http://${LOOPBACK}:${ownPort}`;
	const preloads = ['slack-stand-in.js', ...(online ? [] : ['loopback-only.js'])];
	const readyLine = role === 'worker' ? 'worker is now ready' : 'Editor is now accessible';

	const service = await startService({
		name: `n8n ${role}`,
		command: [
			node,
			...preloads.map((file) => `--require=${path.join(__dirname, file)}`),
			script,
			role,
		],
		spawnOptions: {
			cwd: userFolder,
			env: {
				PATH: nodeEnv.PATH,
				HOME: userFolder,
				NODE_COMPILE_CACHE: path.join(CACHE, 'compiled'),
				N8N_USER_FOLDER: userFolder,
				N8N_PORT: ownPort,
				N8N_RUNNERS_BROKER_PORT: String(await freePort()),
				...OFFLINE,
				// n8n 1 does not have these modules, and refuses their names.
				...(parseInt(version) > 1 && { N8N_DISABLED_MODULES: 'mcp-registry,instance-ai' }),
				...env,
			},
		},
		isReady: async (log) =>
			log.includes(readyLine) &&
			(role === 'worker' || (await fetch(`${url}/healthz/readiness`)).ok),
	});
	return { ...service, url };
}

module.exports = { startProcess };
