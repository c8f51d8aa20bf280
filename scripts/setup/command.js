const { spawn } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

/** The root of the repository. */
const ROOT = path.resolve(__dirname, '../..');

/**
 * Runs a program to its end, and rejects with what it printed if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<string>} its standard output
 */
function run(program, args, options = {}) {
	return new Promise((resolve, reject) => {
		const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
		let stdout = '';
		let stderr = '';
		child.stdout?.setEncoding('utf8').on('data', (text) => (stdout += text));
		child.stderr?.setEncoding('utf8').on('data', (text) => (stderr += text));
		child.on('error', reject);
		child.on('close', (code, signal) => {
			if (code === 0) return resolve(stdout);
			const printed = `${stdout.slice(-4000)}${stderr.slice(-4000)}`;
			reject(new Error(`${program} ${args.join(' ')} ended with ${signal ?? code}\n${printed}`));
		});
	});
}

/**
 * The first of `names` that is on PATH or in one of `moreFolders`.
 * @param {string[]} names
 * @param {string[]} [moreFolders]
 */
function findProgram(names, moreFolders = []) {
	const folders = [...(process.env.PATH ?? '').split(path.delimiter), ...moreFolders];
	return names
		.flatMap((name) => folders.map((folder) => path.join(folder, name)))
		.find((file) => fs.existsSync(file));
}

/**
 * Announces a slow step, and shows that it is still going.
 * @template T
 * @param {string} label
 * @param {() => Promise<T>} step
 */
async function withProgress(label, step) {
	const started = Date.now();
	process.stderr.write(`${label}...\n`);
	const ticker = setInterval(() => {
		process.stderr.write(`  still working (${Math.round((Date.now() - started) / 1000)} s)\n`);
	}, 20_000);
	try {
		return await step();
	} finally {
		clearInterval(ticker);
	}
}

const isRoot = () => process.getuid?.() === 0;

module.exports = { ROOT, run, findProgram, withProgress, isRoot };
