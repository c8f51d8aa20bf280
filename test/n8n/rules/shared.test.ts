import { AGENT_3, sharedN8n, startSmtp } from '../../support';
import { codesOf, gate2, run, sendEmail } from '../next-node/support';
import { decisionsOf, policyWith, refund, TRAIL, turn, useLoop } from '../protect-tools/loop';
import { checkpoint, editCall, enforcing, fatesOf, proposing, publishGate } from './support';

const loop = useLoop(2);
const cap = (max) => ({
	name: 'refund',
	rules: [{ name: `at most ${max}`, require: `args.amount <= ${max}` }],
});
const SHARES = { sharedPolicy: true };

async function sharing(policy) {
	const policyJson = JSON.stringify({ version: 1, ...policy });
	return {
		credentials: await (
			await sharedN8n()
		).createCredential('agentGatesSharedPolicyApi', { policyJson }),
	};
}

test('one credential holds in a gate and in Protect Tools, with one budget and one record each', async () => {
	const limits = [
		{ name: 'company total', sum: 'amount', max: 150, perSeconds: 60, scope: `${Math.random()}` },
	];
	const settings = await sharing({ tools: [{ ...cap(100), limits }] });
	const own = { version: 1, mode: 'log-only', tools: [cap(10)] };
	const gated = await publishGate(enforcing(own, SHARES, settings));
	const protectedLoop = await loop.publish(AGENT_3, policyWith(), {
		parameters: SHARES,
		settings,
		...TRAIL,
	});

	const records = (
		await gated.run([101, 90].map((amount) => proposing('refund', { amount })))
	).json('Gate', 3);
	const execution = await loop.run(protectedLoop, [
		turn(refund(101)),
		turn(refund(61)),
		turn(refund(60)),
	]);

	expect(fatesOf(records)).toEqual(['block: at most 100: at most 10', 'allow: at most 10']);
	expect(decisionsOf(execution)).toEqual(['rule.failed', 'limit.sum', 'allow']);
	expect(loop.received('/refunds').map(({ amount }) => amount)).toEqual([60]);
});

test('a shared rule reads the recipients of the next node, beside a policy made in fields', async () => {
	const smtp = await startSmtp();
	const rules = [
		{ name: 'no rivals', require: "!recipients.exists(to, to.endsWith('@example.org'))" },
	];
	const Gate = gate2(
		'enforceToolCall',
		{ allowRecipients: 'example.com, example.org', ...SHARES },
		await sharing({ rules, tools: [cap(1)] }),
	);
	const Mail = sendEmail(await (await sharedN8n()).createCredential('smtp', smtp.credential));
	const items = ['a@example.com', 'Bo <b@example.org>', 'c@example.net'].map((to) => ({
		to,
		text: 'Hi',
	}));

	const execution = await run({ Gate, Mail }, ['Items > Gate > Mail'], items).finally(() =>
		smtp.stop(),
	);

	expect(smtp.messages.map(({ recipients }) => recipients)).toEqual([['a@example.com']]);
	expect(execution.json('Gate', 2).map(codesOf)).toEqual([
		['rule.failed'],
		[expect.stringMatching(/^email/)],
	]);
});

test('an edit goes by both policies, and the release by the shared one as it is then', async () => {
	const own = { version: 1, tools: [{ name: 'refund', decision: 'review' }] };
	const Checkpoint = checkpoint(SHARES, await sharing({ tools: [cap(50)] }));
	const flow = await publishGate(enforcing(own, SHARES, await sharing({ tools: [cap(100)] })), {
		Checkpoint,
	});
	const waiting = await flow.run([proposing('refund', { amount: 5 })]);

	expect(await editCall(waiting, { amount: 101 })).toContain('at most 100');
	await editCall(waiting, { amount: 51 });

	const ended = await (await sharedN8n()).execution(waiting.id, ['success', 'error']);
	expect(fatesOf(ended.json('Held', 1).map(({ gate }) => gate))).toEqual([
		'block: approval.policy-changed: at most 50',
	]);
});

test('a broken shared policy blocks, and is named', async () => {
	const settings = await sharing({ rules: [{ name: 'a', require: 'arg.n > 1' }] });
	const flow = await publishGate(enforcing({ version: 1, mode: 'log-only' }, SHARES, settings));

	const [{ gate }] = (await flow.run([proposing('refund', {})])).json('Gate', 2);

	expect(gate.reasons[0].message).toContain('Shared Policy > rules[0].require: At character 1');
});
