import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { ElicitRequestSchema, ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { runCli } from '../../../src/cli/run';
import { waitFor } from '../../support/wait';
import { agentGates, capture, jsonLines, scratchFolder } from '../run-cli';

const folder = scratchFolder();
const SHOP = [process.execPath, join(__dirname, 'server.js')];
const number = { kind: 'number', argument: 'amount' };
const policyWith = (refund = {}, top = {}) => ({
	version: 1,
	unlistedTools: 'allow',
	tools: [{ name: 'refund', guards: [{ ...number, max: 1777 }], ...refund }],
	...top,
});
let serial = 0;
const connections = [];

/** The SDK's client, connected to the command through pipes. `elicit` answers its forms. */
async function connect(policy, { command = SHOP, elicit = undefined, store = undefined } = {}) {
	const place = ['--store', store ?? join(folder.path, `store-${++serial}`)];
	const env = { ...process.env, SHOP_TOKEN: 'given', AGENT_GATES_STORE: 'secret' };
	const io = { stdin: new PassThrough(), stdout: new PassThrough(), stderr: capture(), env };
	const file = folder.write(`policy-${++serial}.json`, policy);
	const ended = runCli(['proxy', '--policy', file, ...place, '--', ...command], io);

	const capabilities = {
		...(command === SHOP && { roots: {} }),
		...(elicit && { elicitation: {} }),
	};
	const client = new Client({ name: 'test', version: '1' }, { capabilities });
	if (elicit)
		client.setRequestHandler(ElicitRequestSchema, ({ params }, extra) => elicit(params, extra));
	await client.connect(new StdioServerTransport(io.stdout, io.stdin));
	const close = () => (io.stdin.end(), ended);
	connections.push(close);

	const call = async (name, args = {}, options = undefined) => {
		const { content, isError } = await client.callTool(
			{ name, arguments: args },
			undefined,
			options,
		);
		return { text: content[0].text, isError };
	};
	const ran = async () => JSON.parse((await call('calls')).text);
	const records = async () => jsonLines((await agentGates(['logs', '--json', ...place])).stdout);
	return { client, call, ran, records, close, ended, stderr: io.stderr };
}
afterEach(() => Promise.all(connections.splice(0).map((close) => close())));

test('all but a tool call passes as it is, in both directions', async () => {
	const { client, call, ran } = await connect(policyWith());
	client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: 'file:///data' }] }));
	const cancelling = new AbortController();
	const onprogress = jest.fn(() => cancelling.abort());

	expect(client.getServerVersion()).toEqual({ name: 'shop', version: '1.2.3' });
	expect(await client.listPrompts()).toEqual({ prompts: [{ name: 'greet' }] });
	await expect(client.listResources()).rejects.toThrow('Method not found');
	expect((await call('get_roots')).text).toContain('file:///data');
	await expect(call('slow', {}, { signal: cancelling.signal, onprogress })).rejects.toThrow(
		'abort',
	);
	expect(onprogress).toHaveBeenCalledWith({ progress: 1 });
	await waitFor('the cancellation', async () => (await ran()).includes('cancelled'));
});

test("the server gets the client's environment, without the store's", async () => {
	const { call } = await connect(policyWith());

	expect((await call('get_variable', { name: 'SHOP_TOKEN' })).text).toBe('{"value":"given"}');
	expect((await call('get_variable', { name: 'AGENT_GATES_STORE' })).text).toBe('{}');
});

test('results are evidence, limits count, and all of it is in the trail', async () => {
	const rules = { evidence: { grounded: ['order_id'] }, limits: [{ calls: 1 }] };
	const { call, ran, records, close } = await connect(policyWith(rules));
	const refund = (amount) => call('refund', { order_id: 'A1001', amount });

	expect(await refund(5)).toMatchObject({
		isError: true,
		text: expect.stringContaining('Look it up'),
	});
	await call('get_order', { order_id: 'A1001' });
	expect(await refund(5000)).toMatchObject({
		isError: true,
		text: expect.not.stringContaining('1777'),
	});
	expect([(await refund(5)).isError, (await refund(6)).isError]).toEqual([undefined, true]);

	expect(await ran()).toEqual(['get_order', 'refund']);
	expect(await close()).toBe(0);
	const ofRefunds = (await records()).filter((record) => record.call.name === 'refund');
	expect(ofRefunds.map(({ verdict, outcome }) => verdict ?? outcome.status)).toEqual([
		...['abstain', 'block', 'allow', 'succeeded', 'block'],
	]);
});

