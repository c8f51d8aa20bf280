import { generateKey } from '../../../src/core/trail/keys';
import { gateWith, IS_N8N_1, startPostgres } from '../../support';
import { codesOf, OBJECTION, refundPolicy } from '../gates/refunds';
import { decisionsOf, lookUp, policyWith, refund, TRAIL, turn, useLoop, VERSIONS } from './loop';

const loop = useLoop();
const amounts = () => loop.received('/refunds').map(({ amount }) => amount);
const oneByOne = (...calls) => calls.map((call) => turn(call));

describe.each(VERSIONS)('under AI Agent %s', (version) => {
	const publish = (policy, more = {}) => loop.publish(version, policy, { ...TRAIL, ...more });

	describe('with a ceiling', () => {
		let flow;
		beforeAll(async () => {
			flow = await publish(policyWith(), { parameters: { options: { maxAttempts: 2 } } });
		});

		test('a blocked call never runs, the agent hears why, and its next call runs', async () => {
			const execution = await loop.run(flow, oneByOne(refund(5000), refund(50)));

			expect(decisionsOf(execution)).toEqual([expect.stringMatching(/^number\./), 'allow']);
			expect(loop.received('/refunds')).toEqual([{ order_id: 'A1001', amount: 50 }]);
			expect(loop.told()).toEqual([expect.stringContaining('not run'), '[{"ok":true}]']);
			expect(JSON.stringify(loop.model.requests)).not.toContain('1777');
			expect(execution.json('Trail', 1)).toMatchObject([
				{ gate: { proposed: { args: { amount: 5000 } } } },
			]);
		});

		test('each of several calls in one turn gets its own decision and result', async () => {
			await loop.run(flow, [turn(refund(10), refund(5000), lookUp(), refund(20))]);

			expect(amounts().sort()).toEqual([10, 20]);
			expect(loop.told()).toEqual(
				['"ok"', 'not run', '"total"', '"ok"'].map((text) => expect.stringContaining(text)),
			);
		});

		test('after Max Attempts nothing runs, and each item has attempts of its own', async () => {
			const turns = oneByOne(refund(5000), refund(10), refund(6000), refund(20));

			const execution = await loop.run(flow, turns, [{}, {}]);

			expect(decisionsOf(execution).filter((code) => code === 'loop.exhausted')).toHaveLength(2);
			expect(amounts()).toEqual([10, 10]);
			expect(execution.json('Agent')).toHaveLength(2);
		});
	});

	describe('with evidence rules', () => {
		const policy = refundPolicy({ limits: [{ calls: 2 }] });
		const options = { sessionKey: "={{ $('Items').item.json.chat }}" };
		let flow;
		beforeAll(async () => {
			flow = await publish(policy, {
				parameters: { options },
				nodes: {
					...TRAIL.nodes,
					Evidence: gateWith('evidenceGate', policy, { evidenceSource: 'none' }),
				},
				wires: [...TRAIL.wires, 'Agent > Evidence'],
			});
		});

		test('a refund needs a lookup of that very order, and stays within its limit', async () => {
			const other = refund(15, { order_id: 'B2002' });
			const turns = oneByOne(refund(10), lookUp(), other, refund(20), refund(30), refund(40));

			const execution = await loop.run(flow, turns);

			const noEvidence = expect.stringMatching(/^evidence\./);
			expect(decisionsOf(execution)).toEqual([
				noEvidence,
				'allow',
				noEvidence,
				'allow',
				'allow',
				'limit.calls',
			]);
			expect(amounts()).toEqual([20, 30]);
		});

		test('a session key carries a lookup into the next execution of that chat alone', async () => {
			await loop.run(flow, [turn(lookUp())], [{ chat: 'ann' }]);
			await loop.run(flow, [turn(refund(10))], [{ chat: 'bob' }]);
			await loop.run(flow, [turn(refund(20))], [{ chat: 'ann' }]);

			expect(amounts()).toEqual([20]);
		});

		test('a later Evidence Gate believes "done" only of a call that ran', async () => {
			const reply = 'I have refunded order A1001.';

			const ran = await loop.run(flow, oneByOne(lookUp(), refund(20)), [{}], reply);
			const refused = await loop.run(flow, oneByOne(lookUp(), refund(5000)), [{}], reply);

			expect(ran.json('Evidence', 0)).toHaveLength(1);
			expect(codesOf(refused.json('Evidence', 1))).toEqual([['claim.no-run']]);
		});

		test('a call for review is stored once and not run, and the agent is told', async () => {
			const execution = await loop.run(flow, oneByOne(lookUp(), refund(500), refund(500)));

			expect(amounts()).toEqual([]);
			expect(loop.told().slice(1)).toEqual(Array(2).fill(expect.stringMatching(/review|approv/)));
			expect(execution.json('Trail', 0)).toMatchObject([
				{ gate: { verdict: 'review', proposed: { args: { amount: 500 } } } },
			]);
		});

		test('a tool that fails is tried once, is reported as without the node, and proves nothing', async () => {
			const turns = oneByOne(lookUp('Z9999'), refund(20, { order_id: 'Z9999' }));
			const bare = await loop.run(await loop.publish(version, undefined), turns.slice(0, 1));
			const [toldWithout] = loop.told();
			loop.shop.requests.length = 0;

			const execution = await loop.run(flow, turns, [{ chat: 'cy' }]);
			const [toldWith] = loop.told();
			await loop.run(flow, turns.slice(1), [{ chat: 'cy' }]);

			expect(execution.status).toBe(bare.status);
			// Version 2 tells the model nothing of a failed request, and in n8n 1 version 3 ends there.
			const version3 = IS_N8N_1 ? undefined : expect.stringContaining('could not be found');
			expect([toldWithout, toldWith]).toEqual(Array(2).fill(version < 3 ? '' : version3));
			expect(loop.shop.requests.map(({ path }) => path)).toEqual(['/orders']);
		});
	});

	test('a medium risk tool gains counter_position, which is checked and then stripped', async () => {
		const turns = oneByOne(
			refund(10),
			refund(20, { counter_position: 'No risks.' }),
			refund(30, { counter_position: OBJECTION }),
		);

		const execution = await loop.run(await publish(policyWith({ risk: 'medium' })), turns);

		const offered = Object.fromEntries(
			loop.model.requests[0].tools.map((tool) => [tool.function.name, tool.function.parameters]),
		);
		expect(offered.refund.required).toEqual(['order_id', 'amount', 'counter_position']);
		expect(offered.refund.properties.counter_position.required).toEqual(Object.keys(OBJECTION));
		expect(offered.get_order.properties).not.toHaveProperty('counter_position');
		const weak = expect.stringMatching(/^counter/);
		expect(decisionsOf(execution)).toEqual([weak, weak, 'allow']);
		expect(execution.runs('refund').map((run) => run.inputOverride.ai_tool[0][0].json)).toEqual([
			{ order_id: 'A1001', amount: 30 },
		]);
	});

	test('log-only mode runs the call, and records what it would have done', async () => {
		const execution = await loop.run(await publish(policyWith({}, { mode: 'log-only' })), [
			turn(refund(5000)),
		]);

		expect(amounts()).toEqual([5000]);
		expect(execution.json('Trail', 2)).toContainEqual(
			expect.objectContaining({ enforced: false, wouldBe: 'block' }),
		);
	});

	test('a broken policy stops the agent with a message that names the key', async () => {
		const execution = await loop.run(await publish(policyWith({ rsik: 'low' })), [
			turn(refund(10)),
		]);

		expect(`${execution.error.message} ${execution.error.description}`).toContain('rsik');
		expect(loop.model.requests).toEqual([]);
	});

	test('disabling the node takes its tools away', async () => {
		await loop.run(await publish(policyWith(), { settings: { disabled: true } }), []);

		expect(loop.model.requests[0].tools ?? []).toEqual([]);
	});
});

test('nothing runs while the store is down', async () => {
	const postgres = await startPostgres();
	const credentials = {
		...(await loop.n8n.createCredential('postgres', postgres.credential)),
		...(await loop.n8n.createCredential('agentGatesSigningKeyApi', { privateKey: generateKey() })),
	};
	const stored = { parameters: { store: 'postgres' }, settings: { credentials } };
	const flows = [];
	try {
		for (const version of VERSIONS) flows.push(await loop.publish(version, policyWith(), stored));
		for (const flow of flows) await loop.run(flow, [turn(refund(10))]);
	} finally {
		await postgres.stop();
	}

	for (const flow of flows) {
		await loop.run(flow, [turn(refund(20))]);
		expect(loop.told()).toEqual([expect.stringContaining('Do not retry')]);
	}
	expect(amounts()).toEqual([10, 10]);
});
