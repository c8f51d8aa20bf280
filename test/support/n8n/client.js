const { randomUUID } = require('node:crypto');
const { waitFor } = require('../wait');
const { Execution } = require('./execution');
const { PublishedWorkflow } = require('./published-workflow');

/**
 * All that another process needs to use a running n8n.
 * @typedef {object} Session
 * @property {string} url
 * @property {string} version
 * @property {string} userFolder
 * @property {string} cookie
 * @property {{ email: string, password: string }} owner
 */

const SETTLED = ['success', 'error', 'crashed', 'canceled', 'waiting'];

/** Drives n8n through the REST API that its editor uses. */
class N8nClient {
	/** @param {Session} session */
	constructor(session) {
		this.session = session;
		this.url = session.url;
		this.userFolder = session.userFolder;
	}

	/**
	 * Sends a request as the owner, and returns the answer's `data`.
	 * @param {string} method
	 * @param {string} route such as `/rest/workflows`
	 * @param {unknown} [body]
	 * @returns {Promise<any>}
	 */
	async request(method, route, body) {
		const response = await send(method, this.url + route, body, { cookie: this.session.cookie });
		const answer = JSON.parse(await response.text());
		return answer.data ?? answer;
	}

	/**
	 * @param {string} type such as `postgres`
	 * @param {object} data
	 * @returns {Promise<Record<string, { id: string, name: string }>>} a node's `credentials`
	 */
	async createCredential(type, data, name = `${type} ${randomUUID().slice(0, 8)}`) {
		const { id } = await this.request('POST', '/rest/credentials', { name, type, data });
		return { [type]: { id, name } };
	}

	/**
	 * Saves a workflow without activating it.
	 * @param {import('../workflow').Workflow} workflow
	 */
	createWorkflow(workflow) {
		// Left out, `pinData` is saved as null, which the editor does not expect.
		return this.request('POST', '/rest/workflows', { pinData: {}, ...workflow, active: false });
	}

	/**
	 * Saves and activates a workflow.
	 * @param {import('../workflow').Workflow} workflow
	 */
	async publish(workflow) {
		const saved = await this.createWorkflow(workflow);
		await this.activate(saved);
		return new PublishedWorkflow(this, saved);
	}

	/**
	 * Activates a saved workflow, and waits until its triggers listen.
	 * @param {{ id: string, versionId: string }} saved
	 */
	async activate({ id, versionId }) {
		await this.request('POST', `/rest/workflows/${id}/activate`, { versionId });
		// Only n8n 2 registers the triggers after it has answered.
		if (parseInt(this.session.version) < 2) return;

		const settled = () =>
			waitFor('the workflow to be published', async () => {
				const publication = await this.request('GET', `/rest/workflows/${id}/publication-status`);
				return publication.status !== 'in_progress' && publication;
			});
		// n8n reads its queue and the triggers apart. If publishing ends in between, it finds neither.
		const first = await settled();
		const last = first.status === 'not_published' ? await settled() : first;
		if (last.status !== 'published') throw new Error(`Publishing failed: ${JSON.stringify(last)}`);
	}

	/**
	 * Waits until an execution has ended or is waiting, and reads it.
	 * @param {string} id
	 * @param {string[]} [statuses] the statuses to wait for instead
	 */
	execution(id, statuses = SETTLED) {
		return waitFor(`execution ${id} to be ${statuses.join(' or ')}`, async () => {
			const stored = await this.request('GET', `/rest/executions/${id}`);
			const execution = statuses.includes(stored.status) && new Execution(stored);
			return execution && !execution.isStale && execution;
		});
	}
}

/**
 * Creates the owner of a new n8n.
 * @param {string} url
 */
async function setUpOwner(url) {
	const owner = { email: 'owner@example.com', password: `Gates1-${randomUUID().slice(0, 8)}` };
	const profile = { ...owner, firstName: 'Agent', lastName: 'Gates' };
	const response = await send('POST', `${url}/rest/owner/setup`, profile);
	return { owner, cookie: response.headers.getSetCookie()[0].split(';')[0] };
}

/**
 * @param {string} method
 * @param {string} url
 * @param {unknown} body
 */
async function send(method, url, body, headers = {}) {
	const response = await fetch(url, {
		method,
		// A kept-alive connection can be closed by a restart or a timeout just as it is reused.
		headers: { 'content-type': 'application/json', connection: 'close', ...headers },
		body: JSON.stringify(body),
	});
	if (response.ok) return response;
	throw new Error(`${method} ${url} gave ${response.status}: ${await response.text()}`);
}

module.exports = { N8nClient, setUpOwner };
