import { AGENT_3, openBrowser } from '../../support';
import { decideInBrowser } from '../../support/reviewer';
import { asking, refund, replyOf, useChat, WAYS } from './chat';
import { openChat } from './customer';

const chat = useChat();
let browser;
beforeAll(async () => (browser = await openBrowser()));
afterAll(() => browser?.stop());

const decide = async (order, answer) =>
	await decideInBrowser(browser.page, await chat.linkFor(order), answer);

const paid = (order_id, amount, { sessionId }) => [
	{ order_id, amount, session: sessionId, linked: sessionId },
];

/** What the model was last offered as the refund tool. */
const toolText = () => chat.model.requests.at(-1).tools[0].function.description;

/** They begin first and are looked at last, so that the other tests fill the wait for n8n's timer. */
const expiring = new Map();
beforeAll(async () => {
	const parameters = { timeout: 1, timeoutUnit: 'seconds' };
	for (const [onReview, version] of WAYS) {
		const flow = await chat.publish({ onReview, version, parameters });
		const customer = await openChat(browser, chat.n8n, flow);
		await customer.send(asking(refund('late')));
		expiring.set(`${onReview} ${version}`, { flow, customer });
	}
}, 300_000);

describe.each([2.2, AGENT_3])('Answer Now under AI Agent %s', (version) => {
	let flow;
	beforeAll(async () => (flow = await chat.publish({ version })));

	async function ask(name) {
		const order = `${name}-${version}`;
		const customer = await openChat(browser, chat.n8n, flow);
		await customer.send(asking(refund(order)));
		expect(await customer.shown()).toEqual([expect.stringMatching(/^I heard: .*person/)]);
		expect(chat.refunds(order)).toEqual([]);
		const [id] = await flow.executionIds(1);
		return { order, customer, ended: () => chat.ended(id) };
	}

	test('the chat goes on, an approval runs the tool, and the next turn knows', async () => {
		const { order, customer, ended } = await ask('approved');
		await customer.send('Any news?');
		expect(toolText()).toContain('still waits');

		await decide(order, { decision: 'approve' });

		const execution = await ended();
		expect(chat.refunds(order)).toEqual(paid(order, 250, customer));
		expect(execution.json('Done')).toMatchObject([
			{
				sessionId: customer.sessionId,
				gate: { outcome: { status: 'succeeded', result: [{ refund_id: `R-${order}` }] } },
			},
		]);
		await customer.send('And now?');
		expect(toolText()).toMatch(/"amount":250} was approved, and has been carried out/);
		expect((await customer.shown(3)).slice(1)).toEqual(['Any news?', 'And now?']);
	});

	test("an edit runs with the reviewer's arguments, although the tab is closed", async () => {
		const { order, customer, ended } = await ask('edited');
		await customer.close();

		await decide(order, { decision: 'edit', args: refund(order, 180).args });

		expect((await ended()).json('Done')[0].gate.call).toEqual(refund(order, 180));
		expect(chat.refunds(order)).toEqual(paid(order, 180, customer));
	});

	test('a rejection leaves by Not Done, and the next turn has the comment', async () => {
		const { order, customer, ended } = await ask('rejected');

		await decide(order, { decision: 'reject', comment: 'Ask for a photo.' });

		const execution = await ended();
		expect(execution.json('Done')).toEqual([]);
		expect(execution.json('Not Done')[0].gate.approval.status).toBe('rejected');
		await customer.send('Well?');
		expect(toolText()).toMatch(/was rejected.*Ask for a photo/);
		expect(chat.refunds(order)).toEqual([]);
	});
});

describe('Wait', () => {
	let flow;
	beforeAll(async () => (flow = await chat.publish({ onReview: 'wait' })));

	async function ask(order) {
		const customer = await openChat(browser, chat.n8n, flow);
		await customer.send(asking(refund(order)));
		await chat.linkFor(order);
		expect(chat.refunds(order)).toEqual([]);
		return customer;
	}

	test("the customer's only message is the reply that follows the approved run", async () => {
		const customer = await ask('W1');

		await decide('W1', { decision: 'approve' });

		expect(await customer.shown()).toEqual(['I heard: [{"refund_id":"R-W1"}]']);
		expect(chat.refunds('W1')).toEqual(paid('W1', 250, customer));
	});

	test('the agent hears of an edit', async () => {
		const customer = await ask('W2');

		await decide('W2', { decision: 'edit', args: refund('W2', 180).args });

		expect(await customer.shown()).toEqual([expect.stringMatching(/"amount":180.*R-W2/)]);
		expect(chat.refunds('W2')).toEqual(paid('W2', 180, customer));
	});

	test('the agent gets the comment of a rejection', async () => {
		const customer = await ask('W3');

		await decide('W3', { decision: 'reject', comment: 'Ask for a photo.' });

		expect(await customer.shown()).toEqual([expect.stringContaining('Ask for a photo.')]);
		expect(chat.refunds('W3')).toEqual([]);
	});

	test('an approved call runs although the tab is closed', async () => {
		const customer = await ask('W4');
		await customer.close();
		const [id] = await flow.executionIds(1);

		await decide('W4', { decision: 'approve' });

		expect(replyOf(await chat.ended(id))).toContain('R-W4');
		expect(chat.refunds('W4')).toEqual(paid('W4', 250, customer));
	});
});

test.each(WAYS)('a call expires with %s under AI Agent %s', async (onReview, version) => {
	const { flow, customer } = expiring.get(`${onReview} ${version}`);

	const execution = await chat.ended((await flow.executionIds(1))[0]);

	expect(chat.refunds('late')).toEqual([]);
	if (onReview === 'wait') {
		expect(await customer.shown()).toEqual([expect.stringContaining('Nobody approved it in time')]);
	} else {
		expect(execution.json('Not Done')[0].gate.approval.status).toBe('expired');
		await customer.send('Well?');
		expect(toolText()).toContain('was not decided in time');
	}
});

test('no model was ever shown the message tool or a link', () => {
	expect(chat.slack.messages.length).toBeGreaterThan(0);
	expect(JSON.stringify(chat.model.requests)).not.toMatch(/webhook-waiting|"Tell"/);
});
