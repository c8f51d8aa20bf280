import { ai, scan, stock, workflow } from '../build';

const afterAgent = (Node: object) => scan(workflow('Agent > Node', { Node }));
const sql = (query: string) => stock('postgres', { operation: 'executeQuery', query });

test.each([
	['HTTP at its default method', stock('httpRequest')],
	['Google Sheets at its default operation', stock('googleSheets')],
	['a file node at its default operation', stock('readWriteFile')],
	['a named reading operation', stock('gmail', { operation: 'getAll' })],
	['a fixed SELECT', sql('-- totals\nSELECT * FROM orders WHERE id = $1;')],
	['a GraphQL query', stock('graphql', { query: 'query { orders { id } }' })],
	[
		'code that only computes',
		stock('code', { jsCode: "return [{ id: require('crypto').randomUUID() }]" }),
	],
	['a vector search', ai('vectorStoreQdrant', { mode: 'load' })],
	['a reply to the webhook', stock('respondToWebhook')],
	['a reply in the chat', ai('chat')],
	['a disabled side effect', stock('executeCommand', {}, { disabled: true })],
])('%s is no side effect', async (_name, node) => {
	expect(await afterAgent(node)).toEqual([]);
});

test.each([
	['an HTTP method from an expression', stock('httpRequest', { method: '={{ $json.verb }}' })],
	[
		'a POST in the first HTTP version',
		stock('httpRequest', { requestMethod: 'POST' }, { typeVersion: 1 }),
	],
	['Postgres at its default operation', stock('postgres')],
	['a resource whose default operation writes', stock('googleSheets', { resource: 'spreadsheet' })],
	['an operation that finds and changes', stock('mongoDb', { operation: 'findOneAndUpdate' })],
	['a SELECT with text put into it', sql("=SELECT * FROM orders WHERE id = '{{ $json.id }}'")],
	['a DELETE inside a WITH clause', sql('WITH gone AS (DELETE FROM a RETURNING *) SELECT 1')],
	[
		'code that sends a request',
		stock('code', { jsCode: 'await this.helpers.httpRequest(options)' }),
	],
	['Python that starts a program', stock('code', { pythonCode: 'import subprocess' })],
	['a vector insert', ai('vectorStoreQdrant', { mode: 'insert' })],
	["another package's node with a stock name", { type: 'n8n-nodes-other.set' }],
	["another package's node with a gate's name", { type: 'n8n-nodes-other.enforceToolCall' }],
])('%s is a side effect', async (_name, node) => {
	expect(await afterAgent(node)).toContain('ungated-path Node');
});

test.each([
	['a chain', ai('chainLlm')],
	["a vendor's node", ai('anthropic')],
	[
		'a request to a model API',
		stock('httpRequest', { method: 'POST', url: 'https://example.com/v1/chat/completions' }),
	],
])('%s is a model', async (_name, Model) => {
	expect(await scan(workflow('Model > Post', { Model }))).toEqual(['ungated-path Post']);
});
