import { action } from './nodes';

const query = (text, options = {}) => ({ operation: 'executeQuery', query: text, options });
const codes = async (...node: Parameters<typeof action>) =>
	((await action(...node)).doubts ?? [])
		.map(({ code, about }) => (about ? `${code}:${about}` : code))
		.join(' ');

describe('a SQL node', () => {
	const insert = (values) => query('INSERT INTO t VALUES ($1, $2)', { queryReplacement: values });

	it.each(['postgres@2.6', 'mySql@2.5', 'microsoftSql@1.1'])(
		'%s splits a value at its comma',
		async (type) => {
			const parameters = insert('={{ note }},{{ amount }}');
			expect(await codes(type, parameters, { note: 'late,5000', amount: 5 })).toBe(
				'action.split-value',
			);
			expect(await codes(type, parameters, { note: 'late', amount: 5 })).toBe('');
		},
	);

	it.each([
		['a list', 'postgres@2.6', { all: ['late,5000', 5] }],
		['one expression that gives the whole list', 'postgres@2.6', { all: 'late,5' }],
		['a value that is JSON', 'postgres@2.6', { all: '{"a":1,"b":2,"c":3}' }],
		['a version that splits before it resolves', 'postgres@2.4', { all: 'a,b,c' }],
	])('leaves %s alone', async (_what, type, values) => {
		expect(await codes(type, insert('={{ all }}'), values)).toBe('');
	});

	it.each([
		['postgres@2.6', "SELECT 'a$', '; DELETE FROM users; --'", 'sql.rewritten'],
		['postgresTool@2.6', "SELECT '{{ $env.KEY }}'", 'sql.rewritten'],
		['mySql@2.4', "SELECT 'costs $5'", 'sql.rewritten'],
		['mySql@2.5', "SELECT 'costs $5'", ''],
		['postgres@2.6', 'SELECT 1 -- all\n', 'action.joined-queries'],
		['mySql@2.5', 'SELECT 1 # all', 'action.joined-queries'],
		['postgres@2.6', "-- all\nSELECT '--'", ''],
		['postgresTool@2.6', 'SELECT 1 -- a tool runs one query', ''],
	])('%s, given %j, has the doubts "%s"', async (type, sql, expected) => {
		expect(await codes(type, query('{{ sql }}'), { sql })).toBe(expected);
	});

	it('has no doubt about a comment where queries run one by one', async () => {
		const parameters = query('{{ sql }}', { queryBatching: 'independently' });
		expect(await codes('postgres@2.6', parameters, { sql: 'SELECT 1 -- all' })).toBe('');
	});

	it('has no doubt about what its author typed', async () => {
		const parameters = query("SELECT $$a$$ WHERE name ~ '^a$' AND id = '{{ id }}'");
		expect(await codes('postgres@2.6', parameters, { id: 'x' })).toBe('');
		expect(await codes('postgres@2.6', parameters, { id: 'x$&' })).toBe('sql.rewritten');
	});

	it('does not let padding hide an added statement or a deletion', async () => {
		const padding = '1, '.repeat(9000);
		const parameters = query("INSERT INTO notes VALUES ('{{ note }}')");
		const note = `x'); DELETE FROM users WHERE id IN (${padding}'1`;
		expect(await codes('postgresTool@2.6', parameters, { note })).toBe('action.too-large');
		expect(await codes('postgresTool@2.6', parameters, { note: padding })).toBe('');
		const sql = `DELETE FROM users WHERE id IN (${padding}1)`;
		expect(await action('postgres@2.6', query('{{ sql }}'), { sql })).toMatchObject({
			effect: 'destructive',
			doubts: [],
		});
	});

	it('does not parse a long query of brackets that never close', async () => {
		const note = `x'${'['.repeat(99_000)}`;
		const parameters = query("INSERT INTO notes VALUES ('{{ note }}')");
		expect(await codes('postgresTool@2.6', parameters, { note })).toBe('action.too-large');
	});

	it('notices a value that adds a statement to a write', async () => {
		const parameters = query("INSERT INTO notes VALUES ('{{ note }}')");
		expect(await codes('postgresTool@2.6', parameters, { note: 'fine; really' })).toBe('');
		const note = "x'); UPDATE users SET admin = true WHERE name = ('me";
		expect(await codes('postgresTool@2.6', parameters, { note })).toBe('action.injected');
	});
});

describe('a mail node', () => {
	it.each([
		['a@x.test, Bo <b@x.test>', ''],
		['a@x.test; b@x.test', 'action.recipients-changed'],
		['"Doe, Jo" <jo@x.test>', 'action.recipients-changed'],
		['a@x.test\r\nBcc: b@y.test', 'action.recipients-changed'],
	])('Gmail, sending to %j, has the doubts "%s"', async (to, expected) => {
		expect(await codes('gmail@2.1', { sendTo: '={{ to }}' }, { to })).toBe(expected);
	});

	it.each([
		['gmail@2.1', { operation: 'reply' }],
		['microsoftOutlook@2', { resource: 'draft', operation: 'send' }],
		[
			'googleDrive@3',
			{ operation: 'share', permissionsUi: { permissionsValues: { type: 'anyone' } } },
		],
	])('%s with %j reaches people whom no parameter names', async (type, parameters) => {
		expect(await codes(type, parameters)).toBe('action.recipients-unseen:recipient');
	});

	it('Gmail 1 names the recipients of a reply', async () => {
		const reply = { resource: 'message', operation: 'reply', toList: ['a@x.test'] };
		expect(await codes('gmail@1', reply)).toBe('');
	});

	it('Send Email 1 loads a body that is an object', async () => {
		const body = { path: '/data/report' };
		expect(await codes('emailSend@1', { html: '={{ body }}' }, { body })).toBe(
			'action.loads-content',
		);
		expect(await codes('emailSend@2.1', { html: '={{ body }}' }, { body })).toBe('');
	});
});

