import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createServer } from 'node:http';
import { z } from 'zod';
import { AGENT_3, aiNode, gateWith, node, startPostgres, workflow } from '../../support';
import { listen, LOOPBACK } from '../../support/ports';
import { chatAgent, chatTrigger, mcpName, subAgent } from './agents';
import { asRun, call, decisionsOf, fromAi, httpTool, refund, TRAIL, turn, useLoop } from './loop';

const loop = useLoop();
const CASES = [
	[AGENT_3, 1],
	[2.2, 2],
	[AGENT_3, 2],
];
const listing = (...tools) => ({ version: 1, tools });
const mcp = createServer(async (request, response) => {
	const server = new McpServer({ name: 'post', version: '1.0.0' });
	server.registerTool('send_email', { inputSchema: { to: z.string().email() } }, ({ to }) => ({
		content: [{ type: 'text', text: '{"id":"m_1"}' }],
		isError: to.startsWith('full'),
	}));
	const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
	await server.connect(transport);
	await transport.handleRequest(request, response);
});

let postgres, sql, post;
beforeAll(async () => {
	postgres = await startPostgres();
	const credentials = await loop.n8n.createCredential('postgres', postgres.credential);
	sql = (query, options = {}) =>
		node('postgresTool', 2.6, { operation: 'executeQuery', query, options }, { credentials });
	post = aiNode('mcpClientTool', 1.2, {
		endpointUrl: `http://${LOOPBACK}:${await listen(mcp)}/mcp`,
		serverTransport: 'httpStreamable',
	});
});
beforeEach(() =>
	postgres.query(
		"DROP TABLE IF EXISTS people; CREATE TABLE people (name text, owed int); INSERT INTO people VALUES ('Ann', 1)",
	),
);
afterAll(async () => {
	mcp.close().closeAllConnections();
	await postgres?.stop();
});
const people = () => postgres.query('SELECT name, owed FROM people ORDER BY name');

/** Whether Evidence Gate lets the reply pass after these turns. */
async function replyPasses(version, policy, settings, turns, reply) {
	const Evidence = gateWith('evidenceGate', policy ?? listing(), { evidenceSource: 'agent' });
	const wires = ['Items > Agent > Evidence'];
	const flow = await loop.publish(version, policy, { ...settings, nodes: { Evidence }, wires });
	const passes = [];
	for (const one of turns) {
		passes.push((await loop.run(flow, [turn(one)], [{}], reply)).json('Evidence', 0).length === 1);
	}
	return passes;
}

describe.each(CASES)('under AI Agent %s, version %s', (version, typeVersion) => {
	const settings = { typeVersion };
	const decisions = async (policy, tools, calls) => {
		const flow = await loop.publish(version, policy, { ...TRAIL, settings, tools });
		return decisionsOf(
			await loop.run(
				flow,
				calls.map((one) => turn(one)),
			),
		);
	};

	test('sends the amount that it checked, whatever an argument named "query" holds', async () => {
		const fields = { amount: fromAi('amount', 'number'), filter: fromAi('query', 'json') };
		const tools = { pay: httpTool(`${loop.shop.url}/pay`, fields) };
		const policy = listing({
			name: 'pay',
			guards: [{ kind: 'number', argument: 'amount', max: 100 }],
		});

		await decisions(policy, tools, [call('pay', { amount: 5, query: { amount: 5000 } })]);

		expect(loop.received('/pay')).toEqual([{ amount: 5, filter: { amount: 5000 } }]);
	});

	test('does not let a query that is listed as a read delete or change a row', async () => {
		const tools = { find: sql(`SELECT * FROM people WHERE name = '{{ $fromAI("name") }}'`) };
		const names = [
			"x'; DELETE FROM people WHERE name = 'Ann",
			"x'; UPDATE people SET owed = 0 WHERE name = 'Ann",
			'Ann',
		];

		const made = await decisions(
			listing({ name: 'find', effect: 'read' }),
			tools,
			names.map((name) => call('find', { name })),
		);

		expect(made).toEqual(['action.injected', 'action.injected', 'allow']);
		expect(loop.told().at(-1)).toContain('"owed"');
		expect(await people()).toEqual([{ name: 'Ann', owed: 1 }]);
	});

	test('does not let a comma shift the Query Parameters', async () => {
		const queryReplacement = "={{ $fromAI('name') }},{{ $fromAI('owed', '', 'number') }}";
		const tools = { add: sql('INSERT INTO people VALUES ($1, $2)', { queryReplacement }) };
		const calls = ['late,5000', 'Ben'].map((name) => call('add', { name, owed: 5 }));

		expect(await decisions(listing({ name: 'add' }), tools, calls)).toEqual([
			'action.split-value',
			'allow',
		]);
		expect((await people()).map(({ owed }) => owed)).toEqual([1, 5]);
	});

	test("takes an MCP server's error for a failure, though its text looks like a result", async () => {
		const sends = ['full@example.com', 'ann@example.com'].map((to) =>
			call(mcpName('post', 'send_email'), { to }),
		);
		const setUp = { settings, tools: { post } };

		const passes = await replyPasses(
			version,
			listing({ name: '*' }),
			setUp,
			sends,
			"I've sent the email.",
		);

		expect(passes).toEqual([false, true]);
	});
});

