import { gate, review, visit, waitFor } from '../../support';
import { policyWith, refund, turn, useLoop, VERSIONS } from '../protect-tools/loop';
import { useReviews } from './reviews';

const loop = useLoop();
const reviews = useReviews();

/** A support chat whose refunds all need review, and a way to ask for one in a session. */
async function supportChat(version) {
	const { world } = reviews;
	const flow = await loop.publish(version, policyWith({ decision: 'review' }), {
		parameters: { options: { sessionKey: "={{ $('Items').first().json.session }}" } },
		nodes: {
			Trail: gate('auditTrail', { operation: 'getDecisions' }),
			Message: world.message,
			Checkpoint: gate('approvalCheckpoint'),
			Effect: world.effect,
		},
		wires: ['Items > Agent > Trail > Message > Checkpoint > Effect'],
	});
	return (session, amount = 500) => loop.run(flow, [turn(refund(amount))], [{ session }]);
}

test.each(VERSIONS)(
	'under agent %s, a refund asked for in two turns is paid once',
	async (version) => {
		const { world } = reviews;
		const ask = await supportChat(version);
		const first = await ask('ann');

		const second = await ask('ann');

		expect(world.links()).toHaveLength(1);
		expect(second.json('Trail', 1)[0].gate.reasons[0].code).toBe('approval.duplicate');
		expect(loop.told()[0]).toContain('already waits');
		await review(world.links()[0], ['approve']);
		await loop.n8n.execution(first.id, ['success']);
		expect(world.effects()).toHaveLength(1);

		await ask('ann');
		const { html } = await visit(world.links()[1]);
		expect(html).toMatch(/This is a repeat: Ann already approved .* conversation .* and it ran/);
	},
);

test('another amount, another conversation, and a call whose execution was stopped are held anew', async () => {
	const { world } = reviews;
	const ask = await supportChat(VERSIONS[1]);
	const first = await ask('ann');
	await ask('ann', 400);
	await ask('ben');
	await loop.n8n.request('POST', `/rest/executions/${first.id}/stop`);

	await ask('ann');

	await waitFor('four messages', () => world.links().length === 4);
	expect((await visit(world.links()[3])).html).not.toContain('This is a repeat');
});
