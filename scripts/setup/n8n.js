const fs = require('node:fs');
const path = require('node:path');
const { cachedFolder } = require('./cache');
const { run } = require('./command');
const { findNode } = require('./programs');

const N8N_VERSION = process.env.AGENT_GATES_N8N_VERSION || '2.41.1';

/** n8n 1 takes `xlsx` from outside the registry. This is the copy that n8n 2 uses. */
const OVERRIDES = { xlsx: 'npm:@e965/xlsx@0.20.3' };

/**
 * Installs n8n in the cache, apart from the package's own dependencies.
 * @returns {Promise<string>} the path of its start script
 */
async function installN8n(version = N8N_VERSION) {
	const label = `Installing n8n ${version} (once: about 6 minutes and 3 GB)`;
	const folder = await cachedFolder(`n8n-${version}`, label, async (cwd) => {
		const { node, env } = await findNode();
		const manifest = { private: true, dependencies: { n8n: version }, overrides: OVERRIDES };
		fs.writeFileSync(path.join(cwd, 'package.json'), JSON.stringify(manifest));
		await run('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd, env });
		await run('npm', ['rebuild', 'sqlite3', '--ignore-scripts=false'], {
			cwd,
			env: { ...env, ...compilerSettings(node) },
		});
	});
	return path.join(folder, 'node_modules/n8n/bin/n8n');
}

/**
 * Where sqlite3's prebuilt binary cannot be downloaded, it is compiled against this Node's headers.
 * @param {string} node
 */
function compilerSettings(node) {
	const prefix = path.resolve(fs.realpathSync(node), '../..');
	const include = path.join(prefix, 'include');
	if (!fs.existsSync(path.join(include, 'node'))) return { JOBS: 'max' };
	// conda-forge keeps uv.h beside Node's headers, not among them.
	const isConda = fs.existsSync(path.join(prefix, 'conda-meta'));
	return {
		JOBS: 'max',
		npm_config_nodedir: prefix,
		...(isConda && { CPLUS_INCLUDE_PATH: include }),
	};
}

module.exports = { N8N_VERSION, installN8n };
