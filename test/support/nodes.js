const { randomUUID } = require('node:crypto');
const { name: PACKAGE } = require('../../package.json');
const { N8N_VERSION } = require('../../scripts/setup/n8n');
const { MODEL } = require('./model');

const IS_N8N_1 = N8N_VERSION.startsWith('1.');
/** The newest AI Agent of the n8n under test. */
const AGENT_3 = IS_N8N_1 ? 3 : 3.1;

/**
 * @typedef {Record<string, any>} Parameters
 * @typedef {{ credentials?: Record<string, unknown>, [setting: string]: unknown }} Settings
 *   also `onError`, `alwaysOutputData`, `disabled`, `position` and the like
 * @typedef {Settings & { type: string, typeVersion: number, parameters: Parameters }} NodeSpec
 */

/** @param {string} packageName */
const nodeOf =
	(packageName) =>
	/** @type {(type: string, version: number, parameters?: Parameters, settings?: Settings) => NodeSpec} */
	(type, typeVersion, parameters = {}, settings = {}) => ({
		type: `${packageName}.${type}`,
		typeVersion,
		parameters,
		...settings,
	});

/** A stock node, such as `node('if', 2.2, { … })`. */
const node = nodeOf('n8n-nodes-base');

/** A stock AI node, such as `aiNode('chainLlm', 1.7, { … })`. */
const aiNode = nodeOf('@n8n/n8n-nodes-langchain');

/**
 * One of this package's nodes.
 * @param {string} type
 * @param {Parameters} [parameters]
 * @param {Settings} [settings]
 */
const gate = (type, parameters, settings) => nodeOf(PACKAGE)(type, 1, parameters, settings);

/** A POST trigger on a path of its own. @param {Parameters} [parameters] */
const webhook = (parameters) =>
	node('webhook', 2.1, { httpMethod: 'POST', path: randomUUID(), options: {}, ...parameters });

const noOp = () => node('noOp', 1);

/** @param {string} jsCode runs once for all items */
const code = (jsCode) => node('code', 2, { jsCode });

/**
 * A side effect: posts JSON for each item.
 * @param {string} url
 */
const post = (url, jsonBody = '={{ JSON.stringify($json) }}') =>
	node('httpRequest', 4.2, { method: 'POST', url, sendBody: true, specifyBody: 'json', jsonBody });

/**
 * A gate with a JSON policy. Evidence Gate reads the item's `messages`.
 * @param {string} type
 * @param {object | string} policy
 */
const gateWith = (type, policy, parameters = {}, settings = {}) =>
	gate(
		type,
		{
			policySource: 'json',
			policyJson: typeof policy === 'string' ? policy : JSON.stringify(policy),
			...(type === 'evidenceGate' && { evidenceSource: 'field' }),
			...parameters,
		},
		settings,
	);

/**
 * The stock AI Agent, prompted with the item's `prompt`.
 * @param {Parameters} [options]
 */
const agent = (options = {}, version = AGENT_3) =>
	aiNode('agent', version, {
		promptType: 'define',
		text: '={{ $json.prompt }}',
		options: { returnIntermediateSteps: true, ...options },
	});

/**
 * The stock OpenAI Chat Model, pointed at a scripted endpoint.
 * @param {import('./n8n/client').N8nClient} n8n
 * @param {{ url: string }} model
 */
async function chatModel(n8n, { url }) {
	const credentials = await n8n.createCredential('openAiApi', { apiKey: MODEL, url });
	const model = { __rl: true, mode: 'id', value: MODEL };
	return aiNode('lmChatOpenAi', 1.2, { model, options: {} }, { credentials });
}

module.exports = {
	AGENT_3,
	IS_N8N_1,
	node,
	aiNode,
	gate,
	gateWith,
	webhook,
	noOp,
	code,
	post,
	agent,
	chatModel,
};
