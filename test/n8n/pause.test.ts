// Each pause here is of one workflow, since other tests share the store.
import { gate, post, workflow } from '../support';
import { review } from '../support/reviewer';
import { codesOf, refund as proposed, useReviews } from './approval/reviews';
import { enforce } from './next-node/support';
import {
	decisionsOf,
	lookUp,
	policyWith,
	refund,
	TRAIL,
	turn,
	useLoop,
	VERSIONS,
} from './protect-tools/loop';

const [loop, reviews] = [useLoop(), useReviews()];

async function order(operation, { id }) {
	const Switch = gate('auditTrail', {
		operation,
		pauseScope: 'workflow',
		pausedWorkflowId: id,
		pauseReason: 'Refunds look wrong',
	});
	const execution = await (
		await loop.n8n.publish(workflow({ Switch }, ['Items > Switch']))
	).run([{}]);
	return execution.json('Switch')[0];
}

test('a log-only gate stops the next node if that writes, and not if it reads', async () => {
	const Gate = enforce({ mode: 'log-only' });
	const Effect = post(`${loop.shop.url}/orders`);
	Effect.parameters.method = '={{ $json.method }}';
	const flow = await loop.n8n.publish(workflow({ Gate, Effect }, ['Items > Gate > Effect']));

	expect(await order('pause', flow)).toMatchObject({
		kind: 'pause',
		comment: 'Refunds look wrong',
	});
	const execution = await flow.run([{ method: 'POST' }, { method: 'GET' }]);

	expect(loop.shop.requests.map(({ method }) => method)).toEqual(['GET']);
	expect(execution.json('Gate', 2).map(codesOf)).toEqual([['gate.paused']]);
});

test.each(VERSIONS)(
	'a log-only loop under AI Agent %s runs lookups and no refund',
	async (version) => {
		const flow = await loop.publish(version, policyWith({}, { mode: 'log-only' }), TRAIL);
		await order('pause', flow);

		const execution = await loop.run(flow, [turn(lookUp()), turn(refund(5))]);

		expect(decisionsOf(execution)).toEqual(['allow', 'gate.paused']);
		expect(loop.received('/refunds')).toEqual([]);
	},
);

test('a waiting call cannot be approved during a pause, and can be after it', async () => {
	const { flow, start } = await reviews.publish();
	const { link, ended } = await start([proposed(500)]);

	await order('pause', flow);
	expect(await review(link, ['approve'])).toMatchObject({
		status: 409,
		html: expect.stringContaining('paused'),
	});
	expect(reviews.world.effects()).toEqual([]);

	await order('resume', flow);
	await review(link, ['approve']);
	await ended();
	expect(reviews.world.effects()).toEqual([{ order_id: 'A1', amount: 500 }]);
});
