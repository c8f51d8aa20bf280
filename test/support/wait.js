const { setTimeout: sleep } = require('node:timers/promises');

/**
 * Polls until `probe` gives something truthy, and returns that.
 * @template T
 * @param {string} what completes "Timed out waiting for"
 * @param {() => T | Promise<T>} probe
 * @returns {Promise<Exclude<T, false | null | undefined>>}
 */
async function waitFor(what, probe, timeoutMs = 120_000) {
	const deadline = Date.now() + timeoutMs;
	for (let pause = 20; Date.now() < deadline; pause = Math.min(pause * 1.5, 400)) {
		const found = await probe();
		if (found) return /** @type {Exclude<T, false | null | undefined>} */ (found);
		await sleep(pause);
	}
	throw new Error(`Timed out waiting for ${what}`);
}

module.exports = { waitFor };
