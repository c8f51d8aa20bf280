import { generateKey } from '../../src/core/trail/keys';
import { keyringOf } from '../../src/store/keys';
import { agentGates, jsonLines } from '../cli/run-cli';
import {
	gate,
	node,
	noOp,
	openBrowser,
	post,
	review,
	startListener,
	startN8n,
	waitFor,
	workflow,
} from '../support';
import { accessibilityFaults } from '../support/browser';
import { publishConsole } from '../support/console';
import { enforce, refund, startWorld, USUAL_WIRES } from './approval/reviews';
import { asking, refund as refundOf, useChat, WAYS } from './hold/chat';
import { chatTrigger } from './protect-tools/agents';
import { publishTrigger } from './trigger/support';

const EXECUTIONS = 1000;
const SENDERS = 8;
/** What a worker runs at once, and so the most that can die with it. */
const WORKER_CONCURRENCY = 10;
const PATIENCE_MS = 20 * 60_000;

const privateKey = generateKey();
const [publicKey] = keyringOf({ privateKey }).publicKeys;
let n8n, effects, database, credentials;

beforeAll(async () => {
	effects = await startListener();
	n8n = await startN8n({ workers: 2 });
	database = await n8n.postgres.createDatabase('agent_gates');
	credentials = {
		...(await n8n.createCredential('postgres', database.credential)),
		...(await n8n.createCredential('agentGatesSigningKeyApi', { privateKey })),
	};
}, PATIENCE_MS);
afterAll(() => Promise.all([n8n?.stop(), effects?.stop()]));

const shared = (spec) => ({
	...spec,
	parameters: { ...spec.parameters, store: 'postgres' },
	credentials,
});

it('warns of the embedded store, which the workers do not share', async () => {
	const nodes = { Gate: gate('enforceToolCall') };
	const published = await n8n.publish(workflow(nodes, ['Items > Gate']));
	const [{ hints }] = (await published.run([{ action: 'refund', arguments: {} }])).runs('Gate');
	expect(hints.map(({ message }) => message).join()).toContain('Set <b>Store</b> to PostgreSQL');
});

it('holds a repeated call once, closes a stopped one, and tells a trigger of each step', async () => {
	const world = await startWorld();
	const nodes = {
		Chat: chatTrigger(),
		Items: node('splitOut', 1, { fieldToSplitOut: 'calls', options: {} }),
		Gate: shared(enforce()),
		Effect: world.effect,
		Escalate: noOp(),
		Message: world.message,
		Checkpoint: shared(gate('approvalCheckpoint')),
	};
	const flow = await n8n.publish(workflow(nodes, ['Chat > Items', ...USUAL_WIRES]));
	const events = ['held', 'blocked', 'approved', 'notApproved', 'succeeded'];
	const trigger = await publishTrigger(
		n8n,
		world,
		flow,
		{ events, store: 'postgres' },
		credentials,
	);
	const turn = { sessionId: 's', chatInput: 'A refund, please.', calls: [refund(500)] };
	const linkOf = (execution) => execution.json('Gate', 1)[0].gate.review.url;

	// The visitor's request stays open while the execution waits.
	for (let sent = 0; sent < 4; sent++) void flow.call(turn).catch(() => undefined);
	await trigger.received(4);
	const waiting = (await flow.executions()).filter(({ status }) => status === 'waiting');
	expect(waiting).toHaveLength(1);
	await n8n.request('POST', `/rest/executions/${waiting[0].id}/stop`);
	await trigger.received(5);
	void flow.call(turn).catch(() => undefined);
	await trigger.received(6);
	const page = await review(linkOf((await flow.executions()).at(-1)), ['approve']);

	const told = (await trigger.received(8)).map(({ event }) => event);
	expect(told.slice(0, 4).toSorted()).toEqual(['blocked', 'blocked', 'blocked', 'held']);
	expect(told.slice(4)).toEqual(['notApproved', 'held', 'approved', 'succeeded']);
	expect(page.html).toContain('The workflow goes on now');
	expect(world.effects()).toEqual([refund(500).args]);
	await trigger.stop();
	await world.stop();
});

