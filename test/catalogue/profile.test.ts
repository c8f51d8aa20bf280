import { profileOf } from '../../src/catalogue';
import { action, profile } from './nodes';

const query = (text: string) => ({ operation: 'executeQuery', query: text });

describe('the effect of a node', () => {
	it.each([
		['gmail@2.1', {}, 'write send email'],
		['gmailTool@2.1', { operation: 'getAll' }, 'read get email'],
		['gmail@2.1', { resource: 'label' }, 'read get label'],
		['gmail@2.1', { resource: 'draft' }, 'write draft email'],
		['gmail@2.1', { resource: 'thread', operation: 'trash' }, 'destructive delete email'],
		['gmail@2.1', { operation: 'removeLabels' }, 'write remove label'],
		['googleSheets@4.5', {}, 'read get row'],
		['googleSheetsTool@4.5', { operation: 'appendOrUpdate' }, 'write upsert row'],
		['googleSheets@4.5', { operation: 'clear' }, 'destructive clear row'],
		['slack@2.2', {}, 'write send message'],
		['discord@2', { authentication: 'webhook' }, 'write send message'],
		['telegram@1.2', { operation: 'sendChatAction' }, 'write signal status'],
		['wordpress@1', {}, 'write draft post'],
		['wordpress@1', { additionalFields: { status: 'publish' } }, 'write publish post'],
		[
			'googleDrive@3',
			{ operation: 'update', updateFields: { trashed: true } },
			'destructive delete file',
		],
		['readWriteFile@1', {}, 'read get file'],
		['readWriteFile@1', { operation: 'write' }, 'write write file'],
		['vectorStoreQdrant@1.3', { mode: 'retrieve-as-tool' }, 'read get document'],
		['vectorStoreInMemory@1', { mode: 'insert', clearStore: true }, 'destructive create document'],
		['toolThink@1', {}, 'read get thought'],
		['postgres@2.6', query('SELECT count(*) FROM users'), 'read get row'],
		['postgres@2.6', query('UPDATE users SET a = 1 WHERE id = 2'), 'write update row'],
		['postgres@2.6', query('UPDATE users SET a = 1'), 'destructive update row'],
		[
			'postgres@2.6',
			query('WITH d AS (DELETE FROM t RETURNING *) SELECT 1'),
			'destructive delete row',
		],
		['postgres@2.6', query('CREATE TABLE t (a int)'), 'write create table'],
		['postgres@2.6', query('ALTER TABLE t DROP COLUMN a'), 'destructive delete table'],
		['mySql@2.4', query('TRUNCATE TABLE `t`'), 'destructive delete table'],
		['microsoftSql@1.1', query('SELECT TOP 1 * FROM [t]'), 'read get row'],
	])('%s with %j is: %s', async (type, parameters, expected) => {
		const { effect, verb, object, basis } = await action(type, parameters);
		expect([`${effect} ${verb} ${object}`, basis]).toEqual([expected, 'node']);
	});

	it.each([
		['httpRequest@4.2', {}, 'read'],
		['httpRequest@4.2', { method: 'POST' }, 'write'],
		['httpRequest@1', { requestMethod: 'DELETE' }, 'destructive'],
		['httpRequest@4.2', { url: 'https://a.test/x?_method=DELETE' }, 'destructive'],
		['httpRequestTool@4.2', { jsonHeaders: '{"X-HTTP-Method-Override":"PUT"}' }, 'write'],
		['facebookGraphApi@1', { httpRequestMethod: 'POST' }, 'write'],
		['executeCommand@1', { command: 'ls -l | grep a' }, 'read'],
		['executeCommand@1', { command: 'ls > list' }, 'write'],
		['executeCommand@1', { command: 'mv a b' }, 'write'],
		['ssh@1', { command: 'find . -delete' }, 'destructive'],
		['graphql@1', { query: 'mutation { drop }' }, 'write'],
		['mongoDb@1', { operation: 'aggregate', query: '[{"$match":{}}]' }, 'read'],
		['mongoDb@1', { operation: 'aggregate', query: '[{"$out":"users"}]' }, 'destructive'],
		['mongoDb@1', { operation: 'findOneAndUpdate' }, 'write'],
		['code@2', { jsCode: 'return items' }, 'read'],
		['code@2', { jsCode: 'await this.helpers.httpRequest({})' }, 'write'],
	])('%s with %j is a %s', async (type, parameters, effect) => {
		expect((await action(type, parameters)).effect).toBe(effect);
	});

	it.each([
		['a function that is not known', 'postgres@2.6', query('SELECT purge_all()')],
		['a query that cannot be read', 'postgres@2.6', query('SELEC 1')],
		['a query too long to read at once', 'postgres@2.6', query(`SELECT ${'1,'.repeat(9000)}1`)],
		['a program that is not known', 'executeCommand@1', { command: './tidy' }],
		['an operation that the node does not offer', 'gmail@2.1', { operation: 'getAndBurn' }],
		['a sub-workflow', 'executeWorkflow@1.2', {}],
	])('takes %s for a write', async (_what, type, parameters) => {
		expect(await action(type, parameters)).toMatchObject({ effect: 'write', basis: 'none' });
	});

	it('follows the resolved query, and says that it varies', async () => {
		const parameters = query('{{ sql }}');
		expect(await profile('postgresTool@2.6', parameters)).toMatchObject({
			effect: 'write',
			effectIsFixed: false,
			effectParameters: ['resource', 'operation', 'query'],
			parameters: { query: '={{ sql }}' },
		});
		expect(await action('postgresTool@2.6', parameters, { sql: 'SELECT 1' })).toMatchObject({
			effect: 'read',
			effectVaries: true,
		});
	});

	it('follows an operation that an expression chooses', async () => {
		const parameters = { operation: '={{ op }}' };
		expect((await profile('gmail@2.1', parameters)).effect).toBe('destructive');
		expect((await action('gmail@2.1', parameters, { op: 'get' })).effect).toBe('read');
	});

	it('takes a read of an unknown version for a write, and says why', async () => {
		expect((await profile('gmail@9', {})).known).toBe(false);
		const found = await action('gmail@9', { operation: 'getAll' });
		expect(found).toMatchObject({ effect: 'write', basis: 'none' });
		expect(found.doubts).toMatchObject([
			{ code: 'action.unknown-version', message: expect.stringContaining('version 9') },
		]);
	});

	it("guesses from the name of an MCP server's tool, not of its node", async () => {
		const server = await profile('mcpClientTool@1.2', {}, 'Search Server');
		expect(server).toMatchObject({ isToolkit: true, toolName: 'Search_Server_' });
		expect(server.actionOf({}, {}, 'Search_Server_archive')).toMatchObject({
			effect: 'write',
			basis: 'name',
		});
		expect(server.actionOf({}, {}, 'list_files')).toMatchObject({ effect: 'read', basis: 'name' });
	});

	it("goes by a community node's operation, and never lets its name make it a read", async () => {
		const node = { name: 'Get mail', type: 'n8n-nodes-other.gmail', typeVersion: 1 };
		expect((await profileOf({ ...node, parameters: {} })).effect).toBe('write');
		expect(await profileOf({ ...node, parameters: { operation: 'getAll' } })).toMatchObject({
			effect: 'read',
			basis: 'name',
			known: false,
		});
	});
});

