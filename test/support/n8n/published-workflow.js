const { waitFor } = require('../wait');

const WEBHOOK_TRIGGERS = ['n8n-nodes-base.webhook', '@n8n/n8n-nodes-langchain.chatTrigger'];

/** An active workflow, started through its Webhook or Chat Trigger. */
class PublishedWorkflow {
	/**
	 * @param {import('./client').N8nClient} n8n
	 * @param {import('../workflow').Workflow & { id: string }} saved
	 */
	constructor(n8n, saved) {
		this.n8n = n8n;
		this.id = saved.id;
		this.name = saved.name;
		this.editorUrl = `${n8n.url}/workflow/${saved.id}`;
		const trigger = saved.nodes.find(({ type }) => WEBHOOK_TRIGGERS.includes(type));
		const path = trigger?.parameters.path ?? `${trigger?.webhookId}/chat`;
		this.webhookUrl = `${n8n.url}/webhook/${path}`;
	}

	/**
	 * Posts JSON to the trigger, and returns n8n's answer. Calls may overlap.
	 * @param {unknown} [body] a string is sent as it is
	 * @param {Record<string, string>} [headers]
	 * @returns {Promise<{ status: number, body: any }>}
	 */
	async call(body = {}, headers = {}) {
		const response = await fetch(this.webhookUrl, {
			method: 'POST',
			headers: { 'content-type': 'application/json', connection: 'close', ...headers },
			body: typeof body === 'string' ? body : JSON.stringify(body),
		});
		const text = await response.text();
		const isJson = text !== '' && response.headers.get('content-type')?.includes('json');
		return { status: response.status, body: isJson ? JSON.parse(text) : text };
	}

	/**
	 * Calls the trigger, and reads the execution once it has ended or is waiting. Runs of one
	 * workflow must not overlap: use `call` and `executions` for that.
	 * @param {unknown} [body]
	 * @param {Record<string, string>} [headers]
	 */
	async run(body, headers) {
		const [previous] = await this.executionIds(1);
		const response = await this.call(body, headers);
		const id = await waitFor('the execution to start', async () => {
			const [latest] = await this.executionIds(1);
			if (latest !== previous) return latest;
			if (response.status < 400) return undefined;
			throw new Error(`The webhook gave ${response.status}: ${JSON.stringify(response.body)}`);
		});
		return Object.assign(await this.n8n.execution(id), { response });
	}

	/** The latest 100 executions, oldest first, once each has ended or is waiting. */
	async executions() {
		const ids = await this.executionIds(100);
		return Promise.all(ids.reverse().map((id) => this.n8n.execution(id)));
	}

	/**
	 * @param {number} limit
	 * @returns {Promise<string[]>} newest first
	 */
	async executionIds(limit) {
		// n8n lists unfinished executions first unless it is asked for statuses.
		const status = ['new', 'running', 'waiting', 'success', 'error', 'crashed', 'canceled'];
		const filter = encodeURIComponent(JSON.stringify({ workflowId: this.id, status }));
		/** @type {{ results: { id: string }[] }} */
		const page = await this.n8n.request('GET', `/rest/executions?limit=${limit}&filter=${filter}`);
		return page.results.map(({ id }) => id).sort((a, b) => Number(b) - Number(a));
	}
}

module.exports = { PublishedWorkflow };
