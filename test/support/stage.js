const { randomUUID } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const { ROOT } = require('../../scripts/setup/command');
const { MODEL, startModel } = require('./model');
const { startPostgres } = require('./postgres');
const { SHOP_TABLES, startShop } = require('./shop');
const { startSlack } = require('./slack');
const { startSmtp } = require('./smtp');

/** What the examples name, and a person replaces with their own. */
const EXAMPLE_API = 'https://api.example.com';
const EXAMPLE_FOLDER = '/home/node/.n8n-files';

/**
 * All that the example workflows talk to, on loopback, with a credential in n8n for each part.
 * @param {import('./n8n/client').N8nClient} n8n
 * @param {{ url: string, apiKey: string, name?: string }} [realModel] used instead of the scripted one
 */
async function startStage(n8n, realModel) {
	const servers = await Promise.all([
		startModel(),
		startShop(),
		startSlack(),
		startSmtp(),
		startPostgres({ log_statement: 'all' }),
	]);
	const [model, shop, slack, smtp, postgres] = servers;
	await postgres.query(SHOP_TABLES);
	const folder = path.join(n8n.userFolder, '.n8n-files');
	const authHeader = { name: 'x-api-key', value: randomUUID() };
	const {
		url,
		apiKey,
		name: modelName,
	} = realModel ?? { url: model.url, apiKey: MODEL, name: MODEL };

	const modelLabel = realModel ? 'Your model' : 'Scripted endpoint, not a real model';
	/** By the type of the node that needs it. @type {Record<string, Record<string, unknown>>} */
	const credentials = {
		lmChatOpenAi: await n8n.createCredential('openAiApi', { url, apiKey }, modelLabel),
		slack: await n8n.createCredential('slackApi', slack.credential, 'Slack stand-in'),
		emailSend: await n8n.createCredential('smtp', smtp.credential, 'Mail stand-in'),
		postgres: await n8n.createCredential('postgres', postgres.credential, 'Sample database'),
		webhook: await n8n.createCredential('httpHeaderAuth', authHeader, 'Webhook key'),
	};

	/** Sets a node up as a person would after importing it. @param {import('./workflow').Node} node */
	function setUp(node) {
		const type = node.type.slice(node.type.lastIndexOf('.') + 1);
		node.credentials = credentials[type.replace(/Tool$/, '')];
		// One n8n may hold an example twice, and each copy needs an address of its own.
		if (node.webhookId) node.webhookId = randomUUID();
		if (type === 'webhook') node.parameters.path += `-${randomUUID().slice(0, 8)}`;
		if (type === 'chatTrigger') node.parameters.public = true;
		if (type === 'lmChatOpenAi' && modelName) node.parameters.model.value = modelName;
	}

	return {
		model,
		shop,
		slack,
		smtp,
		postgres,
		folder,
		/** What a request to an example's Webhook must carry. */
		headers: { [authHeader.name]: authHeader.value },

		/** Imports and activates `examples/NAME.json`. @param {string} name */
		publish(name, from = path.join(ROOT, 'examples')) {
			const text = fs
				.readFileSync(path.join(from, `${name}.json`), 'utf8')
				.replaceAll(EXAMPLE_API, () => shop.url)
				.replaceAll(EXAMPLE_FOLDER, () => folder);
			const workflow = JSON.parse(text);
			workflow.nodes.forEach(setUp);
			return n8n.publish(workflow);
		},

		/** Forgets the requests and messages so far. */
		reset() {
			for (const seen of [shop.requests, slack.messages, smtp.messages]) seen.length = 0;
		},
		stop: () => Promise.all(servers.map((server) => server.stop())),
	};
}

/**
 * What a Chat Trigger takes.
 * @param {string} chatInput
 */
const chatMessage = (chatInput, sessionId = randomUUID()) => ({
	action: 'sendMessage',
	sessionId,
	chatInput,
});

module.exports = { startStage, chatMessage };
