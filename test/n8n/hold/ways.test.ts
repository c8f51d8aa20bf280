import {
	AGENT_3,
	chatMessage,
	gate,
	gateWith,
	hiddenFields,
	IS_N8N_1,
	node,
	noOp,
	review,
	waitFor,
} from '../../support';
import { subAgent } from '../protect-tools/agents';
import { asRun, fromAi } from '../protect-tools/loop';
import { asking, hintsOf, POLICY, refund, replyOf, useChat } from './chat';

const chat = useChat();
const amounts = (order) => chat.refunds(order).map(({ amount }) => amount);
const approve = async (text, count = 1) =>
	await review(await chat.linkFor(text), Array(count).fill('approve'));
const codesOf = ({ gate }) => gate.reasons.map(({ code }) => code);

describe.each(['wait', 'answerNow'])('%s', (onReview) => {
	const id = (name) => `${name}-${onReview}`;

	test("a round's allowed call runs at once, and its held calls share a page", async () => {
		const flow = await chat.publish({ onReview });
		const orders = ['one', 'small', 'two', 'three'].map(id);
		const round = orders.map((order, at) => refund(order, at === 1 ? 20 : 250));
		const waiting = await chat.say(flow, asking(asRun([...round, refund('GONE')])));
		expect(orders.map(amounts)).toEqual([[], [20], [], []]);

		await review(await chat.linkFor(orders[0]), ['approve', 'reject', 'approve', 'approve']);

		const execution = await chat.ended(waiting.id);
		expect(orders.map(amounts)).toEqual([[250], [20], [], [250]]);
		if (onReview === 'wait') {
			const told = asRun(['R-one', 'R-small', 'rejected', 'R-three', 'could not be found']);
			expect(replyOf(execution)).toMatch(new RegExp(told.join('.*')));
		} else {
			expect(execution.json('Done')).toHaveLength(2);
			const statuses = execution.json('Not Done').map(({ gate }) => gate.outcome?.status);
			expect(statuses).toEqual([undefined, 'failed']);
		}
	});

	// n8n 1 has no version 3 of AI Agent Tool.
	(IS_N8N_1 ? test.skip : test)(
		"a sub-agent's calls are held in turn, and read the customer's item",
		async () => {
			const flow = await chat.publish({
				onReview,
				parent: 'payer',
				nodes: { payer: subAgent(3) },
				reviewer: [
					'Tell > 1:Protect (ai_tool)',
					'payer > Agent (ai_tool)',
					'Model > payer (ai_languageModel)',
				],
			});
			const task = asking(refund(id('first')), refund(id('second')));
			const waiting = await chat.say(
				flow,
				asking({ name: 'payer', args: { task } }),
				id('session'),
			);

			await approve(id('first'), onReview === 'wait' ? 1 : 2);
			if (onReview === 'wait') await approve(id('second'));

			const execution = await chat.ended(waiting.id);
			const sent = { amount: 250, session: id('session'), linked: id('session') };
			expect(['first', 'second'].flatMap((name) => chat.refunds(id(name)))).toMatchObject([
				sent,
				sent,
			]);
			expect(replyOf(execution)).toMatch(onReview === 'wait' ? /R-first.*R-second/ : /person/);
		},
	);

	test('a call of which nobody can be told is ended, and not left pending', async () => {
		const Tell = node('httpRequestTool', 4.2, {
			toolDescription: 'Tells',
			method: 'POST',
			url: chat.shop.url,
			sendBody: true,
			bodyParameters: { parameters: [{ name: 'order_id', value: 'GONE' }] },
		});
		const flow = await chat.publish({ onReview, nodes: { Tell } });

		const execution = await chat.say(flow, asking(refund(id('untold'))), id('untold'));
		await chat.say(flow, 'Well?', id('untold'));

		expect(replyOf(execution)).toMatch(onReview === 'wait' ? /nobody can be asked/ : /person/);
		expect(chat.model.requests.at(-1).tools[0].function.description).toContain('was stopped');
		expect(amounts(id('untold'))).toEqual([]);
	});
});

