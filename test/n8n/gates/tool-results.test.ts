import {
	AGENT_3,
	agent,
	aiNode,
	chatModel,
	gate,
	IS_N8N_1,
	node,
	sharedN8n,
	startListener,
	startModel,
	workflow,
} from '../../support';
import { ALLOWED, BLOCKED, HELD } from './refunds';

let n8n, model, shop, tools;
beforeAll(async () => {
	n8n = await sharedN8n();
	model = await startModel([]);
	shop = await startListener(({ path }, response) => {
		if (path.endsWith('/A1001')) return { id: 'A1001', total: 80, text: 'Returns take a week.' };
		response.statusCode = 404;
		return { message: `There is nothing at ${path}` };
	});
	const httpTool = (method) =>
		node('httpRequestTool', 4.2, {
			toolDescription: 'Acts on an order',
			method,
			url: `=${shop.url}/orders/{{ $fromAI('id') }}`,
		});
	const jsCode = "if (query === 'nobody') throw new Error('No mailbox'); return 'Sent';";
	tools = {
		get_order: httpTool('GET'),
		cancel_order: httpTool('DELETE'),
		send_email: aiNode('toolCode', 1.3, { description: 'Sends an email', jsCode }),
		Think: aiNode('toolThink', 1.1),
	};
});
afterAll(() => Promise.all([model.stop(), shop.stop()]));

const use = (name, args) => ({ toolCalls: [{ name, args }] });
const refund = (order) => JSON.stringify({ action: 'refund', arguments: { order } });

/** Publishes an agent with every tool before the gate, and returns a way to run a script through it. */
async function agentBefore(version, parameters) {
	const nodes = {
		Agent: agent({}, version),
		Model: await chatModel(n8n, model),
		Evidence: gate('evidenceGate', parameters),
		...tools,
	};
	const flow = await n8n.publish(
		workflow(nodes, [
			'Items > Agent > Evidence',
			'Model > Agent (ai_languageModel)',
			...Object.keys(tools).map((tool) => `${tool} > Agent (ai_tool)`),
		]),
	);
	return async (script) => {
		model.play(script);
		const execution = await flow.run([{ prompt: 'Help me.' }]);
		const items = [ALLOWED, HELD, BLOCKED].flatMap((output) => execution.json('Evidence', output));
		return items.map((item) => item.gate.reasons.map(({ code }) => code));
	};
}

describe.each([2.2, AGENT_3])('the results of stock tools under agent %s', (version) => {
	let codesAfter;
	beforeAll(async () => {
		const requires = { run: [{ tool: 'get_order', same: 'order=id' }] };
		const tool = [
			{ name: 'refund', grounded: 'order' },
			{ name: 'reship', requires },
		];
		codesAfter = await agentBefore(version, { tools: { tool } });
	});
	const reship = JSON.stringify({ action: 'reship', arguments: { order: 'A1001' } });

	test.each([
		['a request that worked', use('cancel_order', { id: 'A1001' }), 'Done.', []],
		['a request that got 404', use('cancel_order', { id: 'Z9' }), 'Done.', ['claim.run-failed']],
		['code that returned', use('send_email', { input: 'dana' }), 'I sent it.', []],
		['code that threw', use('send_email', { input: 'nobody' }), 'I sent it.', ['claim.run-failed']],
		['a lookup', use('get_order', { id: 'A1001' }), refund('A1001'), []],
		['a lookup by an argument named id', use('get_order', { id: 'A1001' }), reship, []],
		['an echo in an error', use('get_order', { id: 'Z9' }), refund('Z9'), ['evidence.ungrounded']],
		['a thought', use('Think', { input: 'It is Z9' }), refund('Z9'), ['evidence.ungrounded']],
	])('tell %s for what it is', async (_what, step, output, codes) => {
		// In n8n 1, a failed request ends version 3 of the agent, so nothing reaches the gate.
		const endsAgent = IS_N8N_1 && version === 3 && step.toolCalls[0].args.id === 'Z9';

		expect(await codesAfter([step, output])).toEqual(endsAgent ? [] : [codes]);
	});
});

test('the rules for replies can be filled in as fields', async () => {
	const rules = { checkClaims: false, sourcesFrom: 'get_order', requireCitations: true };
	const codesAfter = await agentBefore(AGENT_3, { rules });
	const lookUp = use('get_order', { id: 'A1001' });

	expect(await codesAfter([lookUp, 'Done. "Returns take a week" [A1001].'])).toEqual([[]]);
	expect(await codesAfter([lookUp, 'Returns take a week.'])).toEqual([['source.too-few']]);
});
