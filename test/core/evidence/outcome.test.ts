import { runSucceeded } from '../../../src/core/evidence';
import { policyOf, run } from './support';

const succeeded = async (tool, result, { args = {}, policy = {}, ...more } = {}) =>
	runSucceeded(run(tool, args, result, more), await policyOf(policy));
const mcp = (text, more = {}) => ({ content: [{ type: 'text', text }], ...more });

it.each(['', '  ', '""', 'null', null, '[{}]', {}, '[{"response":""}]'])(
	'a write that returns %j has succeeded, and a lookup has found nothing',
	async (result) => {
		expect(await succeeded('update_order', result)).toBe(true);
		expect(await succeeded('get_order', result)).toBe(false);
	},
);

describe.each(['get_order', 'update_order'])('a run of %s', (tool) => {
	it.each([
		'[]',
		'[{"error":"The resource you are requesting could not be found"}]',
		'{"error":"boom","errorType":"NodeOperationError"}',
		'There was an error: "x is not defined"',
		'[{"response":"There was an error: \\"The workflow did not return a response\\""}]',
		'HTTP 404 There was an error: "Not Found"',
		'Error during node execution: Execution was cancelled',
		'[{"output":"User rejected the tool call to Gmail (id: c1). STOP what you are doing."}]',
		'refund is not a valid tool, try another one.',
		'Error: order not found',
		'ERROR - no connection',
		'Error executing tool get_order',
		'TypeError: cannot read properties of undefined',
		'Traceback (most recent call last):\n  File "a.py"',
		'MCP error -32602: Invalid arguments',
		'Order A9 not found',
		'No order was found with the id A9',
		'Fehler: Bestellung unbekannt',
		mcp('No luck', { isError: true }),
		JSON.stringify([{ response: [{ type: 'text', text: '{"error":"denied"}' }] }]),
		{ jsonrpc: '2.0', id: 1, error: { code: -32601, message: 'x' } },
		{ jsonrpc: '2.0', id: 1, result: mcp('x', { isError: true }) },
		{ lc: 1, type: 'constructor', kwargs: { content: 'x', tool_call_id: 'c', status: 'error' } },
		{ statusCode: 503, body: 'try later' },
		{ statusCode: 200, headers: {}, body: { ok: false } },
		{ status: '404', title: 'Gone' },
		{ code: 403, message: 'No' },
		{ success: false },
		{ status: 'error' },
		{ status: 'failed', message: 'Upstream is down' },
		{ data: null, errors: [{ message: 'x' }] },
		{ message: 'Not Found' },
		{ stdout: '', stderr: 'x', exitCode: 1 },
		{ query: 'A9', results: [], count: 0 },
		{ approved: true },
		'[{"data":{"approved":true}}]',
	])('fails with %j', async (result) => {
		expect(await succeeded(tool, result)).toBe(false);
	});

	it.each([
		0,
		false,
		'0',
		'false',
		'OK',
		{ error: null },
		{ error: false, id: 1 },
		{ errors: [], id: 1 },
		{ errors: [] },
		{ success: true },
		{ id: 'A1', items: [] },
		{ id: 'A1', approved: true, total: 5 },
		{ code: 404, name: 'Room 404' },
		{ status: 'pending', id: 're_1' },
		{ statusCode: 200, body: { id: 1 } },
		'[{"response":"[{\\"ok\\":1}]"}]',
		mcp('{"id":1}', { isError: false }),
		'12 passed, 0 failed',
		`Error handling in the importer ${'works like this. '.repeat(12)}`,
	])('succeeds with %j', async (result) => {
		expect(await succeeded(tool, result)).toBe(true);
	});
});

describe('the effect of a tool', () => {
	it.each([
		{ id: 'pay_1', status: 'declined' },
		{ id: 7, status: 'pending_approval' },
		{ affectedRows: 0 },
		[{ id: 1 }, { id: 2, error: 'locked' }],
		'Payment failed',
		'Error rate is 0.2%',
	])('makes %j an answer for a lookup and a failure for a write', async (result) => {
		expect(await succeeded('get_payment', result)).toBe(true);
		expect(await succeeded('create_payment', result)).toBe(false);
	});

	it('lets a write succeed with no content if it says so', async () => {
		expect(await succeeded('delete_file', { statusCode: 204, body: '' })).toBe(true);
		expect(await succeeded('restart', { exitCode: 0, stdout: '', stderr: '' })).toBe(true);
	});

	it('takes no status for a failure when the run asked for it', async () => {
		const result = { id: 3, status: 'rejected' };
		expect(await succeeded('reject_expense', result)).toBe(true);
		expect(await succeeded('update_expense', result, { args: { to: 'rejected' } })).toBe(true);
	});
});

describe("a tool's result schema", () => {
	const having = (result) => ({ policy: { tools: [{ name: 'pay', result }] } });

	it('overrides the default in both directions', async () => {
		expect(await succeeded('pay', '[]', having({ type: 'array' }))).toBe(true);
		expect(await succeeded('pay', { ok: true }, having({ required: ['id'] }))).toBe(false);
	});

	it("applies to each item of n8n's list, and passes no text", async () => {
		const schema = having({ required: ['id'] });
		expect(await succeeded('pay', '[{"id":1}]', schema)).toBe(true);
		expect(await succeeded('pay', '[{"id":1},{"x":2}]', schema)).toBe(false);
		expect(await succeeded('pay', 'Out of service', schema)).toBe(false);
	});

	it("cannot overrule the runtime's own error flag", async () => {
		expect(await succeeded('pay', { id: 1 }, { ...having({}), isError: true })).toBe(false);
	});
});
