/** One table of calls, which core, the command, the library and the node must all decide alike. */

export const policy = {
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
];

export const calls = table.map(([name, args]) => ({ name, args }));

/** Holds the verdict and the start of the first reason's code of each decision against the table. */
export function expectConformance(decisions) {
	const outcomes = decisions.map(
		({ verdict, reasons: [first] }) => `${verdict} ${first?.code ?? ''}`,
	);

	expect(outcomes).toEqual(table.map(([, , expected]) => expect.stringMatching(`^${expected}`)));
}
