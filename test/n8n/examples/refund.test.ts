import { arguedRefund, linkIn, lookUp } from '../../support';
import { useExample } from './use-example';

const example = useExample('refund');
const refundOf = (amount) => arguedRefund({ order_id: 'A1002', amount });
const sent = () => example.stage.shop.writes().map(({ body }) => body);

async function ask(...amounts) {
	const { stage, flow } = example;
	stage.model.play([lookUp('A1002'), ...amounts.map(refundOf), 'Goodbye.']);
	return await flow.run({ message: 'It is broken.' }, stage.headers);
}

test("a small refund runs in the agent's loop", async () => {
	await ask(40);

	expect(sent()).toEqual([{ order_id: 'A1002', amount: 40 }]);
	expect(example.alerts().slack).toEqual([]);
});

test('a refund above the total is reported, and not sent', async () => {
	await ask(1500);

	expect(sent()).toEqual([]);
	expect(example.alerts().slack).toEqual([expect.stringMatching(/^Blocked: refund/)]);
});

test('a large refund that the agent asks for twice is offered once, and sent once approved', async () => {
	const waiting = await ask(900, 900);
	expect(sent()).toEqual([]);
	expect(example.alerts().slack).toEqual([expect.stringMatching(/^Needs review: refund/)]);
	expect(JSON.stringify(example.stage.model.requests)).not.toContain(
		linkIn(example.stage.slack.messages[0]),
	);

	const execution = await example.decide(waiting, 'approve');

	expect(sent()).toEqual([{ order_id: 'A1002', amount: 900 }]);
	expect(execution.json('Record Outcome')).toEqual([{ ok: true }]);
});

test('a rejected refund is reported, and not sent', async () => {
	await example.decide(await ask(900), 'reject');

	expect(sent()).toEqual([]);
	expect(example.alerts().slack[1]).toMatch(/^Rejected: refund/);
});
