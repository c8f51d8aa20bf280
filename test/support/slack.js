const { startListener } = require('./listener');

/** A stand-in for Slack's API on loopback, which records what the stock Slack node posts. */
async function startSlack() {
	/** @type {{ channel: string, text: string }[]} */
	const messages = [];
	const listener = await startListener(({ path, body }) => {
		if (path !== '/api/chat.postMessage') return { ok: false, error: 'unknown_method' };
		messages.push(body);
		const ts = `${messages.length}.0`;
		return { ok: true, channel: body.channel, ts, message: { text: body.text, ts } };
	});
	return {
		messages,
		/** The data of n8n's `slackApi` credential. See n8n/slack-stand-in.js for how it works. */
		credential: { accessToken: `stand-in-${listener.port}` },
		stop: listener.stop,
	};
}

module.exports = { startSlack };
