import { randomUUID } from 'node:crypto';
import { gate, post, waitFor, workflow } from '../../support';

/** Publishes a workflow that posts each item of Agent Gates Trigger, for one watched workflow. */
export async function publishTrigger(n8n, listener, watched, parameters = {}, credentials?) {
	const path = `/told-${randomUUID()}`;
	const filters = { workflows: watched.id, ...parameters['filters'] };
	const nodes = {
		Trigger: gate('agentGatesTrigger', { ...parameters, filters }, { credentials }),
		Tell: post(listener.url + path),
	};
	const flow = await n8n.publish(workflow(nodes, ['Trigger > Tell']));
	// The node posts the items of one execution all at once.
	const items = () =>
		listener.requests
			.filter((request) => request.path === path)
			.map(({ body }) => body)
			.sort((one, other) => one.time.localeCompare(other.time));
	return {
		flow,
		/** All items so far, once there are so many. */
		received: (count) => waitFor(`${count} items`, () => items().length >= count && items()),
		stop: () => n8n.request('POST', `/rest/workflows/${flow.id}/deactivate`, {}),
	};
}
