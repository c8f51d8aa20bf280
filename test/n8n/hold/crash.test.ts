import { AGENT_3, chatMessage, gate, review, startN8n, waitFor, workflow } from '../../support';
import { asRun } from '../protect-tools/loop';
import { asking, refund, replyOf, useChat, WAYS } from './chat';

let n8n;
afterAll(() => n8n?.stop());
const chat = useChat(async () => (n8n = await startN8n()));

const forEver = new Promise<undefined>(() => undefined);

/** The statuses of the outcomes on record for an order. */
let outcomesOf;
const flows = new Map();
const executions = new Map();
const stuck = new Set();
let hangs = true;

/** One kill serves all: before it, each way has an execution at each step. */
beforeAll(async () => {
	const hang = (order) => (hangs && stuck.add(order) ? forEver : undefined);
	chat.before.shop = async ({ order_id }) =>
		order_id.startsWith('running') ? hang(order_id) : undefined;
	chat.before.model = async ({ messages }) => {
		const [order] = /replying-[\w.]+/.exec(JSON.stringify(messages)) ?? [];
		return order && messages.at(-1).role === 'tool' ? hang(order) : undefined;
	};
	const Search = gate('auditTrail', { operation: 'search', filters: { tool: 'refund' } });
	const trail = await n8n.publish(workflow({ Search }, ['Items > Search']));
	outcomesOf = async (order) =>
		(await trail.run([{}]))
			.json('Search')
			.filter(({ kind, call }) => kind === 'outcome' && call.args.order_id === order)
			.map(({ outcome }) => outcome.status);

	for (const [onReview, version] of WAYS) {
		const way = `${onReview}${version}`;
		const flow = await chat.publish({ onReview, version });
		flows.set(way, flow);
		const start = async (step, ...others) => {
			const order = `${step}-${way}`;
			const calls = [order, ...others].map((one) => refund(one));
			const round = version === AGENT_3 ? asRun(calls) : calls;
			executions.set(order, (await chat.say(flow, asking(round), order)).id);
			return await chat.linkFor(order);
		};
		await start('waiting');
		await review(await start('half', `other-${way}`), ['approve', 'later']);
		await review(await start('running'), ['approve']);
		if (onReview === 'wait') await review(await start('replying'), ['approve']);
		else void flow.call(chatMessage(asking(refund(`replying-${way}`)), way)).catch(() => undefined);
	}
	await waitFor('each execution to be at its step', () => stuck.size === 2 * WAYS.length);
	await n8n.kill();
	hangs = false;
	await n8n.restart();
}, 900_000);

describe.each(WAYS)('after kill -9, %s under AI Agent %s', (onReview, version) => {
	const way = `${onReview}${version}`;

	test('a call that waited runs once when it is approved', async () => {
		const order = `waiting-${way}`;

		await review(await chat.linkFor(order), ['approve']);

		const execution = await chat.ended(executions.get(order));
		expect(chat.refunds(order)).toMatchObject([{ amount: 250, linked: order }]);
		expect(await outcomesOf(order)).toEqual(['succeeded']);
		expect(
			onReview === 'wait' ? replyOf(execution) : JSON.stringify(execution.json('Done')),
		).toContain(`R-${order}`);
	});

	test('an approval that was given, and not yet acted on, still counts', async () => {
		await review(await chat.linkFor(`other-${way}`), ['reject']);

		await chat.ended(executions.get(`half-${way}`));
		expect(chat.refunds(`half-${way}`)).toHaveLength(1);
		expect(chat.refunds(`other-${way}`)).toEqual([]);
	});

	test('a call that was running has the outcome unknown, and Retry does not send it again', async () => {
		const order = `running-${way}`;
		const recorded = await waitFor('an outcome', async () => (await outcomesOf(order))[0]);

		await n8n.request('POST', `/rest/executions/${executions.get(order)}/retry`, {});

		expect(recorded).toBe('unknown');
		expect(chat.refunds(order)).toHaveLength(1);
	});

	test('a call whose agent was replying has run once, or can be asked for again', async () => {
		const order = `replying-${way}`;
		if (onReview === 'answerNow') {
			expect(chat.refunds(order)).toEqual([]);
			const { id } = await chat.say(flows.get(way), asking(refund(order)), way);
			await review(await chat.linkFor(order), ['approve']);
			await chat.ended(id);
		}

		expect(chat.refunds(order)).toHaveLength(1);
		expect(await outcomesOf(order)).toEqual(['succeeded']);
	});
});
