// A refund is at most the order's total, less earlier refunds.
import { AGENT_3, review, sharedN8n } from '../../support';
import { asRun, lookUp, refund, turn, useLoop } from '../protect-tools/loop';
import { WITHIN_PAID } from './samples';
import { checkpoint, editCall, enforcing, fatesOf, proposing, publishGate } from './support';

const loop = useLoop(2);
const refunded = () => loop.received('/refunds').map(({ amount }) => amount);

test('parallel calls, a new conversation and another order’s lookup do not get round it', async () => {
	const flow = await loop.publish(AGENT_3, WITHIN_PAID);

	await loop.run(flow, [turn(lookUp('B2')), turn(refund(10))]);
	expect(loop.told().at(-1)).toContain('Call get_order');
	await loop.run(flow, [turn(lookUp()), turn(...asRun([refund(500), refund(400)]))]);
	expect(loop.told().at(-1)).not.toContain('800');
	expect(refunded()).toEqual([500]);

	loop.shop.requests.length = 0;
	const inOneChat = [turn(lookUp()), turn(refund(200))];
	await Promise.all([loop.run(flow, inOneChat), loop.run(flow, inOneChat)]);
	await loop.run(flow, [turn(lookUp()), turn(refund(100.01)), turn(refund(100))]);
	expect(refunded()).toEqual([200, 100]);
});

describe('a call that waits for approval', () => {
	const [lookup, tool] = WITHIN_PAID.tools;
	const rules = [{ name: 'large refunds', require: 'args.amount <= 100', onFail: 'review' }];
	const [limit] = tool.limits;
	const limits = [{ ...limit, when: "trusted.role != 'manager'" }];
	const policy = { version: 1, tools: [lookup, { name: tool.name, rules, limits }] };
	const refunding = (amount, role = 'clerk') =>
		proposing(
			'refund',
			{ order_id: 'A1', amount },
			[['get_order', { order_id: 'A1' }, { total: 200 }]],
			{ role },
		);
	const publish = () => publishGate(enforcing(policy), { Checkpoint: checkpoint() });
	const linkOf = (waiting) => waiting.json('Gate', 1)[0].gate.review.url;
	const endOf = async ({ id }) => await (await sharedN8n()).execution(id, ['success', 'error']);

	test('is counted at release, by the runs and trusted values that it was held with', async () => {
		const flow = await publish();
		const waiting = await flow.run([refunding(150), refunding(140), refunding(900, 'manager')]);
		expect(fatesOf((await flow.run([refunding(55)])).json('Gate', 3))).toEqual(['allow']);

		await review(linkOf(waiting), ['approve', 'approve', 'approve']);

		const ended = await endOf(waiting);
		expect(ended.json('Held').map(({ gate }) => gate.call.args.amount)).toEqual([140, 900]);
		expect(fatesOf(ended.json('Held', 1).map(({ gate }) => gate))).toEqual([
			'block: within what was paid',
		]);
	});

	test('may be edited only to what those runs back', async () => {
		const waiting = await (await publish()).run([refunding(150)]);

		expect(await editCall(waiting, { order_id: 'B2', amount: 5 })).toContain(
			'no successful run of get_order',
		);
		await editCall(waiting, { order_id: 'A1', amount: 120 });

		expect((await endOf(waiting)).json('Held')[0].gate.call.args.amount).toBe(120);
	});
});
