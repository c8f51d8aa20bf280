import { loadPolicy } from '../../../src/engine/load-policy';
import { decideAll, decideOne, policyWith, ruling } from './support';

const verdicts = async (...given: Parameters<typeof decideAll>) =>
	(await decideAll(...given)).map(({ verdict }) => verdict);

test('a reason carries the rule’s name, and the agent learns no threshold', async () => {
	const policy = await ruling('args.amount <= 4711', { name: 'at most 4711' });
	const { verdict, reasons, feedback } = await decideOne(policy, { amount: 5000 });
	expect(verdict).toBe('block');
	expect(reasons).toMatchObject([{ code: 'rule.failed', rule: 'at most 4711', path: 'amount' }]);
	expect(feedback).not.toContain('4711');
	expect((await decideOne(policy, { amount: 'x' })).feedback).not.toContain('4711');
});

test('the agent gets the feedback that the author wrote', async () => {
	const policy = await ruling('args.amount <= 100', { feedback: 'Offer at most 100.' });
	expect((await decideOne(policy, { amount: 101 })).feedback).toContain('Offer at most 100.');
});

test('the agent is told which lookup is missing', async () => {
	const policy = await ruling('last("get_order", {"id": args.id}).result.total > 5');
	expect((await decideOne(policy, { id: 1 })).feedback).toContain('Call get_order');
});

test('a `when` that cannot be evaluated never allows', async () => {
	const policy = await ruling('true', { when: 'trusted.role != "manager"', onFail: 'review' });
	expect((await decideOne(policy, {})).verdict).toBe('review');
});

test('a decision asks for the most approvers of any rule that failed', async () => {
	const rule = (max, approvers) => ({
		name: `${max}`,
		require: `args.n <= ${max}`,
		onFail: 'review',
		approvers,
	});
	const policy = await policyWith({ rules: [rule(1, 1), rule(5, 3), rule(2, 2)] });
	const decisions = await decideAll(policy, [{ n: 2 }, { n: 3 }, { n: 6 }]);
	expect(decisions.map(({ approvers }) => approvers)).toEqual([undefined, 2, 3]);
	await expect(ruling('true', { approvers: 2 })).rejects.toThrow('Add "onFail": "review"');
});

test('a rule for every tool sees the tool and its effect', async () => {
	const rules = [{ name: 'reads only', require: 'effect == "read" || tool == "act"' }];
	const policy = await policyWith({}, { unlistedTools: 'allow', rules });
	const verdictFor = async (name) => (await decideOne(policy, {}, { name })).verdict;
	expect(await Promise.all(['act', 'get_order', 'send_email'].map(verdictFor))).toEqual([
		'allow',
		'allow',
		'block',
	]);
});

test.each([
	{ kind: 'number', argument: 'n', max: 5 },
	{ kind: 'anyOf', guards: [{ kind: 'number', argument: 'n', max: 5 }] },
])(
	'a $kind guard applies where its `when` holds, and its reasons carry its name',
	async (guard) => {
		const policy = await policyWith({ guards: [{ ...guard, name: 'cap', when: 'args.capped' }] });
		const decisions = await decideAll(policy, [
			{ n: 6, capped: false },
			{ n: 6, capped: true },
			{ n: 1 },
		]);
		expect(
			decisions.map(({ reasons }) => reasons.map(({ code, rule }) => `${code} ${rule}`)),
		).toEqual([[], ['number.too-high cap'], ['rule.failed cap']]);
	},
);

test('a limit with a `when` counts only the calls that it applies to', async () => {
	const limits = [{ name: 'urgent', calls: 1, when: 'args.urgent' }, { calls: 4 }];
	const calls = [false, false, true, true, false, false].map((urgent) => ({ urgent }));
	const decisions = await decideAll(await policyWith({ limits }), calls);
	expect(decisions.map(({ verdict }) => verdict)).toEqual([
		'allow',
		'allow',
		'allow',
		'block',
		'allow',
		'block',
	]);
	expect(decisions[3].reasons).toMatchObject([{ code: 'limit.calls', rule: 'urgent' }]);
});

test('a limit’s max may be an expression, and blocks where that gives no number', async () => {
	const policy = await policyWith({ limits: [{ sum: 'n', max: 'trusted.budget' }] });
	const calls = [{ n: 0.1 }, { n: 0.2 }, { n: 0.01 }];
	expect(await verdicts(policy, calls, { trusted: { budget: '0.30' } })).toEqual([
		'allow',
		'allow',
		'block',
	]);
	expect(await verdicts(policy, [{ n: 0 }], { trusted: { budget: 'a lot' } })).toEqual(['block']);
});

test('every spelling that finds one lookup shares that record’s budget', async () => {
	const max = 'last("get_order", {"id": args.id}).result.total';
	const policy = await policyWith({ limits: [{ sum: 'n', by: 'id', max }] });
	const runs = [{ tool: 'get_order', args: { id: 42 }, result: { total: 10 } }];
	const calls = [42, '42', '42.0'].map((id) => ({ id, n: 10 }));
	expect(await verdicts(policy, calls, { runs })).toEqual(['allow', 'block', 'block']);
});

test('an argument that a rule requires something of is not unlisted', async () => {
	const rules = [{ name: 'a', require: 'args.n < 5' }];
	const policy = await policyWith({ unlistedArguments: 'block', rules });
	expect(await verdicts(policy, [{ n: 1 }, { n: 1, bcc: 'x' }])).toEqual(['allow', 'block']);
});

test('an example that a rule contradicts refuses the policy, and says why', async () => {
	const tool = {
		name: 'act',
		rules: [{ name: 'mornings', require: 'now.getHours() < 12' }],
		examples: [
			{ args: {}, now: '2030-01-01T11:30:00Z', timeZone: 'Europe/Berlin', expect: 'allow' },
		],
	};
	await expect(loadPolicy({ version: 1, tools: [tool] })).rejects.toThrow(
		'tools[0].examples[0]: It expects allow, but gets block (rule.failed: The rule "mornings"',
	);
});
