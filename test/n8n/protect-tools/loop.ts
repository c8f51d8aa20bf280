import {
	agent,
	AGENT_3,
	chatModel,
	gate,
	gateWith,
	IS_N8N_1,
	node,
	sharedN8n,
	startListener,
	startModel,
	workflow,
} from '../../support';

export const VERSIONS = [2.2, AGENT_3];

export const call = (name, args, id?) => ({ name, args, id });
export const turn = (...toolCalls) => ({ toolCalls });
/** The calls of one turn in the order in which AI Agent 3 runs them. n8n 1 takes the last first. */
export const asRun = (calls) => (IS_N8N_1 ? calls.toReversed() : calls);
export const lookUp = (order_id = 'A1001') => call('get_order', { order_id });
export const refund = (amount, extra = {}) =>
	call('refund', { order_id: 'A1001', amount, ...extra });

export const policyWith = (refundRules = {}, top = {}) => ({
	version: 1,
	tools: [
		{ name: 'get_order', effect: 'read' },
		{ name: 'refund', guards: [{ kind: 'number', argument: 'amount', max: 1777 }], ...refundRules },
	],
	...top,
});

export const fromAi = (name, type = 'string') =>
	`={{ $fromAI('${name}', 'The ${name}', '${type}') }}`;

/** An HTTP Request tool that posts `fields`. */
export function httpTool(url, fields) {
	const parameters = Object.entries(fields).map(([name, value]) => ({ name, value }));
	return node('httpRequestTool', 4.2, {
		toolDescription: `Posts to ${new URL(url).pathname}`,
		method: 'POST',
		url,
		sendBody: true,
		bodyParameters: { parameters },
	});
}

export const toolWires = (tools, parent) =>
	Object.keys(tools).map((name) => `${name} > ${parent} (ai_tool)`);

/** A script for each prompt: its turns of calls, and then its reply. */
export const byPrompt =
	(scripts) =>
	({ messages }) => {
		const { content } = messages.findLast(({ role }) => role === 'user');
		let answered = messages.filter(({ role }) => role === 'tool').length;
		return scripts[content].find(
			(reply) => typeof reply === 'string' || (answered -= reply.toolCalls.length) < 0,
		);
	};

/** A scripted model, a shop that counts its requests, and workflows with Protect Tools between them. */
export function useLoop(typeVersion = 1) {
	const loop = {
		n8n: undefined,
		model: undefined,
		shop: undefined,
		Model: undefined,
		tools: undefined,

		/** Without a policy, the tools hang on the agent itself. */
		publish(
			version,
			policy,
			{
				tools = loop.tools,
				parameters = {},
				settings = {},
				nodes = {},
				wires = ['Items > Agent'],
				parent = 'Agent',
			} = {},
		) {
			const Protect = gateWith('protectTools', policy, parameters, { typeVersion, ...settings });
			const all = {
				Agent: agent({}, version),
				Model: loop.Model,
				...tools,
				...(policy && { Protect }),
				...nodes,
			};
			return loop.n8n.publish(
				workflow(all, [
					...wires,
					'Model > Agent (ai_languageModel)',
					...toolWires(tools, policy ? 'Protect' : parent),
					...(policy ? toolWires({ Protect }, parent) : []),
				]),
			);
		},

		/** Plays the same turns for each item, and then answers with `reply`. */
		async run(flow, turns, items = [{}], reply = 'Goodbye.') {
			loop.model.play(({ messages }) => {
				let answered = messages.filter(({ role }) => role === 'tool').length;
				return turns.find(({ toolCalls }) => (answered -= toolCalls.length) < 0) ?? reply;
			});
			return await flow.run(items.map((item) => ({ prompt: 'Please help.', ...item })));
		},

		/** Runs one item for each of `scripts`, with that prompt. `others` are the sub-agents' scripts. */
		async play(flow, scripts, others = {}) {
			loop.model.play(byPrompt({ ...scripts, ...others }));
			return await flow.run(Object.keys(scripts).map((prompt) => ({ prompt })));
		},

		/** What the model was told of each call, by its last request. */
		told: () =>
			loop.model.requests
				.at(-1)
				.messages.filter(({ role }) => role === 'tool')
				.map(({ content }) => content),

		/** The bodies that reached one of the shop's routes. */
		received: (route) =>
			loop.shop.requests.filter(({ path }) => path === route).map(({ body }) => body),
	};
	beforeAll(async () => {
		loop.n8n = await sharedN8n();
		loop.model = await startModel();
		loop.shop = await startListener(({ path, body }, response) => {
			if (body?.order_id === 'Z9999') response.statusCode = 404;
			return path === '/orders' ? { ...body, total: 800, customer: 'c_7' } : { ok: true };
		});
		loop.Model = await chatModel(loop.n8n, loop.model);
		const order_id = fromAi('order_id');
		loop.tools = {
			get_order: httpTool(`${loop.shop.url}/orders`, { order_id }),
			refund: httpTool(`${loop.shop.url}/refunds`, {
				order_id,
				amount: fromAi('amount', 'number'),
			}),
		};
	});
	beforeEach(() => void (loop.shop.requests.length = 0));
	afterAll(() => Promise.all([loop.model?.stop(), loop.shop?.stop()]));
	return loop;
}

/** Puts an Audit Trail node after the agent. */
export const TRAIL = {
	nodes: { Trail: gate('auditTrail', { operation: 'getDecisions' }) },
	wires: ['Items > Agent > Trail'],
};

/** Each decision on record: its first reason, or else its verdict. */
export function decisionsOf(execution) {
	expect(execution.error).toBeUndefined();
	return execution
		.json('Trail', 2)
		.filter(({ kind }) => kind === 'decision')
		.map(({ verdict, reasons }) => reasons?.[0]?.code ?? verdict);
}
