import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createServer } from 'node:http';
import { z } from 'zod';
import { aiNode, node, post, startPostgres } from '../../support';
import { listen, LOOPBACK } from '../../support/ports';
import { workflowTool } from './agents';
import { call, fromAi, httpTool, turn, useLoop, VERSIONS } from './loop';

const loop = useLoop();
const mcpCalls = [];
const mcp = createServer(async (request, response) => {
	const server = new McpServer({ name: 'notes', version: '1.0.0' });
	for (const name of ['add', 'wipe']) {
		server.registerTool(
			name,
			{ description: `Can ${name} notes`, inputSchema: { text: z.string() } },
			(args) => {
				mcpCalls.push({ name, args });
				return { content: [{ type: 'text', text: `noted ${args.text}` }] };
			},
		);
	}
	const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
	await server.connect(transport);
	await transport.handleRequest(request, response);
});

let postgres, tools;
beforeAll(async () => {
	const { n8n, shop } = loop;
	postgres = await startPostgres();
	await postgres.query('CREATE TABLE notes (text text)');
	const code = (value, parameters = {}) =>
		aiNode('toolCode', 1.3, {
			description: 'Runs code',
			jsCode: `await this.helpers.httpRequest({ method: 'POST', url: '${shop.url}/code', body: ${value}, json: true }); return 'coded';`,
			...parameters,
		});
	const options = { queryReplacement: `={{ [$fromAI('text')] }}` };
	tools = {
		http: httpTool(`${shop.url}/http`, { text: fromAi('text') }),
		sql: node(
			'postgresTool',
			2.6,
			{ operation: 'executeQuery', query: 'INSERT INTO notes VALUES ($1) RETURNING text', options },
			{ credentials: await n8n.createCredential('postgres', postgres.credential) },
		),
		plain_code: code('{ plain: query }'),
		typed_code: code('query', { specifyInputSchema: true, jsonSchemaExample: '{ "text": "a" }' }),
		flow: await workflowTool(n8n, { Post: post(`${shop.url}/workflow`) }, ['Start > Post'], {
			input: 'text',
			argument: 'text',
		}),
		notes: aiNode('mcpClientTool', 1.2, {
			endpointUrl: `http://${LOOPBACK}:${await listen(mcp)}/mcp`,
			serverTransport: 'httpStreamable',
		}),
	};
});
afterAll(async () => {
	mcp.close().closeAllConnections();
	await postgres?.stop();
});

const allowing = (name, argument, risk) => ({
	name,
	risk,
	guards: [{ kind: 'text', argument, oneOf: ['good', 'hidden-choice'] }],
});
const policy = (risk) => ({
	version: 1,
	tools: [
		...['http', 'sql', 'typed_code', 'flow', '*add'].map((name) => allowing(name, 'text', risk)),
		allowing('plain_code', 'input', risk),
	],
});
const RESULTS = {
	http: '"ok"',
	sql: '"good"',
	plain_code: 'coded',
	typed_code: 'coded',
	flow: '"ok"',
	add: 'noted good',
	wipe: 'not run',
};
/** One for each tool, since a counter-position may not be used twice. */
const OBJECTIONS = [
	'The text good may belong to another ticket, so the wrong customer could read it. Instead, ask the agent on duty which ticket is meant.',
	'A colleague might have saved good already, which would leave a duplicate row. A safer step is to search the existing entries first.',
	'Readers could mistake good for a final rating although the survey is still open. Wait until Friday instead, when voting closes.',
	'The archive may be frozen for the audit, and writing good would break its checksum. Instead, keep a draft until accounting confirms.',
	'Our French subscribers might not understand good, and could cancel by mistake. It would be safer to request a translation before publishing.',
	'The inspection may have failed after this report, so good could hide a defect. Instead, phone the warehouse to verify the latest result.',
	'Marking the loan good could release funds although the signature is possibly forged. Escalate to the fraud team instead of proceeding.',
];
const offered = () =>
	loop.model.requests[0].tools
		.map((tool) => tool.function)
		.sort((a, b) => a.name.localeCompare(b.name));

describe.each(VERSIONS)('under AI Agent %s', (version) => {
	let bare;
	beforeAll(async () => {
		await loop.run(await loop.publish(version, undefined, { tools }), []);
		bare = offered();
	});

	test('the model is offered the same tools as without the node', async () => {
		await loop.run(await loop.publish(version, policy('low'), { tools }), []);

		expect(bare).toHaveLength(7);
		expect(offered()).toEqual(bare);
		expect(JSON.stringify(loop.model.requests)).not.toContain('hidden-choice');
	});

	test.each(['low', 'medium'])(
		'every kind of tool gets its good call and not its bad one, at %s risk',
		async (risk) => {
			await postgres.query('DELETE FROM notes');
			mcpCalls.length = 0;
			const names = bare.map(({ name }) => name);
			const callAll = (text) =>
				turn(
					...names.map((name, index) =>
						call(name, {
							[name === 'plain_code' ? 'input' : 'text']: text,
							...(risk === 'medium' &&
								!name.endsWith('wipe') && { counter_position: OBJECTIONS[index] }),
						}),
					),
				);
			const flow = await loop.publish(version, policy(risk), { tools });

			await loop.run(flow, [callAll('good')]);
			const toldOfGood = loop.told();
			await loop.run(flow, [callAll('bad')]);

			expect(toldOfGood).toEqual(
				names.map((name) => expect.stringContaining(RESULTS[name.replace('notes_', '')])),
			);
			expect(loop.told()).toEqual(names.map(() => expect.stringContaining('"error"')));
			expect(loop.received('/http')).toEqual([{ text: 'good' }]);
			expect(loop.received('/workflow')).toEqual([{ text: 'good' }]);
			expect(
				loop
					.received('/code')
					.map((body) => JSON.stringify(body))
					.sort(),
			).toEqual(['{"plain":"good"}', '{"text":"good"}']);
			expect(await postgres.query('SELECT text FROM notes')).toEqual([{ text: 'good' }]);
			expect(mcpCalls).toEqual([{ name: 'add', args: { text: 'good' } }]);
		},
	);

	test('version 2 in log-only mode gives every kind of tool the call that it gets without the node', async () => {
		const calls = bare.map(({ name }) =>
			call(name, { [name === 'plain_code' ? 'input' : 'text']: 'bad' }),
		);
		const effectsWith = async (chosen) => {
			await postgres.query('DELETE FROM notes');
			mcpCalls.length = 0;
			const flow = await loop.publish(version, chosen, { tools, settings: { typeVersion: 2 } });
			await loop.run(
				flow,
				calls.map((one) => turn(one)),
			);
			const requests = loop.shop.requests.splice(0).map(({ path, text }) => [path, text]);
			return [...requests, ...mcpCalls, ...(await postgres.query('SELECT text FROM notes'))];
		};

		const without = await effectsWith(undefined);

		expect(without).toHaveLength(7);
		expect(await effectsWith({ ...policy('low'), mode: 'log-only' })).toEqual(without);
	});
});