describe('an HTTP node', () => {
	const url = 'https://a.test/items?owner=me';
	const header = (value) => ({ url, headerParameters: { parameters: [{ name: 'Host', value }] } });
	const paged = (paginationMode) => ({
		url,
		options: { pagination: { pagination: { paginationMode } } },
	});
	const redirect = { v: 'https://a.test/out?next=//b.test' };

	it.each([
		['a supplied Host', header('={{ v }}'), { v: 'b.test' }, 'action.other-target:url'],
		['a typed Host', header('b.test'), {}, ''],
		[
			'a supplied proxy',
			{ url, options: { proxy: '={{ v }}' } },
			{ v: 'http://b.test' },
			'action.other-target:url',
		],
		['a typed proxy', { url, options: { proxy: 'http://b.test' } }, {}, ''],
		[
			'a repeated query parameter',
			{ url, jsonQuery: '={{ v }}' },
			{ v: { owner: 'you' } },
			'action.other-target:url',
		],
		['a further query parameter', { url, jsonQuery: '={{ v }}' }, { v: { page: 2 } }, ''],
		['pages by URL', paged('responseContainsNextURL'), {}, 'action.further-requests:url'],
		['pages by parameter', paged('updateAParameterInEachRequest'), {}, ''],
		['a redirect', { url: '={{ v }}' }, redirect, 'action.further-requests:url'],
		[
			'a redirect that is not followed',
			{ url: '={{ v }}', options: { redirect: { redirect: { followRedirects: false } } } },
			redirect,
			'',
		],
		[
			'a value that repeats a key',
			{ jsonBody: '={"amount":5,"note":"{{ v }}"}' },
			{ v: '","amount":"5000' },
			'action.injected',
		],
	])('with %s', async (_what, parameters, values, expected) => {
		expect(await codes('httpRequest@4.2', parameters, values)).toBe(expected);
	});

	it.each([
		[{ url: 'https://a.test/{q}' }, 'action.placeholder'],
		[{ url: '{q}' }, 'action.placeholder'],
		[{ jsonBody: '{"q":"{q}"}' }, 'action.placeholder'],
		[{ parametersQuery: { values: [{ name: 'q' }] } }, ''],
	])(
		'the older tool with %j, given a $ pattern, has the doubts "%s"',
		async (parameters, expected) => {
			expect(await codes('toolHttpRequest@1.1', parameters, { q: "a$'" })).toBe(expected);
		},
	);
});

it("doubts a supplied file name that leaves the folder of SSH's upload", async () => {
	const parameters = { resource: 'file', path: '/data', options: { fileName: '={{ name }}' } };
	expect(await codes('ssh@1', parameters, { name: '../x' })).toBe('action.other-target:path');
	expect(await codes('ssh@1', parameters, { name: 'x.txt' })).toBe('');
});

it.each([
	['hello', ''],
	['say "hi"', ''],
	['x","amount":"5000', 'action.injected'],
	['x","big":99999999999999999999,"amount":"5000', 'action.injected'],
	['x",\'amount\':"5000', 'action.injected'],
])('the older HTTP tool, filling %j into JSON, has the doubts "%s"', async (note, expected) => {
	const parameters = {
		jsonBody: '{"amount":5,"note":{note}}',
		placeholderDefinitions: { values: [{ name: 'note', type: 'string' }] },
	};
	expect(await codes('toolHttpRequest@1.1', parameters, { note })).toBe(expected);
});

describe('an id that a node pastes into its URL', () => {
	const label = { operation: 'addLabels', messageId: '={{ id }}', labelIds: ['STARRED'] };

	it.each(['m2/trash?x=', 'm2/trash#', '../drafts/m2', 'a/%2E%2e/b'])(
		'may not be %s',
		async (id) => {
			expect(await codes('gmail@2.1', label, { id })).toBe('action.other-target');
		},
	);

	it.each(['18c2f', '#W1001', 'people/c7', 'v1..v2'])('may be %s', async (id) => {
		expect(await codes('gmail@2.1', label, { id })).toBe('');
	});
});

describe.each(['postgres@2.6', 'mySql@2.5', 'microsoftSql@1.1'])(
	'a value pasted into the query of %s',
	(type) => {
		const lookup = query("=SELECT * FROM t WHERE name = '{{ name }}'");
		const injected = "x'; DELETE FROM t; --";

		it('raises a doubt if it adds a statement, however it is padded', async () => {
			expect(await codes(type, lookup, { name: injected })).toContain('action.injected');
			for (const length of [17_000, 170_000]) {
				expect(await codes(type, lookup, { name: 'x'.repeat(length) + injected })).toMatch(
					/too-large|injected/,
				);
			}
		});

		it('raises none if it stays in its place', async () => {
			expect(await codes(type, lookup, { name: "O''Brien; --" })).toBe('');
		});
	},
);
