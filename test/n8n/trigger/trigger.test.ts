import { randomUUID } from 'node:crypto';
import { gate, IS_N8N_1, node, review, sharedN8n, waitFor, workflow } from '../../support';
import { basic, enforce, refund, storeOf, useReviews, version2 } from '../approval/reviews';
import { publishTrigger } from './support';

const reviews = useReviews();
const password = randomUUID();
const triggers = [];
let n8n;
beforeAll(async () => (n8n = await sharedN8n()));
afterEach(() => Promise.all(triggers.splice(0).map((trigger) => trigger.stop())));

async function watching(flow, parameters?) {
	const trigger = await publishTrigger(n8n, reviews.world, flow, parameters);
	triggers.push(trigger);
	return trigger;
}

test('it tells of blocked, held, approved and failed calls, and of none from before it', async () => {
	const { flow, start } = await reviews.publish();
	await start([refund(9000)]);
	const all = await watching(flow);
	const filters = { tools: 'Ref*', codes: 'tool.x, number.*' };
	const filtered = await watching(flow, { events: ['blocked', 'approved'], filters });

	const { link } = await start([
		refund(5),
		refund(3000),
		refund(500, 'DECLINED'),
		{ name: 'x', args: {} },
	]);
	await all.received(3);
	await review(link, ['approve']);

	const items = await all.received(5);
	expect(items.map(({ event, call }) => `${event} ${call.args.amount}`).sort()).toEqual([
		'approved 500',
		'blocked 3000',
		'blocked undefined',
		'failed 500',
		'held 500',
	]);
	expect(items.at(-1).summary).toBe(`${flow.name}: Failed: refund`);
	expect(await filtered.received(1)).toMatchObject([{ event: 'blocked', call: refund(3000) }]);
});

test('a held call has its link only if that needs a secret, or its checkpoint agrees', async () => {
	const credentials = await n8n.createCredential('httpBasicAuth', { user: 'ann', password });
	const checkpoint = (parameters, settings?) =>
		version2(gate('approvalCheckpoint', parameters, settings));
	const checkpoints = {
		open: checkpoint({}),
		proxy: checkpoint({ authentication: 'proxyHeader' }),
		agreed: checkpoint({ shareLink: true }),
		password: checkpoint({ authentication: 'basicAuth' }, { credentials }),
	};
	const flows = [];
	for (const Checkpoint of Object.values(checkpoints))
		flows.push(await reviews.publish({ Checkpoint }));
	const trigger = await watching(
		{ id: flows.map(({ flow }) => flow.id).join() },
		{ events: ['held'] },
	);
	const links = [];
	for (const { start } of flows) links.push((await start([refund(500)])).link);

	const items = await trigger.received(4);

	expect(items.map((item) => item.review.url)).toEqual([undefined, undefined, links[2], links[3]]);
	expect(JSON.stringify(items.slice(0, 2))).not.toContain('secret');
	const page = await review(items[3].review.url, ['approve'], {}, basic(`ann:${password}`));
	expect(page.html).toContain('Approved: <bdi>refund');
});

test('it takes up where it left off when it is published again', async () => {
	const { flow, start } = await reviews.publish();
	const trigger = await watching(flow);
	await start([refund(3001)]);
	await trigger.received(1);
	await trigger.stop();
	await start([refund(3002)]);

	await n8n.activate(await n8n.request('GET', `/rest/workflows/${trigger.flow.id}`));

	expect((await trigger.received(2)).map(({ call }) => call.args.amount)).toEqual([3001, 3002]);
});

// n8n 1 does not tell a sub-workflow which trigger started its parent.
(IS_N8N_1 ? test.skip : test)(
	'the gates of its own workflow, and of one that this calls, do not set it off',
	async () => {
		const name = `loop-${randomUUID()}`;
		const Start = node('executeWorkflowTrigger', 1.1, { inputSource: 'passthrough' });
		const called = await n8n.publish(
			workflow({ Start, Gate: enforce() }, ['Start > Gate'], { name: `${name} called` }),
		);
		const nodes = {
			Trigger: gate('agentGatesTrigger', { filters: { workflows: `${name}*` } }),
			Gate: enforce(),
			Call: node('executeWorkflow', 1.2, {
				workflowId: { __rl: true, mode: 'id', value: called.id },
			}),
		};
		const flow = await n8n.publish(workflow(nodes, ['Trigger > Gate', 'Trigger > Call'], { name }));
		triggers.push({ stop: () => n8n.request('POST', `/rest/workflows/${flow.id}/deactivate`, {}) });
		const first = await n8n.publish(
			workflow({ Gate: enforce() }, ['Items > Gate'], { name: `${name} first` }),
		);
		const store = await storeOf(n8n);
		const recordsOf = ({ id }) => store.search({ workflowId: id }, 10);

		// The second call comes after the first one's records, so those would have been given out by then.
		for (const count of [1, 2]) {
			await first.run([refund(3000)]);
			await waitFor('the records', async () => (await recordsOf(called)).length >= count);
		}

		const given = (await flow.executions()).flatMap((execution) => execution.json('Trigger'));
		expect(given.map((record) => record.workflow.id)).toEqual([first.id, first.id]);
		expect(await recordsOf(flow)).toMatchObject([{ triggered: true }, { triggered: true }]);
	},
);
