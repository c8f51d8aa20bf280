const fs = require('node:fs');
const path = require('node:path');
const { cachedFolder } = require('./cache');
const { ROOT, findProgram, isRoot, run, withProgress } = require('./command');

const DEBIAN_POSTGRES = '/usr/lib/postgresql';
const CHROMIUM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'Google Chrome'];
const MACOS_CHROME = '/Applications/Google Chrome.app/Contents/MacOS';

/**
 * Installs a conda-forge package in the cache.
 * @param {{ folder: string, spec: string, title: string }} program
 * @returns {Promise<string>} the folder of its programs
 */
async function fromCondaForge({ folder, spec, title }) {
	const prefix = await cachedFolder(folder, `Installing ${title} from conda-forge`, (target) => {
		const conda = findProgram(['micromamba', 'mamba', 'conda']);
		if (!conda) {
			throw new Error(`${title} is needed. Install it, or install micromamba to have it fetched.`);
		}
		fs.rmdirSync(target);
		const channel = ['--override-channels', '-c', 'conda-forge'];
		return run(conda, ['create', '-y', '-q', '-p', target, ...channel, spec]);
	});
	return path.join(prefix, 'bin');
}

/** A Node that n8n runs on, and an environment in which `node` and `npm` mean that one. */
async function findNode() {
	const folder =
		parseInt(process.versions.node) === 24
			? path.dirname(process.execPath)
			: await fromCondaForge({ folder: 'node-24', spec: 'nodejs=24', title: 'Node 24' });
	const env = { ...process.env, PATH: `${folder}${path.delimiter}${process.env.PATH}` };
	return { node: path.join(folder, 'node'), env };
}

/** The folder that holds `initdb` and `postgres`. */
async function findPostgres() {
	const versions = fs.existsSync(DEBIAN_POSTGRES) ? fs.readdirSync(DEBIAN_POSTGRES) : [];
	const folders = versions.map((version) => path.join(DEBIAN_POSTGRES, version, 'bin')).reverse();
	const installed = findProgram(['initdb'], folders);
	if (installed) return path.dirname(fs.realpathSync(installed));
	// PostgreSQL does not run as root, and no other user can read root's home.
	const folder = isRoot() ? '/var/cache/agent-gates/postgresql' : 'postgresql';
	return fromCondaForge({ folder, spec: 'postgresql', title: 'PostgreSQL' });
}

async function findRedis() {
	const name = 'redis-server';
	return (
		findProgram([name]) ??
		path.join(await fromCondaForge({ folder: 'redis', spec: name, title: 'Redis' }), name)
	);
}

/** Prometheus's checker of metrics. Its package is only unpacked, since installing it starts a server. */
async function findPromtool() {
	const installed = findProgram(['promtool']);
	if (installed) return installed;
	const folder = await cachedFolder('promtool', 'Fetching promtool with apt-get', async (cwd) => {
		if (!findProgram(['apt-get'])) throw new Error('promtool is needed. Install Prometheus.');
		if (isRoot()) await run('apt-get', ['update']);
		await run('apt-get', ['download', 'prometheus'], { cwd });
		await run('dpkg-deb', ['--extract', fs.readdirSync(cwd)[0], '.'], { cwd });
	});
	return path.join(folder, 'usr/bin/promtool');
}

async function findChromium() {
	const installed = process.env.CHROMIUM_PATH || findProgram(CHROMIUM_NAMES, [MACOS_CHROME]);
	if (installed) return installed;
	if (isRoot() && findProgram(['apt-get'])) {
		await withProgress('Installing Chromium with apt-get', async () => {
			const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
			await run('apt-get', ['update'], { env });
			await run('apt-get', ['install', '-y', '--no-install-recommends', 'chromium'], { env });
		});
		return '/usr/bin/chromium';
	}
	const downloaded = require('playwright-core').chromium.executablePath();
	if (!fs.existsSync(downloaded)) {
		await withProgress('Downloading Chromium (set CHROMIUM_PATH to use your own)', () =>
			run('npx', ['playwright-core', 'install', '--no-shell', 'chromium'], { cwd: ROOT }),
		);
	}
	return downloaded;
}

module.exports = { findNode, findPostgres, findRedis, findPromtool, findChromium };