describe('a held tool call', () => {
	const chat = useChat(async () => n8n);

	it.each(WAYS)('runs once on a worker, with %s under AI Agent %s', async (onReview, version) => {
		const order = `${onReview}${version}`;
		const store = { parameters: { store: 'postgres' }, settings: { credentials } };
		const flow = await chat.publish({ onReview, version, ...store });
		const waiting = await chat.say(flow, asking(refundOf(order)), order);

		await review(await chat.linkFor(order), ['approve']);
		await chat.ended(waiting.id);
		await chat.say(flow, 'Well?', order);

		if (onReview === 'answerNow')
			expect(waiting.response.body.output).toMatch(/^I heard: .*person/);
		expect(chat.refunds(order)).toMatchObject([{ amount: 250, linked: order }]);
		expect(chat.model.requests.at(-1).tools[0].function.description).toContain('carried out');
	});
});

it("serves a console that decides a worker's call, and pauses the workers", async () => {
	const world = await startWorld();
	const site = await publishConsole(n8n, { store: 'postgres' }, credentials);
	const nodes = {
		Gate: shared(enforce()),
		Effect: world.effect,
		Escalate: noOp(),
		Message: world.message,
		Checkpoint: shared(gate('approvalCheckpoint')),
	};
	const flow = await n8n.publish(workflow(nodes, USUAL_WIRES));
	const waiting = await flow.run([refund(700)]);
	const { page, stop } = await openBrowser({ login: site.login });
	const press = (name) =>
		Promise.all([page.waitForEvent('load'), page.getByRole('button', { name }).click()]);
	try {
		for (const route of ['', 'decisions', 'rules', 'pause', 'waiting']) {
			expect((await page.goto(site.url + route)).status()).toBe(200);
			expect(await accessibilityFaults(page)).toEqual([]);
		}
		await page.goto(`${site.url}waiting?call=${waiting.json('Gate', 1)[0].gate.callId}`);
		await page.getByLabel('Approve').check();
		await press('Send decision');
		await n8n.execution(waiting.id, ['success']);
		await page.goto(world.links()[0]);
		expect(await page.locator('h1').innerText()).toBe('Approved');

		await page.goto(`${site.url}pause`);
		await page.getByLabel('Whose writes').selectOption(flow.id);
		await press('Pause writes');
		const [blocked] = (await flow.run([refund(5)])).json('Gate', 2);
		expect(blocked.gate.reasons[0].code).toBe('gate.paused');
		expect(world.effects()).toEqual([refund(700).args]);
	} finally {
		await n8n.request('POST', `/rest/workflows/${site.flow.id}/deactivate`);
		await Promise.all([stop(), world.stop()]);
	}
});

it(
	'has a verified record for every released call, although a worker is killed on the way',
	async () => {
		const policyJson = JSON.stringify({
			version: 1,
			tools: [{ name: 'refund', limits: [{ calls: EXECUTIONS, perSeconds: 3600 }] }],
		});
		const nodes = {
			Gate: gate(
				'enforceToolCall',
				{ policySource: 'json', policyJson, store: 'postgres' },
				{ credentials },
			),
			Effect: post(effects.url, '={{ JSON.stringify($json.gate) }}'),
		};
		const published = await n8n.publish(workflow(nodes, ['Items > Gate > Effect']));
		const released = (count) =>
			waitFor(`${count} calls`, () => effects.requests.length >= count, PATIENCE_MS);

		let order = 0;
		const start = async () => {
			const { status } = await published.call([
				{ action: 'refund', arguments: { order: order++ } },
			]);
			return status === 200;
		};
		const send = async () => {
			// On a busy machine, n8n turns some requests away before it starts an execution.
			for (let sent = 0; sent < EXECUTIONS / SENDERS; sent++) await waitFor('n8n to accept', start);
		};
		const killAWorker = released(EXECUTIONS / 3).then(() => n8n.workers[0].kill());
		await Promise.all([killAWorker, ...Array.from({ length: SENDERS }, send)]);
		await released(EXECUTIONS - WORKER_CONCURRENCY);
		for (const worker of n8n.workers) expect(worker.log()).toContain('Worker finished execution');

		const calls = effects.requests.map(({ body }) => body);
		const cli = (...argv) => agentGates([...argv, '--store', database.url]);
		expect(await cli('verify', '--public-key', publicKey)).toMatchObject({ status: 0 });
		const recorded = jsonLines((await cli('logs', '--json', '--limit', '5000')).stdout);
		const byId = new Map(recorded.map((record) => [record.callId, record]));
		for (const { callId, call } of calls)
			expect(byId.get(callId)).toMatchObject({ verdict: 'allow', call });
		expect(new Set(calls.map(({ call }) => call.args.order)).size).toBe(calls.length);
		const own = recorded.filter((record) => record.workflow.id === published.id);
		expect(own.filter(({ verdict }) => verdict !== 'allow')).toEqual([]);
	},
	PATIENCE_MS,
);
