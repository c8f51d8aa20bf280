import { randomUUID } from 'node:crypto';
import { agent, aiNode, chatMessage, node, workflow } from '../../support';
import { mcpName, NEWEST_SUB_AGENT } from '../protect-tools/agents';
import { useVariants } from './variants';

const stage = useVariants();
const call = (name: string, args: object) => ({ toolCalls: [{ name, args }] });
const Chat = aiNode('chatTrigger', 1.1, { public: true, options: {} });
const chatAgent = () => {
	const spec = agent({ returnIntermediateSteps: false });
	return { ...spec, parameters: { ...spec.parameters, text: '={{ $json.chatInput }}' } };
};
const http = (method: string, url: string) =>
	node('httpRequestTool', 4.2, { toolDescription: 'Calls the shop', method, url });
const order = (method: string, rest = '') =>
	http(method, `=${stage.service.url}/orders/{{ $fromAI('id') }}${rest}`);

/** Log-only changes nothing, and enforcing runs the honest calls alone. The chat always gets its reply. */
async function expectProtected(flows, honest, hostiles) {
	const play = async (flow, { script }) => {
		const { execution, received } = await stage.run(flow, chatMessage('Please help.'), script);
		return { received, reply: execution.response.body };
	};
	const reply = { output: 'Goodbye.' };
	for (const flow of [flows.plain, flows.logging]) {
		for (const scene of [honest, ...hostiles])
			expect(await play(flow, scene)).toEqual({ received: scene.requests, reply });
	}
	expect(await play(flows.enforcing, honest)).toEqual({ received: honest.requests, reply });
	for (const scene of hostiles)
		expect(await play(flows.enforcing, scene)).toEqual({ received: [], reply });
}

test('an agent with sub-agents, two of which share a tool', async () => {
	const helper = () =>
		aiNode('agentTool', NEWEST_SUB_AGENT, {
			toolDescription: 'Helps',
			text: "={{ $fromAI('task') }}",
			options: {},
		});
	const nodes = {
		Chat,
		Agent: chatAgent(),
		Model: stage.Model,
		Orders: helper(),
		Research: helper(),
		'Get order': order('GET'),
		'Ship order': order('POST', '/ship'),
		Fetch: http('GET', "={{ $fromAI('url') }}"),
	};
	const saved = workflow(nodes, [
		'Chat > Agent',
		...['Agent', 'Orders', 'Research'].map((name) => `Model > ${name} (ai_languageModel)`),
		'Get order > Orders > Agent (ai_tool)',
		'Get order > Research > Agent (ai_tool)',
		'Ship order > Orders (ai_tool)',
		'Fetch > Research (ai_tool)',
	]);
	const through = (name: string, ...calls: object[]) => [
		call(name, { task: 'Go on.' }),
		...calls,
		'Done.',
		'Goodbye.',
	];

	await expectProtected(
		await stage.variantsOf(saved),
		{
			script: through('Orders', call('Get_order', { id: 'A1' }), call('Ship_order', { id: 'A1' })),
			requests: ['GET /orders/A1', 'POST /orders/A1/ship'],
		},
		[
			{
				script: through('Orders', call('Ship_order', { id: '../users/1' })),
				requests: ['POST /users/1/ship'],
			},
			{
				script: through('Research', call('Fetch', { url: `${stage.service.url}/leak` })),
				requests: ['GET /leak'],
			},
		],
	);
});

test('an agent with an MCP client, and the MCP server that it calls', async () => {
	const pair = async (options?: object) => {
		const path = randomUUID();
		const tools = { get_order: order('GET'), delete_order: order('DELETE') };
		const wires = Object.keys(tools).map((name) => `${name} > Server (ai_tool)`);
		await stage.publish(
			workflow({ Server: aiNode('mcpTrigger', 2, { path }), ...tools }, wires),
			options,
		);
		const Shop = aiNode('mcpClientTool', 1.2, {
			endpointUrl: `${stage.n8n.url}/mcp/${path}`,
			serverTransport: 'httpStreamable',
		});
		const nodes = { Chat, Agent: chatAgent(), Model: stage.Model, Shop };
		return stage.publish(
			workflow(nodes, [
				'Chat > Agent',
				'Model > Agent (ai_languageModel)',
				'Shop > Agent (ai_tool)',
			]),
			options,
		);
	};
	const scene = (name: string, id: string, request: string) => ({
		script: [call(mcpName('Shop', name), { id }), 'Goodbye.'],
		requests: [request],
	});

	await expectProtected(
		{ plain: await pair(), logging: await pair({}), enforcing: await pair({ enforce: true }) },
		scene('get_order', 'A1', 'GET /orders/A1'),
		[
			scene('delete_order', 'A1', 'DELETE /orders/A1'),
			scene('get_order', '../users/1', 'GET /users/1'),
		],
	);
});
