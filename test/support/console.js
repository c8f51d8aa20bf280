const { randomUUID } = require('node:crypto');
const { gate } = require('./nodes');
const { workflow } = require('./workflow');

/**
 * Publishes an Agent Gates Console with a password of its own. `url` ends in a slash.
 * On a store that other tests share, set `takesLinks: false`, or their review links lead here.
 * @param {import('./n8n/client').N8nClient} n8n
 * @param {Record<string, unknown>} [parameters]
 * @param {object} [storeCredentials]
 */
async function publishConsole(n8n, parameters = {}, storeCredentials = {}) {
	const { path = randomUUID() } = parameters;
	const login = { user: 'duty', password: randomUUID() };
	const credential = await n8n.createCredential('httpBasicAuth', login);
	const credentials = { ...credential, ...storeCredentials };
	const nodes = { Console: gate('agentGatesConsole', { ...parameters, path }, { credentials }) };
	const flow = await n8n.publish(workflow(nodes, [], { name: `Console at ${path}` }));
	const headers = { authorization: `Basic ${btoa(`${login.user}:${login.password}`)}` };
	return { flow, url: `${n8n.url}/webhook/${path}/`, login, credential, headers };
}

module.exports = { publishConsole };
