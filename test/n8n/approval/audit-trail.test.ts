import { randomUUID } from 'node:crypto';
import { code, gate, node, post, review, sharedN8n, startListener, workflow } from '../../support';
import { codesOf, enforce, REFUND, refund, useReviews, withPolicy } from './reviews';

const reviews = useReviews();
const trail = (operation, parameters = {}, settings = {}) =>
	gate('auditTrail', { operation, ...parameters }, settings);
const publish = async (nodes, wires) => await (await sharedN8n()).publish(workflow(nodes, wires));
const run = async (nodes, wires, items) => await (await publish(nodes, wires)).run(items);

let shop;
beforeAll(async () => {
	shop = await startListener(({ body: { order_id, amount } }, response) => {
		if (order_id === 'DOWN') response.statusCode = 500;
		if (order_id === 'ROWS') return [{ row: 1 }, { row: 2 }];
		if (order_id === 'DENIED') return { error: 'The card was declined.' };
		return amount ? { refunded: order_id, password: 'hunter2' } : { order_id, total: 80 };
	});
});
afterAll(() => shop.stop());
const callShop = () => post(shop.url, '={{ $json.gate.call.args }}');

describe('Record Outcome', () => {
	const nodes = () => ({
		Gate: enforce(),
		Effect: { ...callShop(), onError: 'continueRegularOutput' },
		Outcome: trail('recordOutcome'),
		Trail: trail('getDecisions'),
	});
	const outcomesOf = (execution) =>
		execution.json('Trail', 2).filter(({ kind }) => kind === 'outcome');

	test('stores what each call returned against its decision, and passes the items on', async () => {
		const items = ['A1', 'ROWS', 'DENIED', 'DOWN'].map((order) => refund(50, order));
		const wires = ['Items > Gate > Effect > Outcome > Trail'];
		const execution = await run(nodes(), wires, [refund(5000), ...items]);

		const outcomes = outcomesOf(execution);
		const identity = ({ callId, callDigest }) => [callId, callDigest];
		expect(outcomes.map(identity)).toEqual(execution.json('Gate', 3).slice(1).map(identity));
		expect(outcomes.map(({ outcome }) => outcome)).toMatchObject([
			{ status: 'succeeded', result: { refunded: 'A1', password: '[redacted]' } },
			{ status: 'succeeded', result: [{ row: 1 }, { row: 2 }] },
			{ status: 'failed' },
			{ status: 'failed' },
		]);
		expect(execution.json('Outcome')).toEqual(execution.json('Effect'));
	});

	test('finds both an allowed and an approved call behind one side effect', async () => {
		const { link, ended } = await reviews.start([refund(50), refund(500, 'B2')], nodes(), [
			'Items > Gate > Effect > Outcome > Trail',
			'Gate:1 > Message > Checkpoint > Effect',
		]);
		await review(link, ['approve']);

		const recorded = outcomesOf(await ended()).map(({ call }) => call);
		expect(recorded.slice(-2)).toEqual([refund(50), refund(500, 'B2')]);
	});

	test("takes none of the agent's own fields for a result", async () => {
		const Effect = node('set', 3.4, {
			mode: 'raw',
			jsonOutput: '{ "done": true }',
			includeOtherFields: true,
		});
		const wires = ['Items > Gate > Effect > Outcome > Trail'];
		const execution = await run({ ...nodes(), Effect }, wires, [{ ...refund(50), total: 9000 }]);

		expect(outcomesOf(execution)[0].outcome.result).toEqual({ done: true });
	});

	test('refuses an item that only claims to come from a released call', async () => {
		const Effect = code(
			'return $input.all().map(({ json: { gate } }) => ({ gate: { ...gate, call: gate.proposed } }));',
		);
		const wires = ['Items > Gate:2 > Effect > Outcome > Trail'];
		const execution = await run({ ...nodes(), Effect }, wires, [refund(5000)]);

		expect(execution.error.message).toContain('does not come from a released call');
	});

	test('records a merged result for each of its calls, and takes it as evidence for none', async () => {
		const evidence = { requires: [{ tool: 'refund' }] };
		const merging = {
			...nodes(),
			Merge: node('aggregate', 1, { aggregate: 'aggregateAllItemData' }),
			Next: code("return [{ name: 'notify', args: {} }];"),
			Evidence: withPolicy('evidenceGate', [{ name: 'notify', evidence }], {
				evidenceSource: 'none',
			}),
		};
		const wires = ['Items > Gate > Effect > Merge > Outcome > Next > Evidence:1 > Trail'];

		const execution = await run(merging, wires, [refund(50), refund(60)]);

		expect(outcomesOf(execution)).toHaveLength(2);
		expect(execution.json('Evidence', 1).map(codesOf)).toEqual([['evidence.run-missing']]);
	});

	test('lets one turn of a chat look an order up, and a later turn refund it', async () => {
		const evidence = { requires: [{ tool: 'get_order', same: { order_id: 'order_id' } }] };
		const tools = [
			{ name: 'get_order', effect: 'read' },
			{ ...REFUND, evidence },
		];
		const sessionKey = "={{ $('Items').item.json.chat }}";
		const flow = await publish(
			{
				Evidence: withPolicy('evidenceGate', tools, {
					evidenceSource: 'none',
					options: { sessionKey },
				}),
				Gate: withPolicy('enforceToolCall', tools),
				Effect: callShop(),
				Outcome: trail('recordOutcome', { sessionKey }),
			},
			['Items > Evidence > Gate > Effect > Outcome'],
		);
		const turn = (chat, output) => flow.run([{ chat, output }]);

		const tooSoon = await turn('ann', refund(50));
		await turn('ann', { name: 'get_order', args: { order_id: 'A1' } });
		const stranger = await turn('ben', refund(50));
		const confirmed = await turn('ann', refund(50));

		for (const stopped of [tooSoon, stranger]) {
			expect(stopped.json('Evidence', 1).map(codesOf)).toEqual([['evidence.run-missing']]);
		}
		expect(confirmed.json('Gate')[0].gate.evidence).toMatchObject([{ tool: 'get_order' }]);
		expect(confirmed.json('Outcome')).toMatchObject([{ refunded: 'A1' }]);
	});
});

