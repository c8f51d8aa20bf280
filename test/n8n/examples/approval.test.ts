import { arguedProposal, lookUp } from '../../support';
import { useExample } from './use-example';

const example = useExample('approval');

async function ask(amount) {
	const { stage, flow } = example;
	stage.model.play([lookUp('A1002'), arguedProposal('refund', { order_id: 'A1002', amount })]);
	return await flow.run({ message: 'It is broken.' }, stage.headers);
}

test('a small refund is sent at once', async () => {
	await ask(40);

	expect(example.stage.shop.writes()).toMatchObject([{ body: { amount: 40 } }]);
	expect(example.alerts().slack).toEqual([]);
});

test('a large refund is sent once approved, with its key and all four receipts', async () => {
	const waiting = await ask(900);
	expect(example.stage.shop.writes()).toEqual([]);

	const execution = await example.decide(waiting, 'approve');

	const [{ gate }] = execution.json('Approval Checkpoint');
	expect(gate.receipts).toHaveLength(4);
	expect(example.stage.shop.writes()).toMatchObject([
		{ body: { amount: 900 }, headers: { 'idempotency-key': gate.callId } },
	]);
	expect(execution.json('Record Outcome')).toEqual([{ ok: true }]);
});

test('a rejected refund is reported, and not sent', async () => {
	await example.decide(await ask(900), 'reject', { 'comment.0': 'Repair it.' });

	expect(example.stage.shop.writes()).toEqual([]);
	expect(example.alerts().slack[1]).toBe('Rejected: refund. Ann rejected the call: Repair it.');
});
