import {
	AGENT_3,
	aiNode,
	chatMessage,
	chatModel,
	gate,
	gateWith,
	linkIn,
	node,
	noOp,
	sharedN8n,
	startListener,
	startModel,
	startSlack,
	waitFor,
	workflow,
} from '../../support';
import { chatAgent, chatTrigger } from '../protect-tools/agents';
import { fromAi, httpTool, toolWires } from '../protect-tools/loop';

export const POLICY = {
	version: 1,
	tools: [
		{
			name: 'refund',
			guards: [
				{ kind: 'number', argument: 'amount', max: 100, onFail: 'review' },
				{ kind: 'number', argument: 'amount', max: 2000 },
			],
		},
	],
};

/** Each way of holding a call, under each agent that has it. */
export const WAYS = [
	['wait', AGENT_3],
	['answerNow', AGENT_3],
	['answerNow', 2.2],
] as const;

export const refund = (order_id, amount = 250) => ({ name: 'refund', args: { order_id, amount } });

/** A message that has the scripted model make these rounds of calls. */
export const asking = (...rounds) => JSON.stringify(rounds.map((round) => [round].flat()));

/** Makes the calls that the message lists, and then repeats what it was told. Other text is echoed. */
function obey({ messages }) {
	const { content } = messages.findLast(({ role }) => role === 'user');
	if (!content.startsWith('[')) return content;
	const told = messages.filter(({ role }) => role === 'tool').map((one) => one.content);
	let answered = told.length;
	const toolCalls = JSON.parse(content).find((round) => (answered -= round.length) < 0);
	return toolCalls ? { toolCalls } : `I heard: ${told.join(' ')}`;
}

/** A support chat whose refunds above 100 need review, with the model, the shop and Slack around it. */
export function useChat(getN8n = sharedN8n) {
	const chat = {
		n8n: undefined,
		model: undefined,
		shop: undefined,
		slack: undefined,
		parts: undefined,
		/** Lets a test delay the model's or the shop's answer. */
		before: { model: undefined, shop: undefined },

		/** `Done` and `Not Done` get the outcomes of Answer Now. */
		publish({
			onReview = 'answerNow',
			responseMode = onReview === 'wait' ? 'responseNodes' : 'lastNode',
			version = AGENT_3,
			policy = POLICY as object,
			parameters = {},
			settings = {},
			tools = { refund: chat.parts.refund } as object,
			nodes = {},
			wires = [responseMode === 'responseNodes' ? 'Chat > Agent > Reply' : 'Chat > Agent'],
			parent = 'Agent',
			reviewer = ['Tell > 1:Protect (ai_tool)'],
		} = {}) {
			const all = {
				Chat: chatTrigger({ responseMode }),
				Agent: chatAgent(version),
				Outcomes: gate('auditTrail', { operation: 'waitForOutcomes' }),
				Done: noOp(),
				'Not Done': noOp(),
				Reply: aiNode('chat', 1, { message: '={{ $json.output }}', waitUserReply: false }),
				Model: chat.parts.Model,
				Tell: chat.parts.Tell,
				Protect: gateWith(
					'protectTools',
					policy,
					{ onReview, ...parameters },
					{ typeVersion: 2, ...settings },
				),
				...tools,
				...nodes,
			};
			return chat.n8n.publish(
				workflow(all, [
					...wires,
					'Agent > Outcomes > Done',
					'Outcomes:1 > Not Done',
					'Model > Agent (ai_languageModel)',
					`Protect > ${parent} (ai_tool)`,
					...toolWires(tools, 'Protect'),
					...reviewer,
				]),
			);
		},

		say: (flow, text, sessionId?) => flow.run(chatMessage(text, sessionId)),

		/** The link of the review that names this text, once Slack has it. */
		async linkFor(text) {
			// A link's secret is random text, and may hold any short word.
			const isAbout = (one) => one.text?.replace(/http\S+/g, '').includes(text);
			const find = () => chat.slack.messages.find(isAbout);
			return linkIn(await waitFor(`a message about ${text}`, find));
		},

		/** The execution, once its agent has answered and no call is held. */
		ended: (id) =>
			waitFor('the execution to end', async () => {
				const execution = await chat.n8n.execution(id);
				const isHeld =
					execution.result.lastNodeExecuted === 'Protect' && execution.status === 'waiting';
				return !isHeld && execution.runs('Agent').length > 0 && execution;
			}),

		/** What the shop has been sent for an order. */
		refunds: (order) =>
			chat.shop.requests.map(({ body }) => body).filter((body) => body?.order_id === order),
	};
	beforeAll(async () => {
		chat.n8n = await getN8n();
		chat.model = await startModel(async (request) => {
			await chat.before.model?.(request);
			return obey(request);
		});
		chat.shop = await startListener(async ({ body = {} }, response) => {
			await chat.before.shop?.(body);
			if (body.order_id === 'GONE') response.statusCode = 404;
			return { refund_id: `R-${body.order_id}` };
		});
		chat.slack = await startSlack();
		const message = {
			select: 'channel',
			channelId: { __rl: true, mode: 'name', value: '#approvals' },
			text: '={{ $json.gate.review.url }} {{ JSON.stringify($json.gate.proposed.args) }}',
			otherOptions: { includeLinkToWorkflow: false },
		};
		const credentials = await chat.n8n.createCredential('slackApi', chat.slack.credential);
		chat.parts = {
			Model: await chatModel(chat.n8n, chat.model),
			Tell: node('slackTool', 2.3, message, { credentials }),
			refund: httpTool(`${chat.shop.url}/refunds`, {
				order_id: fromAi('order_id'),
				amount: fromAi('amount', 'number'),
				session: '={{ $json.sessionId }}',
				linked: "={{ $('Chat').item.json.sessionId }}",
			}),
		};
	}, 300_000);
	afterAll(() => Promise.all([chat.model?.stop(), chat.shop?.stop(), chat.slack?.stop()]));
	return chat;
}

export const replyOf = (execution) => execution.json('Agent')[0].output;

export const hintsOf = (execution) =>
	execution
		.runs('Protect')
		.flatMap(({ hints = [] }) => hints.map(({ message }) => message))
		.join('\n');
