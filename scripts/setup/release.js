const fs = require('node:fs');
const path = require('node:path');
const { cachedFolder } = require('./cache');
const { ROOT, run } = require('./command');
const { findNode } = require('./programs');

/** The commit of version 0.1.0, from which users upgrade. */
const RELEASE = '3c392d88bf7348fc88f332379251a1b414f4b29a';

/**
 * Builds the release from this repository's history, in the cache.
 * @returns {Promise<string>} the path of its tarball
 */
async function packRelease() {
	const name = `release-${RELEASE.slice(0, 7)}`;
	const folder = await cachedFolder(name, 'Building the release', async (cwd) => {
		const source = path.join(cwd, 'package');
		await checkOut(source);
		await build(source);
		await run('tar', ['-czf', 'release.tgz', 'package/package.json', 'package/dist'], { cwd });
		fs.rmSync(source, { recursive: true });
	});
	return path.join(folder, 'release.tgz');
}

/** @param {string} folder */
async function checkOut(folder) {
	const archive = path.join(folder, 'source.tar');
	fs.mkdirSync(folder);
	await run('git', ['archive', '--output', archive, RELEASE], { cwd: ROOT }).catch((error) => {
		throw new Error(
			`The upgrade test builds the release from commit ${RELEASE}, which this checkout lacks. In a shallow clone, run "git fetch --unshallow".\n${error.message}`,
		);
	});
	await run('tar', ['-xf', archive], { cwd: folder });
}

/**
 * Does what the release's `npm run build` does, without its gigabyte of development dependencies.
 * @param {string} cwd
 */
async function build(cwd) {
	const compiler = [require.resolve('typescript/bin/tsc'), '--noCheck', '--declaration', 'false'];
	const types = ['--typeRoots', path.join(ROOT, 'node_modules/@types')];
	await run((await findNode()).node, [...compiler, ...types], { cwd });
	const { include } = JSON.parse(fs.readFileSync(path.join(cwd, 'tsconfig.json'), 'utf8'));
	for (const folder of include) {
		fs.cpSync(path.join(cwd, folder), path.join(cwd, 'dist', folder), {
			recursive: true,
			filter: (file) => !file.endsWith('.ts'),
		});
	}
}

module.exports = { packRelease };
