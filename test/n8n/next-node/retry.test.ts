// n8n's Retry, where the gates check the next node.
import { gate, post, review, sharedN8n, startListener } from '../../support';
import { enforce, run, withPolicy } from './support';

let world, failing;
beforeEach(async () => {
	world = await startListener((request, response) => {
		request.failed = request.path === failing;
		if (request.failed) response.statusCode = 503;
		return { ok: true };
	});
});
afterEach(() => world.stop());

const received = (route) =>
	world.requests.filter(({ path, failed }) => path === route && !failed).map(({ body }) => body);

async function retry({ id, status }) {
	expect(status).toBe('error');
	failing = undefined;
	const n8n = await sharedN8n();
	const retried = await n8n.request('POST', `/rest/executions/${id}/retry`, {});
	return await n8n.execution(retried.id ?? retried);
}

test.each(['/chat', '/flaky'])(
	'a held call is released once and unchanged, after a failure at %s',
	async (route) => {
		const nodes = {
			Evidence: withPolicy('evidenceGate'),
			Gate: enforce({ tools: [{ name: 'Effect', decision: 'review', limits: [{ calls: 1 }] }] }),
			Message: post(`${world.url}/chat`, '={{ { url: $json.gate.review.url } }}'),
			Flaky: post(`${world.url}/flaky`),
			Checkpoint: gate('approvalCheckpoint'),
			Effect: post(`${world.url}/effect`, "={{ { ...$json, was: $('Items').item.json.n } }}"),
		};
		const wires = [
			'Items > Evidence > Gate > Effect',
			'Gate:1 > Message > Flaky > Checkpoint > Effect',
		];
		failing = route;
		const waiting = await retry(await run(nodes, wires, [{ n: 7 }]));

		await review(received('/chat').at(-1).url, ['approve']);
		const ended = await (await sharedN8n()).execution(waiting.id, ['success', 'error']);

		expect(received('/effect')).toEqual([{ n: 7, was: 7 }]);
		expect(ended.json('Checkpoint', 2)).toMatchObject([{ verdict: 'allow' }]);
	},
);

test('a limit does not start again', async () => {
	const policy = { tools: [{ name: '*', limits: [{ calls: 1, scope: 'both' }] }] };
	const nodes = {
		First: enforce(policy),
		Effect: post(`${world.url}/effect`),
		Flaky: post(`${world.url}/flaky`),
		Second: enforce(policy),
		Again: post(`${world.url}/effect`),
	};
	failing = '/flaky';
	const failed = await run(nodes, ['Items > First > Effect > Flaky > Second > Again'], [{ n: 7 }]);

	const retried = await retry(failed);

	expect(received('/effect')).toEqual([{ n: 7 }]);
	expect(retried.json('Second', 3)).toMatchObject([
		{ wired: true, reasons: [{ code: 'limit.calls' }] },
	]);
});