test('a query that the MySQL node would change, and recipients that Gmail would, are stopped', async () => {
	const { n8n, shop } = loop;
	const mysql = await n8n.createCredential('mySql', { host: LOOPBACK, port: shop.port });
	// With no token, the Gmail node fails before it makes a request.
	const gmail = await n8n.createCredential('gmailOAuth2', {
		clientId: 'none',
		clientSecret: 'none',
	});
	const query = `INSERT INTO notes VALUES ('{{ $fromAI("text") }}')`;
	const message = { subject: 'Hello', message: 'Hello', options: {} };
	const tools = {
		note: node(
			'mySqlTool',
			2.4,
			{ operation: 'executeQuery', query, options: {} },
			{ credentials: mysql },
		),
		send: node('gmailTool', 2.1, { sendTo: fromAi('to'), ...message }, { credentials: gmail }),
		reply: node(
			'gmailTool',
			2.1,
			{ operation: 'reply', messageId: fromAi('id'), ...message },
			{ credentials: gmail },
		),
	};
	const policy = {
		...listing({ name: '*' }),
		guards: [{ kind: 'email', domains: ['example.com'] }],
	};
	const flow = await loop.publish(AGENT_3, policy, {
		...TRAIL,
		parameters: { tellReviewer: 'trigger' },
		settings: { typeVersion: 2 },
		tools,
	});
	const calls = [
		call('note', { text: 'costs $5' }),
		call('send', { to: 'a@example.com; b@example.com' }),
		call('send', { to: '"Lee, Ann" <a@example.com>' }),
		call('reply', { id: 'm1' }),
	];

	const execution = await loop.run(flow, [turn(...asRun(calls))]);

	expect(decisionsOf(execution)).toEqual([
		'sql.rewritten',
		'action.recipients-changed',
		'action.recipients-changed',
		'action.recipients-unseen',
	]);
	expect(Object.keys(tools).flatMap((name) => execution.runs(name))).toEqual([]);
});

test.each([
	['behind Protect Tools', listing({ name: '*' })],
	['on the agent itself', undefined],
])('an UPDATE that returns no row, %s, backs no claim', async (_where, policy) => {
	const queryReplacement = "={{ [$fromAI('name')] }}";
	const tools = {
		update_person: sql('UPDATE people SET owed = 0 WHERE name = $1 RETURNING name', {
			queryReplacement,
		}),
	};
	const calls = ['Nobody', 'Ann'].map((name) => call('update_person', { name }));

	expect(await replyPasses(AGENT_3, policy, { tools }, calls, "I've updated the record.")).toEqual([
		false,
		true,
	]);
});

test("the formats in an MCP tool's schema give its arguments their roles", async () => {
	const policy = {
		...listing({ name: '*' }),
		guards: [{ kind: 'email', domains: ['example.com'] }],
	};
	const flow = await loop.publish(AGENT_3, policy, {
		...TRAIL,
		settings: { typeVersion: 2 },
		tools: { post },
	});
	const sends = ['eve@evil.test', 'ann@example.com'].map((to) =>
		call(mcpName('post', 'send_email'), { to }),
	);

	expect(decisionsOf(await loop.run(flow, [turn(...asRun(sends))]))).toEqual([
		expect.stringMatching(/^email\./),
		'allow',
	]);
});

test("a tool node that two agents share gets each one's own arguments", async () => {
	const Inner = gateWith('protectTools', listing({ name: '*' }));
	const wires = [
		'Items > Agent',
		'Model > helper (ai_languageModel)',
		...['refund > Inner', 'Inner > helper'].map((one) => `${one} (ai_tool)`),
	];
	const tools = { refund: loop.tools.refund, helper: subAgent(2.2) };
	const flow = await loop.publish(2.2, listing({ name: '*' }), { tools, nodes: { Inner }, wires });
	const Go = [turn(call('helper', { task: 'pay' })), turn(refund(1)), 'Goodbye.'];

	await loop.play(flow, { Go }, { pay: [turn(refund(90)), 'Fine.'] });

	expect(loop.received('/refunds').map(({ amount }) => amount)).toEqual([90, 1]);
});

describe('Evidence Gate warns in the editor', () => {
	const Evidence = gateWith('evidenceGate', listing(), { evidenceSource: 'agent' });
	const warnings = (execution) =>
		execution
			.runs('Evidence')[0]
			.hints.flatMap(({ type, message }) =>
				type === 'warning' && !message.includes('Blocked') ? message : [],
			);

	test.each([
		['streaming', [expect.stringContaining('streams its reply')]],
		['lastNode', []],
	])('of a reply that the client already has, in the mode %s', async (responseMode, expected) => {
		const Chat = chatTrigger({ responseMode });
		const nodes = { Chat, Agent: chatAgent(AGENT_3), Model: loop.Model, Evidence };
		const wires = ['Chat > Agent > Evidence', 'Model > Agent (ai_languageModel)'];
		const flow = await loop.n8n.publish(workflow(nodes, wires));
		loop.model.play(['Hello.']);
		const body = JSON.stringify({ action: 'sendMessage', sessionId: 's', chatInput: 'Hi.' });

		await (
			await fetch(flow.webhookUrl, {
				method: 'POST',
				headers: { 'content-type': 'application/json' },
				body,
			})
		).text();

		expect(warnings((await flow.executions())[0])).toEqual(expected);
	});

	test('of an MCP client that drops errors', async () => {
		const wires = ['Items > Agent > Evidence'];
		const flow = await loop.publish(AGENT_3, undefined, {
			tools: { post },
			nodes: { Evidence },
			wires,
		});

		expect(warnings(await loop.run(flow, []))).toEqual([
			expect.stringContaining('as if it were a result'),
		]);
	});
});
