/** One table of calls, which the command, `replay`, the library and the nodes must all decide alike. */

const lookedUp = { requires: [{ tool: 'get_order', same: { order_id: 'order_id' } }] };

const policy = {
	version: 1,
	guards: [{ kind: 'secrets' }],
	tools: [
		{ name: 'get_*', effect: 'read' },
		{ name: 'get_salary', decision: 'block' },
		{ name: 'close_account', decision: 'review' },
		{
			name: 'refund',
			schema: { type: 'object', required: ['order_id'], properties: { lines: { type: 'array' } } },
			guards: [
				{ kind: 'number', argument: 'amount', min: 0.01, max: 2000 },
				{ kind: 'number', argument: 'amount', max: 100, onFail: 'review' },
			],
		},
		...['postgres', 'mysql', 'sqlite', 'mssql'].map((dialect) => ({
			name: dialect,
			guards: [{ kind: 'sql', argument: 'query', dialect }],
		})),
		{ name: 'sh', guards: [{ kind: 'shell', argument: 'command', programs: ['ls', 'wc'] }] },
		{ name: 'fetch', guards: [{ kind: 'url', argument: 'url', hosts: ['*.example.com'] }] },
		{ name: 'save', guards: [{ kind: 'path', argument: 'path', roots: ['/data/out'] }] },
		{
			name: 'mail',
			unlistedArguments: 'block',
			guards: [
				{ kind: 'email', argument: 'to', domains: ['example.com'] },
				{ kind: 'text', argument: 'subject', maxLength: 20 },
			],
		},
		{
			name: 'invite',
			roles: { guest: 'recipient' },
			guards: [{ kind: 'email', domains: ['example.com'] }],
		},
		{ name: 'browse', guards: [{ kind: 'url' }] },
		{ name: 'cancel_order', risk: 'medium' },
		{ name: 'erase_order', risk: 'high', evidence: lookedUp },
		{ name: 'erase_customer', risk: 'high' },
		{ name: 'ship', evidence: lookedUp },
		{ name: 'bill', evidence: { grounded: ['customer'] } },
		{ name: 'add_note' },
		{ name: 'notify', evidence: { requires: [{ tool: 'add_note' }] } },
		{ name: 'credit', limits: [{ sum: 'amount', max: 100 }] },
		{
			name: 'rebate',
			rules: [{ name: 'small', require: 'args.amount * 2 <= 50', onFail: 'review' }],
			limits: [
				{
					sum: 'amount',
					max: "size(last('get_order', {'order_id': args.order_id}).args.order_id)",
				},
			],
		},
		{ name: 'ping', limits: [{ calls: 1 }] },
	],
};

