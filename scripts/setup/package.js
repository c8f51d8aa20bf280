const fs = require('node:fs');
const path = require('node:path');
const manifest = require('../../package.json');
const { include: sourceFolders } = require('../../tsconfig.json');
const { cachedFolder, fingerprint } = require('./cache');
const { ROOT, run, withProgress } = require('./command');
const { findNode } = require('./programs');

const PACKED = path.join(ROOT, '.packed');

/** The flags with which n8n installs a community package's dependencies. */
const N8N_INSTALL_FLAGS = [
	'--audit=false',
	'--fund=false',
	'--bin-links=false',
	'--install-strategy=shallow',
	'--ignore-scripts=true',
	'--package-lock=false',
];

/**
 * Builds and packs the package, unless its source is as it was the last time.
 * @returns {Promise<string>} the path of the tarball
 */
async function packPackage() {
	const folder = path.join(PACKED, sourceFingerprint());
	const tarball = path.join(folder, `${manifest.name}-${manifest.version}.tgz`);
	if (fs.existsSync(tarball) && fs.existsSync(path.join(ROOT, 'dist'))) return tarball;

	const { env } = await findNode();
	await withProgress('Building and packing the package', async () => {
		fs.rmSync(PACKED, { recursive: true, force: true });
		fs.mkdirSync(folder, { recursive: true });
		await run('npm', ['run', 'build'], { cwd: ROOT, env });
		await run('npm', ['pack', '--ignore-scripts', '--pack-destination', folder], {
			cwd: ROOT,
			env,
		});
	});
	return tarball;
}

function sourceFingerprint() {
	const inputs = [...sourceFolders, 'icons', 'package.json', 'tsconfig.json', 'gulpfile.js'];
	const files = inputs.flatMap((input) => filesUnder(path.join(ROOT, input)));
	return fingerprint(files.flatMap((file) => [file, fs.readFileSync(file)]));
}

/**
 * @param {string} entry
 * @returns {string[]}
 */
function filesUnder(entry) {
	const stats = fs.statSync(entry, { throwIfNoEntry: false });
	if (!stats?.isDirectory()) return stats ? [entry] : [];
	return fs.readdirSync(entry).flatMap((name) => filesUnder(path.join(entry, name)));
}

/**
 * Installs a tarball by the steps of n8n's community-packages service: unpack it, then install its
 * runtime dependencies alone, without scripts. The dependencies are installed once and linked.
 * @param {string} tarball
 * @param {string} userFolder n8n's N8N_USER_FOLDER
 * @returns {Promise<string>} the folder of the installed package
 */
async function installPackage(tarball, userFolder) {
	const folder = path.join(userFolder, '.n8n/nodes/node_modules', manifest.name);
	fs.mkdirSync(folder, { recursive: true });
	await run('tar', ['-xzf', tarball, '-C', folder, '--strip-components=1']);

	const { dependencies } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
	const wanted = JSON.stringify({ private: true, dependencies });
	const installed = await cachedFolder(
		`dependencies/${fingerprint([wanted])}`,
		"Installing the package's dependencies as n8n does",
		async (cwd) => {
			fs.writeFileSync(path.join(cwd, 'package.json'), wanted);
			await run('npm', ['install', ...N8N_INSTALL_FLAGS], { cwd, env: (await findNode()).env });
		},
	);
	fs.symlinkSync(path.join(installed, 'node_modules'), path.join(folder, 'node_modules'));
	return folder;
}

module.exports = { packPackage, installPackage };
