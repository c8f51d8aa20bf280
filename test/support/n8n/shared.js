const { startListener } = require('../listener');
const { N8nClient } = require('./client');
const { startN8n } = require('./instance');

/**
 * Offers one n8n to all the test files of a run. It starts when the first of them asks, so a run
 * whose files all bring their own does not pay for it.
 */
async function offerSharedN8n() {
	/** @type {ReturnType<typeof startN8n> | undefined} */
	let starting;
	const desk = await startListener(async ({ path }) => {
		const n8n = await (starting ??= startN8n());
		return path === '/log' ? n8n.log() : n8n.session;
	});
	process.env.AGENT_GATES_SHARED_N8N = desk.url;
	return async function stop() {
		await desk.stop();
		const n8n = await starting?.catch(() => undefined);
		await n8n?.stop();
	};
}

/** The n8n that the test files of a run share. Do not stop it or change its settings. */
async function sharedN8n() {
	const desk = process.env.AGENT_GATES_SHARED_N8N;
	if (!desk) throw new Error('The shared n8n is for tests under test/n8n/. Use startN8n here.');
	/** @param {string} route */
	const ask = async (route) => {
		const response = await fetch(desk + route, { headers: { connection: 'close' } });
		const answer = JSON.parse(await response.text());
		if (!response.ok) throw new Error(answer.error.message);
		return answer;
	};
	return Object.assign(new N8nClient(await ask('/session')), { log: () => ask('/log') });
}

module.exports = { offerSharedN8n, sharedN8n };
