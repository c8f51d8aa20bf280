import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { randomUUID } from 'node:crypto';
import { aiNode, gate, gateWith, workflow, IS_N8N_1 } from '../../support';
import { OBJECTION, refundPolicy } from '../gates/refunds';
import { lookUp, policyWith, refund, toolWires, useLoop } from './loop';

const loop = useLoop();
const amounts = () => loop.received('/refunds').map(({ amount }) => amount);
const clients = [];
afterEach(() => Promise.all(clients.splice(0).map((client) => client.close())));

async function serve(policy, parameters = {}, typeVersion = 1) {
	const path = randomUUID();
	const Server = aiNode('mcpTrigger', IS_N8N_1 ? 2 : 2.1, { path });
	const Protect = gateWith('protectTools', policy, parameters, { typeVersion });
	const wires = ['Protect > Server (ai_tool)', ...toolWires(loop.tools, 'Protect')];
	const { id } = await loop.n8n.publish(workflow({ Server, Protect, ...loop.tools }, wires));

	async function connect(headers = {}) {
		const client = new Client({ name: 'test', version: '1.0.0' });
		clients.push(client);
		const url = new URL(`${loop.n8n.url}/mcp/${path}`);
		await client.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers } }));
		return Object.assign(client, {
			use: ({ name, args }) => client.callTool({ name, arguments: args }),
		});
	}
	return { id, connect };
}

test('a client lists the tools, runs an allowed call, and gets only the feedback of a blocked one', async () => {
	const client = await (await serve(policyWith())).connect();

	const { tools } = await client.listTools();
	const [allowed, blocked] = [await client.use(refund(50)), await client.use(refund(5000))];

	expect(tools.map(({ name }) => name).sort()).toEqual(['get_order', 'refund']);
	expect(tools.find(({ name }) => name === 'refund').inputSchema.required).toEqual([
		'order_id',
		'amount',
	]);
	expect(allowed).toEqual({ content: [{ type: 'text', text: '[{"ok":true}]' }] });
	expect(blocked).toEqual({
		isError: true,
		content: [{ type: 'text', text: expect.stringContaining('not run') }],
	});
	expect(JSON.stringify([tools, blocked])).not.toMatch(/1777|\.js:\d/);
	expect(amounts()).toEqual([50]);
});

test('a call that needs review is refused and recorded', async () => {
	const server = await serve(policyWith({ decision: 'review', risk: 'medium' }));

	const result = await (await server.connect()).use(refund(50, { counter_position: OBJECTION }));

	expect(result).toMatchObject({
		isError: true,
		content: [{ text: expect.stringContaining('needs an approval') }],
	});
	expect(amounts()).toEqual([]);
	const Search = gate('auditTrail', { operation: 'search', filters: { workflowId: server.id } });
	const execution = await (
		await loop.n8n.publish(workflow({ Search }, ['Items > Search']))
	).run([{}]);
	expect(execution.json('Search')).toMatchObject([
		{ verdict: 'review', call: { name: 'refund', args: { amount: 50 } } },
	]);
});

test('evidence and limits last for a session, and a limit with a window spans sessions', async () => {
	const server = await serve(
		refundPolicy({ limits: [{ calls: 2 }, { calls: 3, perSeconds: 3600 }] }),
	);
	const [first, second] = [await server.connect(), await server.connect()];

	for (const call of [refund(1), lookUp(), refund(2), refund(3), refund(4)]) await first.use(call);
	for (const call of [refund(5), lookUp(), refund(6), refund(7)]) await second.use(call);

	expect(amounts()).toEqual([2, 3, 6]);
});

(IS_N8N_1 ? test.skip : test)(
	'a session key from a header carries evidence over to a new connection',
	async () => {
		const options = { sessionKey: "={{ $json.headers['x-conversation'] }}" };
		const server = await serve(refundPolicy(), { options });
		const use = async (conversation, call) =>
			(await server.connect({ 'x-conversation': conversation })).use(call);

		await use('ann', lookUp());
		await use('bob', refund(10));
		await use('ann', refund(20));

		expect(amounts()).toEqual([20]);
	},
);

test('version 2 runs a listed read, and refuses a write that nobody can approve', async () => {
	const policy = { version: 1, tools: [{ name: 'get_order', effect: 'read' }] };
	const client = await (await serve(policy, {}, 2)).connect();

	const [read, write] = [await client.use(lookUp()), await client.use(refund(50))];

	expect(read.content[0].text).toContain('800');
	expect(write).toMatchObject({
		isError: true,
		content: [{ text: expect.stringContaining('approval') }],
	});
	expect(amounts()).toEqual([]);
});