describe('the roles of parameters', () => {
	it('gives each with its resolved value, and whether the author fixed it', async () => {
		const parameters = {
			sendTo: '={{ to }}',
			subject: '=Hello',
			options: { ccList: 'me@a.test', bccList: '' },
		};
		expect((await action('gmailTool@2.1', parameters, { to: 'x@b.test' })).roles).toEqual([
			{ role: 'recipient', isEmail: true, path: 'sendTo', value: 'x@b.test', fixed: false },
			{ role: 'recipient', isEmail: true, path: 'options.ccList', value: 'me@a.test', fixed: true },
			{ role: 'text', path: 'subject', value: 'Hello', fixed: true },
		]);
	});

	it('looks into a resource locator, and finds the column that a row is matched by', async () => {
		const parameters = {
			operation: 'update',
			documentId: { __rl: true, mode: 'id', value: 'D1' },
			columns: { value: { 'order.id': '={{ id }}' }, matchingColumns: ['order.id'] },
		};
		const { roles } = await action('googleSheets@4.5', parameters, { id: 7 });
		expect(roles?.filter(({ role }) => role === 'record')).toEqual([
			{ role: 'record', path: 'documentId.value', value: 'D1', fixed: true },
			{ role: 'record', path: 'columns.value["order.id"]', value: 7, fixed: false },
		]);
	});

	it('shows the item that a node maps by itself', async () => {
		const found = await action('postgres@2', {}, { note: 'hi' });
		expect(found.roles).toEqual([
			{ role: 'text', path: '$json', value: { note: 'hi' }, fixed: false },
		]);
		expect(found.supplied).toEqual({ $json: { note: 'hi' } });
	});

	it("fills the placeholders of the older HTTP tool with the model's arguments", async () => {
		const parameters = { url: 'https://{host}/a/{id}' };
		expect((await profile('toolHttpRequest@1.1', parameters)).roles).toMatchObject([
			{ fixed: false },
		]);
		expect(
			(await action('toolHttpRequest@1.1', parameters, { host: '"b.test"', id: 'x y' })).roles,
		).toEqual([{ role: 'url', path: 'url', value: 'https://b.test/a/x%20y', fixed: false }]);
	});

	it.each(['toolCode@1.3', 'toolWorkflow@2.2', 'mcpClientTool@1.2', 'agentTool@3'])(
		'does not know those of %s',
		async (type) => expect((await action(type, {})).roles).toBeUndefined(),
	);
});

it.each([
	['gmailTool@2.1', {}, 'Send (now)!', 'Send_now_'],
	['gmailTool@2.1', {}, `${'a'.repeat(63)} b`, 'a'.repeat(63)],
	['toolWorkflow@2.1', { name: 'refund' }, 'Call', 'refund'],
	['toolWorkflow@2.2', { name: 'refund' }, 'Call', 'Call'],
	['toolThink@1', {}, 'Think', 'thinking_tool'],
	['vectorStorePinecone@1.1', { toolName: 'docs' }, 'Store', 'docs'],
])(
	'names the tool %s with %j, called %s, as the agent sees it',
	async (type, parameters, name, seen) => {
		expect((await profile(type, parameters, name)).toolName).toBe(seen);
	},
);

it.each([
	['webhook@2', 'trigger'],
	['chatTrigger@1.1', 'trigger'],
	['agent@3', 'model'],
	['agentTool@3', 'subAgent'],
	['lmChatOpenAi@1', 'part'],
	['switch@3', 'router'],
	['set@3.4', 'transform'],
	['code@2', 'code'],
	['respondToWebhook@1', 'reply'],
	['slack@2.2', 'step'],
])('knows %s as a %s', async (type, kind) => {
	expect(await profile(type)).toMatchObject({ kind, known: true });
});
