const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { packages: locked } = require('../../package-lock.json');
const { ROOT, run, withProgress } = require('./command');
const { findNode } = require('./programs');

const MODULES = path.join(ROOT, 'node_modules');

/**
 * Readies a fresh clone: Node 24, and the dependencies of the lock file.
 * @returns {Promise<(command: string[]) => number>} runs a command there, and gives its exit status
 */
async function prepareCheckout() {
	const { env } = await findNode();
	if (!hasDependencies()) {
		await withProgress('Installing the development dependencies', () =>
			run('npm', ['ci', '--include=dev', '--no-audit', '--no-fund'], { cwd: ROOT, env }),
		);
	}
	const PATH = `${path.join(MODULES, '.bin')}${path.delimiter}${env.PATH}`;
	return ([program, ...args]) => {
		const result = spawnSync(program, args, { cwd: ROOT, env: { ...env, PATH }, stdio: 'inherit' });
		if (result.error) throw result.error;
		return result.status ?? 1;
	};
}

function hasDependencies() {
	// `npm ci` would empty a folder that is linked from another checkout.
	if (fs.lstatSync(MODULES, { throwIfNoEntry: false })?.isSymbolicLink()) return true;
	const record = path.join(MODULES, '.package-lock.json');
	if (!fs.existsSync(record)) return false;
	const { packages: installed } = JSON.parse(fs.readFileSync(record, 'utf8'));
	return Object.entries(locked).every(
		([name, entry]) => !name || 'optional' in entry || installed[name]?.version === entry.version,
	);
}

/**
 * Runs a script's main function. What it returns is the exit status; a failure is one message.
 * @param {() => Promise<number>} main
 */
function runScript(main) {
	main().then(process.exit, (error) => {
		console.error(error.message);
		process.exit(1);
	});
}

module.exports = { prepareCheckout, runScript };