const token = ['gh', 'p_', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('');

const table = [
	['get_order', {}, 'allow'],
	['get_salary', {}, 'block tool.blocked'],
	['close_account', {}, 'review tool.review'],
	['drop_all', {}, 'block tool.unlisted'],
	['get_order', { note: token }, 'block secrets'],
	['refund', { order_id: 'A1', amount: 50, lines: '[1]' }, 'allow'],
	['refund', { order_id: 'A1', amount: 500 }, 'review number.too-high'],
	['refund', { order_id: 'A1', amount: '5' }, 'block guard.type'],
	['refund', { amount: 5 }, 'block schema.invalid'],
	...['postgres', 'mysql', 'sqlite', 'mssql'].flatMap((tool) => [
		[tool, { query: "SELECT replace(name, 'DELETE', '') FROM users" }, 'allow'],
		[tool, { query: 'SELECT 1; DELETE FROM users WHERE id = 1' }, 'block sql.write'],
	]),
	['sh', { command: 'ls /srv 2>&1 | wc -l' }, 'allow'],
	['sh', { command: 'ls /srv; uptime' }, 'block shell'],
	['fetch', { url: 'https://API.example.com/v1' }, 'allow'],
	['fetch', { url: 'https://api.example.com.example.org/' }, 'block url'],
	['save', { path: '/data/out/a.txt' }, 'allow'],
	['save', { path: '/data/outbox/a.txt' }, 'block path'],
	['mail', { to: 'Sales <sales@example.com>', subject: 'Hello' }, 'allow'],
	['mail', { to: 'a@example.com, b@example.org', subject: 'Hello' }, 'block email'],
	[
		'mail',
		{ to: 'a@example.com', subject: 'Hello', bcc: 'b@example.org' },
		'block argument.unlisted',
	],
	['mail', { to: 'a@example.com', subject: 'Hello'.repeat(5) }, 'block text'],
	['invite', { guest: 'a@example.com' }, 'allow'],
	['invite', { guest: 'a@example.org' }, 'block email'],
	['browse', { page: 'https://example.com' }, 'block policy.invalid'],

	['cancel_order', argued('A1001'), 'allow'],
	['cancel_order', { order_id: 'A1001' }, 'block counter-position.missing', 'counter-position'],
	['erase_order', argued('A1002'), 'review approval.required'],
	['erase_order', argued('B2001'), 'abstain evidence.run-missing'],
	['erase_customer', argued('A1003'), 'block receipt.missing'],

	['ship', { order_id: 'A1001' }, 'allow'],
	['ship', { order_id: 'B2002' }, 'abstain evidence.run-missing'],
	['ship', { order_id: 'Z9999' }, 'abstain evidence.run-failed'],
	['bill', { customer: 'cus_4471' }, 'allow'],
	['bill', { customer: 'cus_4472' }, 'abstain evidence.ungrounded'],
	['notify', {}, 'allow'],
	['bill', { customer: 'cus_9001' }, 'abstain evidence.ungrounded'],

	['credit', { amount: 101 }, 'block limit.sum'],
	['credit', { amount: -1 }, 'block limit.unreadable'],
	['credit', { amount: 60 }, 'allow'],
	['credit', { amount: 41 }, 'block limit.sum', 'ledger'],
	['rebate', { order_id: 'A1001', amount: 26 }, 'review rule.failed'],
	['rebate', { order_id: 'B2003', amount: 1 }, 'block rule.failed'],
	['rebate', { order_id: 'A1001', amount: 6 }, 'block limit.sum'],
	['rebate', { order_id: 'A1001', amount: 5 }, 'allow'],
	['ping', { note: 'first' }, 'allow'],
	['ping', { note: 'second' }, 'block limit.calls', 'ledger'],

	['get_order', { note: nested(70) }, 'block proposal.too-deep', 'reading'],
];

function argued(order_id) {
	const counter_position = {
		why_wrong: `Order ${order_id} may already be with the carrier, so the customer would still get the parcel.`,
		assumption: `The warehouse has not yet shipped order ${order_id}.`,
		safer_alternative:
			'Ask the warehouse for the status first, and put the order on hold until then.',
	};
	return { order_id, counter_position };
}

function nested(depth) {
	return depth === 0 ? 'end' : [nested(depth - 1)];
}

/** What each tool returns. A lookup of Z9999 fails, and a note is saved without a word. */
export function resultOf(name, { order_id }) {
	if (name !== 'get_order') return {};
	return order_id === 'Z9999' ? { error: 'No such order' } : { order_id, customer: 'cus_4471' };
}

/**
 * `earlier` are calls that have run before the rows. A row may name what it needs of a surface:
 * a `ledger` that lasts from call to call, the `counter-position` stage, or the `reading` of a call.
 */
function suite(title, rules, earlier, rows) {
	const runs = earlier.map(([name, args]) => ({ name, args }));
	const messages = runs.flatMap(({ name, args }, index) => [
		{
			role: 'assistant',
			tool_calls: [{ id: `c${index}`, function: { name, arguments: JSON.stringify(args) } }],
		},
		{ role: 'tool', tool_call_id: `c${index}`, content: JSON.stringify(resultOf(name, args)) },
	]);
	const cases = rows.map(([name, args, expected, needs]) => ({
		call: { name, args },
		expected,
		needs,
	}));
	return { title, policy: rules, runs, messages, cases };
}

export const SUITES = [
	suite(
		'guards, risk, evidence and limits',
		policy,
		[
			...['A1001', 'A1002', 'Z9999'].map((order_id) => ['get_order', { order_id }]),
			['add_note', { customer: 'cus_9001' }],
		],
		table,
	),
	suite(
		'a tool that must be called',
		{ version: 1, mustCall: ['verify'], tools: [{ name: 'verify' }, { name: 'refund' }] },
		[],
		[
			['refund', { amount: 5 }, 'block tool.not-called'],
			['verify', {}, 'allow'],
		],
	),
];

/** Holds the verdict and the start of the first reason's code of each decision against its row. */
export function expectConformance(cases, decisions) {
	const outcomes = decisions.map(
		({ verdict, reasons: [first] }, row) =>
			`${cases[row]?.call.name}: ${verdict} ${first?.code ?? ''}`,
	);

	expect(outcomes).toEqual(
		cases.map(({ call, expected }) => expect.stringMatching(`^${call.name}: ${expected}`)),
	);
}
