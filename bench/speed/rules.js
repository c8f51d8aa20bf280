// One decision by ten CEL rules, beside Cedar with the same rules parsed in advance.
const cedar = require('@cedar-policy/cedar-wasm/nodejs');
const { checkItem } = require('../../dist/src/engine/check');
const { loadPolicy } = require('../../dist/src/engine/load-policy');
const { runScript } = require('../../scripts/setup/checkout');
const { demand, inTurn, report, sideBySide, timed } = require('./measure');

/** What each rule requires, in CEL and in Cedar. */
const RULES = [
	['args.amount > 0', 'context.amount > 0'],
	[
		'args.amount <= 100 || trusted.role == "manager"',
		'context.amount <= 100 || context.role == "manager"',
	],
	['args.amount * args.quantity <= 600', 'context.amount * context.quantity <= 600'],
	['args.quantity <= 5', 'context.quantity <= 5'],
	['args.currency in ["EUR", "USD", "GBP"]', '["EUR", "USD", "GBP"].contains(context.currency)'],
	['args.order_id.startsWith("A")', 'context.order_id like "A*"'],
	['args.email.endsWith("@example.com")', 'context.email like "*@example.com"'],
	['!args.note.contains("urgent")', '!(context.note like "*urgent*")'],
	['!has(args.bcc)', '!(context has bcc)'],
	['args.customer == trusted.customer', 'context.customer == context.signedIn'],
];
const trusted = { role: 'clerk', customer: 'c_7' };

/** Every other call is good, and each of the rest breaks another rule. */
const FLAWS = [
	{ amount: 0 },
	{ amount: 101, quantity: 1 },
	{ amount: 400 },
	{ quantity: 6 },
	{ currency: 'JPY' },
	{ order_id: 'B1' },
	{ email: 'eve@example.org' },
	{ note: 'very urgent' },
	{ bcc: 'eve@example.org' },
	{ customer: 'c_8' },
];
const argumentsOf = (index) => ({
	order_id: `A${index}`,
	amount: 1 + (index % 100),
	quantity: 2,
	currency: 'EUR',
	email: 'ada@example.com',
	note: 'Arrived broken',
	customer: 'c_7',
	...(index % 2 === 1 && FLAWS[(index >> 1) % FLAWS.length]),
});

runScript(async () => {
	const items = Array.from({ length: 2000 }, (_, index) => ({
		name: 'refund',
		args: argumentsOf(index),
	}));
	const rules = RULES.map(([cel], index) => ({ name: `rule ${index}`, require: cel }));
	const policy = await loadPolicy({ version: 1, tools: [{ name: 'refund', rules }] });
	const refund = '(principal, action == Action::"refund", resource)';
	const staticPolicies = [
		`permit ${refund};`,
		...RULES.map(([, rule]) => `forbid ${refund} unless { ${rule} };`),
	].join('\n');
	demand(
		cedar.preparsePolicySet('rules', { staticPolicies }).type === 'success',
		'Cedar to parse the rules',
	);

	const ours = async (item) =>
		(await checkItem('tool-call', item, policy, { trusted }))[0].verdict === 'allow';
	const theirs = ({ name, args }) =>
		cedar.statefulIsAuthorized({
			principal: { type: 'Agent', id: 'agent' },
			action: { type: 'Action', id: name },
			resource: { type: 'System', id: 'shop' },
			context: { ...args, role: trusted.role, signedIn: trusted.customer },
			entities: [],
			preparsedPolicySetId: 'rules',
		}).response.decision === 'allow';
	const verdicts = await inTurn(items, ours);
	demand(`${verdicts}` === `${items.map(theirs)}`, 'the same verdicts');
	demand(verdicts.filter(Boolean).length === items.length / 2, 'half of the calls to pass');

	const microseconds = (decide) => async () =>
		((await timed(() => inTurn(items, decide))) * 1000) / items.length;
	const time = await sideBySide({ ours: microseconds(ours), cedar: microseconds(theirs) }, 31);
	report('One decision by ten rules', time.ours, 'µs');
	report('Cedar', time.cedar, 'µs');
	report('Faster than Cedar by', time.cedar / time.ours, 'x', { atLeast: 10 });
	return 0;
});