describe('a call that needs review', () => {
	const policy = policyWith({ decision: 'review' });

	test('is refused, and says why, where the client cannot ask', async () => {
		const { call, ran } = await connect(policy);

		expect(await call('refund', { amount: 5 })).toEqual({
			isError: true,
			text: expect.stringContaining('cannot ask'),
		});
		expect(await ran()).toEqual([]);
	});

	test('runs only if the person says yes', async () => {
		const answers = [
			{ action: 'decline' },
			{ action: 'cancel' },
			{ action: 'accept', content: { approve: false, comment: 'Offer a voucher.' } },
			{ action: 'accept', content: { approve: true } },
		];
		const elicit = jest.fn(() => answers.shift());
		const { call, ran } = await connect(policy, { elicit });

		const results = [];
		while (answers.length > 0) results.push(await call('refund', { amount: 5 }));

		expect(results.map(({ isError }) => isError)).toEqual([true, true, true, undefined]);
		expect(results[2].text).toContain('Offer a voucher.');
		expect(elicit.mock.calls[0][0].message).toMatch(/refund[^]*"amount": 5/);
		expect(await ran()).toEqual(['refund']);
	});

	test('does not run once it is cancelled, and its form is taken back', async () => {
		const cancelling = new AbortController();
		let form;
		const elicit = async (_, { signal }) => {
			form = signal;
			cancelling.abort();
			await waitFor('the form to be taken back', () => signal.aborted);
			return { action: 'accept', content: { approve: true } };
		};
		const { call, ran } = await connect(policy, { elicit });

		await expect(call('refund', { amount: 5 }, { signal: cancelling.signal })).rejects.toThrow(
			'abort',
		);

		await waitFor('the form to be taken back', () => form.aborted);
		expect(await ran()).toEqual([]);
	});
});

test.each([
	['announces', true],
	['is seen to make', false],
])('a tool goes to review after a change that the server %s', async (_, announce) => {
	const { client, call, records } = await connect(policyWith());
	await client.listTools();
	expect((await call('refund', { amount: 5 })).isError).toBeUndefined();

	await call('change', { announce });
	if (!announce) await client.listTools();

	expect((await call('get_order')).isError).toBeUndefined();
	expect((await call('refund', { amount: 5 })).isError).toBe(true);
	expect((await records()).at(-1)).toMatchObject({
		verdict: 'review',
		reasons: [{ code: 'tool.changed' }],
	});
});

test('the client is told when the server dies', async () => {
	const { call, ended, records } = await connect(policyWith());

	expect(await call('crash')).toEqual({
		isError: true,
		text: expect.stringContaining('may or may not have run'),
	});
	expect(await ended).toBe(1);
	expect((await records()).at(-1).outcome.status).toBe('failed');
});

test('nothing runs while the store is down, and calls go on once it is back', async () => {
	const obstacle = folder.write('not-a-folder', '');
	const { call, ran, stderr } = await connect(policyWith(), { store: join(obstacle, 'store') });

	expect((await call('refund', { amount: 5 })).isError).toBe(true);
	expect(stderr.text).toContain('not-a-folder');
	rmSync(obstacle);
	expect(await ran()).toEqual([]);
});

test('the official filesystem server writes only inside the permitted folder', async () => {
	const root = join(realpathSync(folder.path), 'files');
	mkdirSync(join(root, 'out'), { recursive: true });
	const guards = [{ kind: 'path', argument: 'path', roots: [join(root, 'out')] }];
	const policy = {
		version: 1,
		tools: [{ name: 'write_file', guards }, { name: 'read_text_file' }],
	};
	const script = require.resolve('@modelcontextprotocol/server-filesystem/dist/index.js');
	const { client, call } = await connect(policy, { command: [process.execPath, script, root] });
	const [inside, outside] = [join(root, 'out/a.txt'), join(root, 'b.txt')];
	await client.listTools();

	await call('write_file', { path: inside, content: 'Hello' });
	expect((await call('write_file', { path: outside, content: 'Hello' })).isError).toBe(true);
	expect((await call('move_file', { source: inside, destination: outside })).isError).toBe(true);

	expect([readFileSync(inside, 'utf8'), existsSync(outside)]).toEqual(['Hello', false]);
	expect((await call('read_text_file', { path: inside })).text).toBe('Hello');
});

test.each([
	[['--', 'node'], 'Name the policy'],
	[['--policy', 'POLICY'], "Give the server's command"],
	[['--policy', 'POLICY', '--memory', '--', '/no/such/program'], 'cannot be started'],
])('%j is refused with its cause', async (argv, cause) => {
	const file = folder.write('plain.json', policyWith());

	const { status, stderr } = await agentGates([
		'proxy',
		...argv.map((arg) => (arg === 'POLICY' ? file : arg)),
	]);

	expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
});
