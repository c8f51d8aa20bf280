import { code, formAt, gate, node, post, review, sendForm, visit, waitFor } from '../../support';
import { codesOf, enforce, refund, useReviews } from './reviews';

const reviews = useReviews();
const checkpoint = (settings?) => gate('approvalCheckpoint', {}, settings);
const hintsOf = (execution, name) => JSON.stringify(execution.runs(name).map(({ hints }) => hints));
const linkNumber = (count) => waitFor('a message', () => reviews.world.links()[count - 1]);
const loop = () => node('splitInBatches', 3, { batchSize: 1, options: {} });

function ifOver(amount) {
	const condition = {
		leftValue: '={{ $json.gate.proposed.args.amount }}',
		rightValue: amount,
		operator: { type: 'number', operation: 'gt' },
	};
	const options = { caseSensitive: true, typeValidation: 'strict', version: 2 };
	return node('if', 2.2, { conditions: { options, combinator: 'and', conditions: [condition] } });
}

test('without a checkpoint, Review has its calls, no link and a hint', async () => {
	const { waiting } = await reviews.start([refund(500)], {}, ['Items > Gate:1 > Escalate']);

	const [{ gate: field }] = waiting.json('Gate', 1);
	expect(field.proposed).toEqual(refund(500));
	expect(field.review).toBeUndefined();
	expect(hintsOf(waiting, 'Gate')).toContain('Approval Checkpoint');
});

test('a checkpoint with nothing pending does not wait, and approves nothing', async () => {
	const forged = { gate: { callId: 'x', verdict: 'review', proposed: refund(500) } };
	const { waiting } = await reviews.start([forged], {}, ['Items > Checkpoint > Effect']);

	expect(waiting.status).toBe('success');
	expect(waiting.json('Checkpoint', 1).map(codesOf)).toEqual([['approval.nothing-pending']]);
	expect(reviews.world.effects()).toEqual([]);
});

test.each([
	['one message for each call', () => ({})],
	['Aggregate', () => ({ Merge: node('aggregate', 1, { aggregate: 'aggregateAllItemData' }) })],
	['a Code node that keeps the first item', () => ({ Merge: code('return [$input.first()];') })],
])('after %s, an approved call still links to its own item', async (_, nodesOf) => {
	const { url } = reviews.world;
	const nodes = {
		Merge: node('noOp', 1),
		Message: post(`${url}/chat`, '={{ { url: ($json.data?.[0] ?? $json).gate.review.url } }}'),
		Effect: post(`${url}/effect`, "={{ { customer: $('Items').item.json.customer } }}"),
		...nodesOf(),
	};
	const items = ['ann', 'ben', 'cy'].map((customer) => ({ ...refund(500), customer }));
	const { link, ended } = await reviews.start(items, nodes, [
		'Items > Gate:1 > Merge > Message > Checkpoint > Effect',
	]);

	await review(link, ['reject', 'reject', 'approve']);

	expect((await ended()).error).toBeUndefined();
	expect(reviews.world.effects()).toEqual([{ customer: 'cy' }]);
});

test('two checkpoints behind a fork each get only the calls sent their way', async () => {
	const nodes = { Large: ifOver(1000), Message2: reviews.world.message, Checkpoint2: checkpoint() };
	const { waiting, link, ended } = await reviews.start([refund(500), refund(1500)], nodes, [
		'Items > Gate:1 > Large > Message > Checkpoint > Effect',
		'Large:1 > Message2 > Checkpoint2 > Effect',
	]);

	const notYet = await visit(waiting.json('Gate', 1)[0].gate.review.url);
	await review(link, ['approve']);
	await review(await linkNumber(2), ['reject']);
	const execution = await ended();

	expect(notYet.html).toContain('Not open yet');
	expect(reviews.world.effects()).toEqual([refund(1500).args]);
	expect(execution.json('Checkpoint2', 1)).toMatchObject([{ gate: { proposed: refund(500) } }]);
});

test.each([
	['around the gate', ['Items > Loop:1 > Gate:1 > Message > Checkpoint > Effect > Loop']],
	['after the gate', ['Items > Gate:1 > Loop:1 > Message > Checkpoint > Effect > Loop']],
])('in a loop %s, an old link cannot decide a later wait', async (_, wires) => {
	const { link, ended } = await reviews.start([refund(500), refund(500)], { Loop: loop() }, wires);
	const oldForm = await formAt(link, ['approve']);
	await sendForm(link, oldForm);
	const later = await linkNumber(2);
	const newForm = await formAt(later, ['approve']);

	expect((await sendForm(link, newForm)).html).toContain('Already decided');
	expect((await sendForm(later, oldForm)).status).toBe(403);
	expect(reviews.world.effects()).toHaveLength(1);
	await sendForm(later, newForm);
	expect((await ended()).json('Checkpoint')).toHaveLength(2);
});

test('a checkpoint after a loop takes the calls of every round', async () => {
	const items = [refund(500), refund(50), refund(600)];
	const { link, ended } = await reviews.start(items, { Loop: loop() }, [
		'Items > Loop:1 > Gate:1 > Message > Loop > Checkpoint > Effect',
		'Gate > Loop',
	]);

	await review(link, ['approve', 'approve']);
	await ended();

	expect(reviews.world.effects()).toEqual([refund(500).args, refund(600).args]);
});

test('a call that a nearer gate blocked cannot be approved', async () => {
	const Strict = enforce({ guards: [{ kind: 'number', argument: 'amount', max: 1000 }] });
	const { link, ended } = await reviews.start([refund(1500), refund(500)], { Strict }, [
		'Items > Gate:1 > Strict:1 > Message > Checkpoint > Effect',
	]);

	await review(link, ['approve', 'approve']);
	await ended();

	expect(reviews.world.effects()).toEqual([refund(500).args]);
});

describe.each([
	{ onError: 'continueRegularOutput', alwaysOutputData: true },
	{ onError: 'continueErrorOutput', alwaysOutputData: true, retryOnFail: true, executeOnce: true },
])('with %j', (settings) => {
	test('a rejection puts nothing on Approved', async () => {
		const Checkpoint = checkpoint(settings);
		const { link, ended } = await reviews.start([refund(500), refund(600)], { Checkpoint });

		await review(link, ['reject', 'reject']);
		const execution = await ended();

		expect(execution.json('Checkpoint')).toEqual([]);
		expect(execution.json('Escalate')).toHaveLength(2);
	});

	test('a fault in the set-up puts nothing on Approved, and no link on Not Approved', async () => {
		const Checkpoint = gate('approvalCheckpoint', { timeout: 0 }, settings);
		const { waiting } = await reviews.start([refund(500)], { Checkpoint });

		expect(waiting.json('Checkpoint')).toEqual([]);
		expect(waiting.json('Escalate')).toEqual([{ gate: expect.anything() }]);
		expect(waiting.json('Escalate')[0].gate.reasons[0].message).toContain('Time to Decide');
	});
});
