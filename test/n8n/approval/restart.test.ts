import { formAt, gate, review, sendForm, startN8n, visit, waitFor } from '../../support';
import { publishTrigger } from '../trigger/support';
import { approveOutside, codesOf, recordsOnce, refund, storeOf, useReviews } from './reviews';

let n8n;
beforeAll(async () => (n8n = await startN8n()));
afterAll(() => n8n?.stop());
const reviews = useReviews(async () => n8n);

// n8n looks for due timers once a minute and when it starts, so one restart serves both.
test('after kill -9 a wait goes on, and one whose deadline has passed escalates', async () => {
	const patient = await reviews.start([refund(500)]);
	const Checkpoint = gate(
		'approvalCheckpoint',
		{ timeout: 5, timeoutUnit: 'seconds' },
		{ alwaysOutputData: true, onError: 'continueRegularOutput' },
	);
	const Trail = gate('auditTrail', { operation: 'getDecisions' });
	const hasty = await reviews.start([refund(600)], { Checkpoint, Trail }, [
		'Items > Gate:1 > Message > Checkpoint > Effect',
		'Checkpoint:1 > Trail',
	]);
	const form = await formAt(hasty.link, ['approve']);
	await waitFor('the deadline', async () => (await visit(hasty.link)).status !== 200);
	expect([409, 410]).toContain((await sendForm(hasty.link, form)).status);

	await n8n.restart();
	await review(patient.link, ['approve']);
	const [approved, expired] = await Promise.all([patient.ended(), hasty.ended()]);

	expect(approved.json('Checkpoint')).toHaveLength(1);
	expect(reviews.world.effects()).toEqual([refund(500).args]);
	expect(expired.json('Checkpoint')).toEqual([]);
	const [escalated] = expired.json('Checkpoint', 1);
	expect(codesOf(escalated)).toEqual(['approval.expired']);
	expect(escalated.gate).toMatchObject({
		summary: expect.stringMatching(/^Expired: refund/),
		proposed: refund(600),
		approval: { status: 'expired' },
	});
	expect(expired.json('Trail', 2).at(-1)).toEqual(expired.json('Checkpoint', 2)[0]);
	expect(expired.json('Trail', 2).at(-1)).toMatchObject({ kind: 'approval', verdict: 'block' });
});

test('after kill -9 an approved call runs, a stopped one is closed, and a trigger misses nothing', async () => {
	const { world } = reviews;
	const { flow, start } = await reviews.publish();
	const trigger = await publishTrigger(n8n, world, flow, { events: ['approved', 'notApproved'] });
	const [approved, stopped, patient] = [
		await start([refund(500)]),
		await start([refund(600)]),
		await start([refund(700)]),
	];
	const store = await storeOf(n8n);

	// The decision is in the store, and n8n has died before it could resume the execution.
	await n8n.kill();
	await approveOutside(store, approved.waiting.json('Gate', 1)[0].gate.callId);
	await n8n.restart();
	await n8n.request('POST', `/rest/executions/${stopped.waiting.id}/stop`);

	await approved.ended();
	await recordsOnce(store, stopped.waiting.id, ({ kind }) => kind === 'approval');
	expect(world.effects()).toEqual([refund(500).args]);
	expect((await trigger.received(2)).map(({ event, call }) => [event, call.args.amount])).toEqual([
		['approved', 500],
		['notApproved', 600],
	]);
	expect((await visit(patient.link)).html).toContain('<form');
});
