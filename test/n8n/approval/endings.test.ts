import { gate, node, post, review, sharedN8n, visit } from '../../support';
import { recordsOnce, refund, storeOf, useReviews } from './reviews';

const reviews = useReviews();
let n8n, store;
beforeAll(async () => {
	n8n = await sharedN8n();
	store = await storeOf(n8n);
});

const statusOf = async (execution) => {
	const [{ gate: field }] = execution.json('Gate', 1);
	return (await store.held([field.callId]))[0].status;
};
const closingRecord = async ({ id }) =>
	(await recordsOnce(store, id, ({ kind }) => kind === 'approval')).at(-1);

test('a waiting execution that is stopped or deleted has its call closed, and no other has', async () => {
	const { start } = await reviews.publish();
	const [stopped, deleted, patient] = [
		await start([refund(500)]),
		await start([refund(600)]),
		await start([refund(700)]),
	];

	await n8n.request('POST', `/rest/executions/${stopped.waiting.id}/stop`);
	await n8n.request('POST', '/rest/executions/delete', { ids: [deleted.waiting.id] });

	for (const [{ waiting }, how] of [
		[stopped, 'stopped'],
		[deleted, 'deleted'],
	]) {
		expect(await closingRecord(waiting)).toMatchObject({
			verdict: 'block',
			reasons: [{ code: 'approval.cancelled', message: expect.stringContaining(how) }],
		});
		expect(await statusOf(waiting)).toBe('cancelled');
	}
	expect(await statusOf(patient.waiting)).toBe('pending');
	expect((await visit(patient.link)).status).toBe(200);
});

test('a call that no checkpoint has taken is closed when its execution ends', async () => {
	const Drop = node('limit', 1, { maxItems: 0 });
	const { waiting } = await reviews.start([refund(500)], { Drop }, [
		'Items > Gate:1 > Drop > Checkpoint',
	]);

	expect((await closingRecord(waiting)).reasons).toMatchObject([{ code: 'approval.unreachable' }]);
	expect(await statusOf(waiting)).toBe('cancelled');
});

describe('the outcome of an approved call', () => {
	/** Approves a refund of 500 and a declined one of 600, and gives the outcomes on record. */
	async function outcomesWith(nodes, wires?) {
		const items = [refund(500), refund(600, 'DECLINED')];
		const { waiting, link, ended } = await reviews.start(items, nodes, wires);
		await review(link, ['approve', 'approve']);
		await ended();
		const records = await recordsOnce(store, waiting.id, ({ kind }) => kind === 'outcome');
		return records
			.filter(({ kind }) => kind === 'outcome')
			.map(({ node: name, call, outcome }) => `${name} ${call.args.amount} ${outcome.status}`);
	}

	test.each(['continueRegularOutput', 'continueErrorOutput'])(
		'is told by item with %s',
		async (onError) => {
			expect(await outcomesWith({ Effect: { ...reviews.world.effect, onError } })).toEqual([
				'Effect 500 succeeded',
				'Effect 600 failed',
			]);
		},
	);

	test('is failed for the item that stops the node, and unknown for the others', async () => {
		expect(await outcomesWith({})).toEqual(['Effect 500 unknown', 'Effect 600 failed']);
	});

	test('is not taken from a message about the approval, and is found behind a router', async () => {
		const nodes = {
			Tell: post(`${reviews.world.url}/told`, '={{ { text: $json.gate.summary } }}'),
			Keep: node('limit', 1, { maxItems: 1 }),
			Effect: { ...reviews.world.effect, position: [900, 900] },
		};
		const wires = ['Items > Gate:1 > Message > Checkpoint > Tell', 'Checkpoint > Keep > Effect'];
		nodes.Keep.position = [800, 900];
		expect(await outcomesWith(nodes, wires)).toEqual(['Effect 500 succeeded']);
	});

	test('is left to a Record Outcome node, where there is one', async () => {
		const nodes = {
			Effect: { ...reviews.world.effect, onError: 'continueRegularOutput' },
			Record: gate('auditTrail', { operation: 'recordOutcome' }),
		};
		const wires = ['Items > Gate:1 > Message > Checkpoint > Effect > Record'];
		expect(await outcomesWith(nodes, wires)).toEqual(['Record 500 succeeded', 'Record 600 failed']);
	});
});
