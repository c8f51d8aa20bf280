// n8n's Retry goes on in a new execution, from the node that failed.
import { gate, gateWith, post, startListener, workflow } from '../support';
import { review } from '../support/reviewer';
import { enforce, refund as proposed } from './approval/reviews';
import { OBJECTION, refund as argued } from './gates/refunds';
import { lookUp, policyWith, refund, turn, useLoop, VERSIONS } from './protect-tools/loop';

const loop = useLoop();
let world, failing;

beforeEach(async () => {
	failing = new Set();
	world = await startListener((request, response) => {
		request.failed = failing.has(request.path);
		if (request.failed) response.statusCode = 503;
		return request.path === '/flaky' ? request.body : { ok: true };
	});
});
afterEach(() => world.stop());

const received = (route) =>
	world.requests.filter(({ path, failed }) => path === route && !failed).map(({ body }) => body);
const steps = () => ({
	Flaky: post(`${world.url}/flaky`),
	Message: post(`${world.url}/chat`, '={{ { url: $json.gate.review.url } }}'),
	Checkpoint: gate('approvalCheckpoint'),
	Effect: post(`${world.url}/effect`, '={{ $json.gate.call.args }}'),
});

async function retry({ id, status }, stillFailing = []) {
	expect(status).toBe('error');
	failing = new Set(stillFailing);
	const retried = await loop.n8n.request('POST', `/rest/executions/${id}/retry`, {});
	return await loop.n8n.execution(retried.id ?? retried);
}

async function approveLastLink(waiting) {
	expect(waiting.status).toBe('waiting');
	await review(received('/chat').at(-1).url, ['approve']);
	return await loop.n8n.execution(waiting.id, ['success', 'error']);
}

async function failAt(route, nodes, wires, items) {
	failing.add(route);
	const used = Object.entries({ ...nodes, ...steps() }).filter(([name]) =>
		wires.join().includes(name),
	);
	return await (await loop.n8n.publish(workflow(Object.fromEntries(used), wires))).run(items);
}

describe('a held call', () => {
	test('whose message failed twice is sent once, with a link that works', async () => {
		const wires = ['Items > Gate', 'Gate:1 > Message > Checkpoint > Effect'];
		const failed = await failAt('/chat', { Gate: enforce() }, wires, [proposed(500)]);

		await approveLastLink(await retry(await retry(failed, ['/chat'])));

		expect(received('/chat')).toHaveLength(1);
		expect(received('/effect')).toEqual([{ order_id: 'A1', amount: 500 }]);
	});

	test('whose link went out before the failure is sent again, with a new link', async () => {
		const wires = ['Items > Gate', 'Gate:1 > Message > Flaky > Checkpoint > Effect'];
		const failed = await failAt('/flaky', { Gate: enforce() }, wires, [proposed(5), proposed(500)]);

		await approveLastLink(await retry(failed));

		expect(received('/chat')).toHaveLength(2);
		expect(received('/effect')).toEqual([{ order_id: 'A1', amount: 500 }]);
	});
});

test.each(['low', 'medium'])(
	'receipts of a %s risk call hold in a retry, and release it once however often that is tried',
	async (risk) => {
		const policy = { version: 1, tools: [{ name: 'refund', risk }] };
		const gates = {
			First: gateWith('requireCounterPosition', policy),
			Gate: gateWith('enforceToolCall', policy),
		};
		const item = argued(50, { counter_position: OBJECTION });
		const failed = await failAt('/flaky', gates, ['Items > First > Flaky > Gate > Effect'], [item]);

		await retry(failed);
		const again = await retry(failed);

		expect(received('/effect')).toEqual([item.arguments]);
		expect(again.json('Gate', 2)).toMatchObject([
			{ gate: { reasons: [{ code: 'receipt.reused' }] } },
		]);
	},
);

describe.each(VERSIONS)('under AI Agent %s', (version) => {
	/** Plays the turns, and then fails where the model would answer. */
	async function failAfter(flow, ...turns) {
		loop.model.play(turns);
		return await flow.run([{ prompt: 'Please help.' }]);
	}
	const publish = (rules, first = 'Agent > Trail') =>
		loop.publish(version, policyWith(rules), {
			nodes: { Trail: gate('auditTrail', { operation: 'getDecisions' }), ...steps() },
			wires: [`Items > ${first}`, 'Trail > Message > Checkpoint > Effect'],
		});

	test('a call that was held before the failure still reaches its reviewer', async () => {
		const flow = await publish({ decision: 'review' }, 'Agent > Flaky > Trail');
		failing.add('/flaky');

		await approveLastLink(await retry(await loop.run(flow, [turn(refund(50))])));

		expect(received('/effect')).toEqual([{ order_id: 'A1001', amount: 50 }]);
	});

	test('a call that the retried agent proposes again is held once', async () => {
		const failed = await failAfter(await publish({ decision: 'review' }), turn(refund(50)));
		loop.model.play([turn(refund(50)), 'Goodbye.']);

		await approveLastLink(await retry(failed));

		expect([received('/chat').length, received('/effect').length]).toEqual([1, 1]);
	});

	test('a lookup is remembered, and a limit does not start again', async () => {
		const evidence = { requires: [{ tool: 'get_order', same: { order_id: 'order_id' } }] };
		const flow = await publish({ evidence, limits: [{ calls: 2 }] });
		const failed = await failAfter(flow, turn(lookUp()), turn(refund(10)));
		loop.model.play([turn(refund(20)), turn(refund(30)), 'Goodbye.']);

		const retried = await retry(failed);

		expect(loop.received('/refunds').map(({ amount }) => amount)).toEqual([10, 20]);
		expect(retried.json('Trail', 1)).toMatchObject([
			{ gate: { reasons: [{ code: 'limit.calls' }] } },
		]);
	});
});
