const { createHash } = require('node:crypto');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { withProgress } = require('./command');

/** Holds what is slow to install. Every checkout on the machine shares it. */
const CACHE = path.resolve(
	process.env.AGENT_GATES_CACHE ||
		path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'), 'agent-gates'),
);

/**
 * A folder of the cache, filled on first use.
 *
 * While `fill` runs, a marker beside the folder names this process. Others wait for it, and start
 * again if that process has died, so an interrupted install is never taken for a finished one.
 * @param {string} name relative to the cache, or absolute
 * @param {string} label what to show while it is filled
 * @param {(folder: string) => Promise<unknown>} fill
 */
async function cachedFolder(name, label, fill) {
	const folder = path.resolve(CACHE, name);
	const marker = `${folder}.unfinished`;
	const isReady = () => fs.existsSync(folder) && !fs.existsSync(marker);
	const remove = (/** @type {string} */ target) =>
		fs.rmSync(target, { recursive: true, force: true });

	fs.mkdirSync(path.dirname(folder), { recursive: true });
	for (let waits = 0; !isReady(); waits++) {
		if (!claim(marker)) {
			if (waits % 120 === 10) process.stderr.write(`Waiting for the process named in ${marker}\n`);
			await sleep(500);
			continue;
		}
		try {
			remove(folder);
			fs.mkdirSync(folder);
			await withProgress(label, () => fill(folder));
		} catch (error) {
			remove(folder);
			throw error;
		} finally {
			remove(marker);
		}
	}
	return folder;
}

/** @param {string} marker */
function claim(marker) {
	try {
		const owner = Number(fs.readFileSync(marker, 'utf8'));
		if (owner === 0 || isAlive(owner)) return false;
		fs.writeFileSync(marker, String(process.pid));
		return true;
	} catch (error) {
		if (codeOf(error) !== 'ENOENT') throw error;
	}
	try {
		fs.writeFileSync(marker, String(process.pid), { flag: 'wx' });
		return true;
	} catch (error) {
		if (codeOf(error) !== 'EEXIST') throw error;
		return false;
	}
}

/** @param {number} pid */
function isAlive(pid) {
	try {
		return process.kill(pid, 0);
	} catch (error) {
		return codeOf(error) === 'EPERM';
	}
}

/** @param {unknown} error */
const codeOf = (error) => /** @type {NodeJS.ErrnoException} */ (error).code;

/**
 * A short name that changes whenever one of the parts does.
 * @param {(string | Buffer)[]} parts
 */
function fingerprint(parts) {
	const hash = createHash('sha256');
	for (const part of parts) hash.update(part).update('\0');
	return hash.digest('hex').slice(0, 16);
}

module.exports = { CACHE, cachedFolder, fingerprint };
