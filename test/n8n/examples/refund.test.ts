import { arguedRefund, chatMessage, linkIn, lookUp } from '../../support';
import { useExample } from './use-example';

const example = useExample('refund');
const refundOf = (amount) => arguedRefund({ order_id: 'A1002', amount });
const sentTo = (route) =>
	example.stage.shop
		.writes()
		.filter(({ path }) => path === route)
		.map(({ body }) => body);

async function ask(amounts, message = chatMessage('Order A1002 is broken.')) {
	const execution = await example.chat(
		[lookUp('A1002'), ...amounts.map(refundOf), 'Goodbye.'],
		message,
	);
	expect(execution.response).toEqual({ status: 200, body: { output: 'Goodbye.' } });
	return execution;
}

test("a small refund runs in the agent's loop", async () => {
	await ask([40]);

	expect(sentTo('/refunds')).toEqual([{ order_id: 'A1002', amount: 40 }]);
	expect(example.alerts().slack).toEqual([]);
});

test('a refund above the total is not sent, and nobody is asked', async () => {
	await ask([1500]);

	expect(example.stage.shop.writes()).toEqual([]);
	expect(example.alerts().slack).toEqual([]);
});

test('a large refund that is asked for in two turns is offered once, and sent once approved', async () => {
	const message = chatMessage('Order A1002 is broken.');
	const waiting = await ask([900, 900], message);
	await ask([900], message);
	expect(sentTo('/refunds')).toEqual([]);
	expect(example.alerts().slack).toEqual([expect.stringMatching(/^Needs review: refund/)]);
	expect(JSON.stringify(example.stage.model.requests)).not.toContain(
		linkIn(example.stage.slack.messages[0]),
	);

	await example.decide(waiting, 'approve');

	expect(sentTo('/refunds')).toEqual([{ order_id: 'A1002', amount: 900 }]);
	expect(sentTo('/messages')).toEqual([
		{ session: message.sessionId, text: 'Your refund of 900 has been made.' },
	]);
});

test('a rejected refund is reported, and not sent', async () => {
	await example.decide(await ask([900]), 'reject');

	expect(example.stage.shop.writes()).toEqual([]);
	expect(example.alerts().slack[1]).toMatch(/^Rejected: refund/);
});