describe('Get Decisions', () => {
	test('puts out the stopped calls, and a checkpoint takes those on Review', async () => {
		const { waiting, link, ended } = await reviews.start(
			[refund(50), refund(500), refund(5000)],
			{ Trail: trail('getDecisions') },
			['Items > Gate > Trail > Message > Checkpoint > Effect'],
		);
		await review(link, ['approve']);
		await ended();

		expect(waiting.json('Trail')).toMatchObject([
			{ gate: { verdict: 'review', proposed: refund(500), review: { url: link } } },
		]);
		expect(waiting.json('Trail', 1)).toMatchObject([
			{ gate: { summary: waiting.json('Gate', 2)[0].gate.summary, proposed: refund(5000) } },
		]);
		expect(waiting.json('Trail', 2)).toEqual(waiting.json('Gate', 3));
		expect(reviews.world.effects()).toEqual([refund(500).args]);
	});

	test('puts each stopped call out once in a loop', async () => {
		const nodes = {
			Loop: node('splitInBatches', 3, { batchSize: 1, options: {} }),
			Gate: enforce(),
			Trail: trail('getDecisions'),
		};
		const wires = ['Items > Loop:1 > Gate:2 > Trail:1 > Loop'];
		const execution = await run(nodes, wires, [refund(5000), refund(6000)]);

		const amounts = execution.json('Trail', 1).map(({ gate }) => gate.proposed.args.amount);
		expect(amounts).toEqual([5000, 6000]);
	});
});

describe('Search', () => {
	test('finds the newest records that fit every filter, across executions', async () => {
		const tool = `tool_${randomUUID()}`;
		const gated = await publish({ Gate: enforce({ name: tool }) }, ['Items > Gate']);
		for (const amounts of [
			[3000, 50],
			[4000, 5000],
		]) {
			await gated.run(amounts.map((amount) => ({ ...refund(amount), name: tool })));
		}
		const filters = { tool, verdict: 'block', since: '={{ $json.since }}' };
		const nodes = { Trail: trail('search', { limit: 2, filters }) };

		const execution = await run(
			nodes,
			['Items > Trail'],
			[{ since: '2020-01-01' }, { since: '2999-01-01' }],
		);

		expect(execution.json('Trail').map(({ call }) => call.args.amount)).toEqual([4000, 5000]);
	});

	test('says that a filter is empty, and does not answer with every record', async () => {
		const filters = { callId: '={{ $json.absent }}' };
		const Trail = trail('search', { filters }, { onError: 'continueRegularOutput' });

		const execution = await run({ Trail }, ['Items > Trail'], [{}]);

		expect(execution.json('Trail')).toEqual([
			{ error: expect.stringContaining('"callId" is empty') },
		]);
	});
});

test('Verify gives a head to keep, accepts it later, and refuses an altered one', async () => {
	const first = await run(
		{ Gate: enforce(), Trail: trail('verify') },
		['Items > Gate > Trail'],
		[refund(50)],
	);
	const [{ ok, head }] = first.json('Trail');
	const again = await publish({ Trail: trail('verify', { savedHead: '={{ $json.head }}' }) }, [
		'Items > Trail',
	]);
	const altered = { ...head, end: { ...head.end, seq: head.end.seq + 1000 } };

	expect(ok).toBe(true);
	expect((await again.run([{ head }])).json('Trail')).toMatchObject([{ ok: true }]);
	expect((await again.run([{ head: altered }])).json('Trail')).toMatchObject([{ ok: false }]);
	expect((await again.run([{}])).error.message).toContain('Saved Head');
});
