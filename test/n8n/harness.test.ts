import {
	AGENT_3,
	agent,
	chatModel,
	code,
	noOp,
	node,
	openBrowser,
	post,
	sharedN8n,
	startListener,
	startModel,
	startPostgres,
	startSlack,
	startSmtp,
	workflow,
} from '../support';
import { N8nClient } from '../support/n8n/client';

let n8n, listener, model;

beforeAll(async () => {
	[n8n, listener, model] = await Promise.all([sharedN8n(), startListener(), startModel()]);
});
afterAll(() => Promise.all([listener.stop(), model.stop()]));

test('a run gives each node its outputs, and the listener its requests', async () => {
	const double = code('return $input.all().map(({ json }) => ({ json: { n: json.n * 2 } }))');
	const flow = await n8n.publish(
		workflow({ Double: double, Effect: post(listener.url) }, ['Items > Double > Effect']),
	);

	expect((await flow.run([{ n: 1 }, { n: 2 }])).json('Double')).toEqual([{ n: 2 }, { n: 4 }]);
	expect((await flow.run([{ n: 3 }])).json('Effect')).toEqual([{ ok: true }]);
	expect(listener.requests.map(({ body }) => body.n).sort()).toEqual([2, 4, 6]);
	expect(await flow.executions()).toHaveLength(2);
});

test.each([2.2, AGENT_3])(
	'AI Agent %s follows the scripted model through a tool',
	async (version) => {
		model.play([{ toolCalls: [{ name: 'get_order', args: { id: 'A1' } }] }, 'It has shipped.']);
		const tool = node('httpRequestTool', 4.2, {
			toolDescription: 'Looks up an order',
			url: `=${listener.url}/orders/{{ $fromAI('id') }}`,
		});
		const flow = await n8n.publish(
			workflow({ Agent: agent({}, version), Model: await chatModel(n8n, model), get_order: tool }, [
				'Items > Agent',
				'Model > Agent (ai_languageModel)',
				'get_order > Agent (ai_tool)',
			]),
		);

		const execution = await flow.run([{ prompt: 'Where is A1?' }]);

		expect(execution.json('Agent')).toMatchObject([{ output: 'It has shipped.' }]);
		expect(listener.requests.at(-1).path).toBe('/orders/A1');
	},
);

test('the stock Postgres and Send Email nodes reach their throwaway servers', async () => {
	const [postgres, smtp] = await Promise.all([startPostgres(), startSmtp()]);
	try {
		const query = { operation: 'executeQuery', query: 'SELECT 6 * 7 AS answer' };
		const mail = {
			fromEmail: 'a@example.com',
			toEmail: 'b@example.com',
			subject: '={{ $json.answer }}!',
		};
		const nodes = {
			Query: node('postgres', 2.6, query, {
				credentials: await n8n.createCredential('postgres', postgres.credential),
			}),
			Mail: node('emailSend', 2.1, mail, {
				credentials: await n8n.createCredential('smtp', smtp.credential),
			}),
		};
		const flow = await n8n.publish(workflow(nodes, ['Items > Query > Mail']));

		await flow.run([{}]);

		expect(smtp.messages).toMatchObject([{ recipients: ['b@example.com'], subject: '42!' }]);
	} finally {
		await Promise.all([postgres.stop(), smtp.stop()]);
	}
});

test('the stock Slack node reaches its stand-in', async () => {
	const slack = await startSlack();
	try {
		const message = {
			select: 'channel',
			channelId: { __rl: true, mode: 'name', value: '#alerts' },
			text: 'Hello',
			otherOptions: { includeLinkToWorkflow: false },
		};
		const credentials = await n8n.createCredential('slackApi', slack.credential);
		const nodes = { Tell: node('slack', 2.3, message, { credentials }) };
		const flow = await n8n.publish(workflow(nodes, ['Items > Tell']));

		expect((await flow.run([{}])).error).toBeUndefined();
		expect(slack.messages).toMatchObject([{ channel: '#alerts', text: 'Hello' }]);
	} finally {
		await slack.stop();
	}
});

test('the browser opens the editor already signed in', async () => {
	const { id } = await n8n.createWorkflow(workflow({ Last: noOp() }, ['Items > Last']));
	const { page, stop } = await openBrowser({ n8n });
	try {
		await page.goto(`/workflow/${id}`);
		const nodes = page.locator('[data-test-id="canvas-node"]');
		await nodes.first().waitFor();
		expect(await nodes.count()).toBe(3);
	} finally {
		await stop();
	}
});

describe('activating a workflow', () => {
	/** A real n8n gives these answers too seldom to wait for. The last one repeats. */
	async function activateWith(...statuses) {
		const server = await startListener(({ method }) =>
			method === 'GET' ? { status: statuses.length > 1 ? statuses.shift() : statuses[0] } : {},
		);
		const client = new N8nClient({ ...n8n.session, url: server.url, version: '2' });
		return client.activate({ id: 'id', versionId: 'version' }).finally(server.stop);
	}

	test('outlasts the moment in which n8n finds it neither queued nor published', async () => {
		await expect(activateWith('in_progress', 'not_published', 'published')).resolves.toBe(
			undefined,
		);
	});

	test.each(['not_published', 'failed', 'partial'])('fails if it stays %s', async (status) => {
		await expect(activateWith('in_progress', status)).rejects.toThrow(status);
	});
});