test.each([2.2, AGENT_3])('with no message tool, AI Agent %s hears a refusal', async (version) => {
	const Trail = gate('auditTrail', { operation: 'getDecisions' });
	const wires = ['Chat > Agent > Trail'];
	const flow = await chat.publish({ version, reviewer: [], nodes: { Trail }, wires });

	const execution = await chat.say(flow, asking(refund('alone')));

	expect(execution.status).toBe('success');
	expect(replyOf(execution)).toContain('nobody can be asked');
	expect(codesOf(execution.json('Trail', 1)[0])).toContain('approval.unreachable');
	expect(hintsOf(execution)).toContain('Connect a message tool');
});

test('a Send and Wait tool waits behind the node, and the agent gets its answer', async () => {
	const { parameters, credentials } = chat.parts.Tell;
	const ask = node(
		'slackTool',
		2.3,
		{ ...parameters, operation: 'sendAndWait', message: fromAi('question'), options: {} },
		{ credentials },
	);
	const policy = { version: 1, tools: [{ name: 'ask' }] };
	const flow = await chat.publish({ onReview: 'wait', policy, tools: { ask } });
	const waiting = await chat.say(flow, asking({ name: 'ask', args: { question: 'May I?' } }));
	const sent = JSON.stringify(chat.slack.messages.at(-1));

	const headers = { 'user-agent': 'Mozilla/5.0 (X11; Linux x86_64) Chrome/120.0 Safari/537.36' };
	await fetch(/http[^"\\]+approved=true[^"\\]*/.exec(sent)[0], { headers });

	expect(replyOf(await chat.ended(waiting.id))).toContain('"approved":true');
});

describe("the visitor's reply", () => {
	test('is streamed with nothing of ours in it', async () => {
		const flow = await chat.publish({ responseMode: 'streaming' });
		const response = await fetch(flow.webhookUrl, {
			method: 'POST',
			headers: { 'content-type': 'application/json' },
			body: JSON.stringify(chatMessage(asking(refund('streamed')))),
		});

		const chunks = (await response.text())
			.trim()
			.split('\n')
			.map((line) => JSON.parse(line));

		expect(chunks.map(({ content = '' }) => content).join('')).toMatch(/^I heard: .*person/);
		expect(new Set(chunks.map(({ metadata }) => metadata.nodeName))).toEqual(new Set(['Agent']));
		await approve('streamed');
		await waitFor('the refund', () => amounts('streamed').length > 0);
	});

	test("is the last node's, also after a Merge that got one of its inputs", async () => {
		const Last = node('set', 3.4, { mode: 'raw', jsonOutput: '{ "output": "Merged." }' });
		const nodes = { Merge: node('merge', 3), Last, Idle: noOp() };
		const wires = ['Chat > Agent > Merge > Last', 'Idle > 1:Merge'];
		const flow = await chat.publish({ nodes, wires });

		const waiting = await chat.say(flow, asking(refund('merged')));
		await approve('merged');

		expect(waiting.response).toEqual({ status: 200, body: { output: 'Merged.' } });
		expect((await chat.ended(waiting.id)).json('Done')).toHaveLength(1);
	});

	test("is the agent's when no call is held, and in log-only mode", async () => {
		const flow = await chat.publish({ policy: { ...POLICY, mode: 'log-only' } });

		const { status, response } = await chat.say(flow, asking(refund('watched')));

		expect(status).toBe('success');
		expect(response.body).toEqual({ output: 'I heard: [{"refund_id":"R-watched"}]' });
	});

	test.each([
		['wait', 'lastNode', AGENT_3, /person/, 'Wait cannot work in the Response Mode'],
		['wait', 'lastNode', 2.2, /person/, 'Wait needs version 3'],
		['answerNow', 'responseNodes', 2.2, /nobody can be asked/, 'Answer Now cannot work'],
	])(
		'comes where %s cannot work in the mode %s under AI Agent %s, with advice',
		async (onReview, responseMode, version, reply, advice) => {
			const flow = await chat.publish({ onReview, responseMode, version });

			const execution = await chat.say(flow, asking(refund('misfit')));

			expect(replyOf(execution)).toMatch(reply);
			expect(hintsOf(execution)).toContain(advice);
		},
	);
});

test('an approved refund backs the claim in the next turn, and a waiting one does not', async () => {
	const Evidence = gateWith('evidenceGate', POLICY, {}, { typeVersion: 2 });
	Evidence.parameters = {
		...Evidence.parameters,
		proposalSource: 'auto',
		evidenceSource: undefined,
	};
	const flow = await chat.publish({ nodes: { Evidence }, wires: ['Chat > Agent > Evidence'] });
	const isAllowed = async (session) =>
		(await chat.say(flow, 'Your refund has been made.', session)).json('Evidence').length === 1;
	const waiting = await chat.say(flow, asking(refund('claimed')), 'claimed');
	expect(await isAllowed('claimed')).toBe(false);

	await approve('claimed');
	await chat.ended(waiting.id);

	expect(await isAllowed('claimed')).toBe(true);
	expect(await isAllowed('someone else')).toBe(false);
	expect(chat.model.requests.at(-1).tools[0].function.description).not.toContain('claimed');
});

describe('the action that runs', () => {
	const post = (url) =>
		node('httpRequestTool', 4.2, { toolDescription: 'Posts', method: 'POST', url });
	const paths = () => chat.shop.requests.map(({ path }) => path);

	test('is judged, after an edit, by what the edited arguments resolve to', async () => {
		const { port } = new URL(chat.shop.url);
		const tools = {
			ship: post(
				`=http://{{ $fromAI('host') }}:${port}/{{ $fromAI('route') }}?at={{ $now.toMillis() }}`,
			),
		};
		const guards = [{ kind: 'url', hosts: ['127.0.0.1:*'], schemes: ['http'], allowPrivate: true }];
		const flow = await chat.publish({ tools, policy: { version: 1, guards } });
		const args = { host: '127.0.0.1', route: 'proposed' };
		const waiting = await chat.say(flow, asking({ name: 'ship', args }));
		const link = await chat.linkFor('proposed');
		const edit = (changes, fields = {}) =>
			review(link, ['edit'], { 'args.0': JSON.stringify({ ...args, ...changes }), ...fields });

		expect(await edit({ host: 'localhost' })).toMatchObject({
			status: 422,
			html: expect.stringContaining('url.host'),
		});
		expect(await edit({ route: 7 })).toMatchObject({
			status: 422,
			html: expect.stringContaining('Expected string'),
		});
		expect((await edit({ extra: 1 })).html).toContain('has no argument');
		const { html } = await edit({ route: 'edited' });
		const confirmed = await edit({ route: 'edited' }, hiddenFields(html));
		expect(confirmed.status).toBe(200);

		expect((await chat.ended(waiting.id)).json('Not Done')).toEqual([]);
		expect(paths().filter((path) => /proposed|edited/.test(path))).toEqual(['/edited']);
	});

	test('must be the one that was shown', async () => {
		const url = `=${chat.shop.url}/{{ $fromAI('route') }}-{{ $('Agent').isExecuted }}`;
		const flow = await chat.publish({ tools: { ship: post(url) }, policy: { version: 1 } });
		const waiting = await chat.say(flow, asking({ name: 'ship', args: { route: 'drifting' } }));

		await approve('drifting');

		expect(codesOf((await chat.ended(waiting.id)).json('Not Done')[0])).toEqual(['action.changed']);
		expect(paths().join()).not.toContain('drifting');
	});
});
