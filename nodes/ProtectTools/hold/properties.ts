import { NodeConnectionTypes, type INodeProperties } from 'n8n-workflow';
import { reviewProperties, SHARE_LINK } from '../../shared/review/editor';

const TOOLS = { type: NodeConnectionTypes.AiTool, displayName: 'Tools', required: true };
const REVIEWER = { type: NodeConnectionTypes.AiTool, displayName: 'Reviewer' };

export const inputs =
	`={{ $parameter.tellReviewer === 'tool' ? ${JSON.stringify([TOOLS, REVIEWER])} : ${JSON.stringify([TOOLS])} }}` as const;

const notice = (name: string, show: Record<string, string[]>, text: string): INodeProperties => ({
	displayName: text,
	name,
	type: 'notice',
	default: '',
	displayOptions: { show },
});

export const holdProperties: INodeProperties[] = [
	{
		displayName: 'When a Call Needs Review',
		name: 'onReview',
		type: 'options',
		noDataExpression: true,
		options: [
			{
				name: 'Answer Now',
				value: 'answerNow',
				description:
					'The agent says that a person will look, and the chat goes on. The tool runs once it is approved.',
			},
			{
				name: 'Wait',
				value: 'wait',
				description: 'The agent waits for the decision, and goes on with the result',
			},
		],
		default: 'answerNow',
	},
	notice(
		'answerNowNotice',
		{ onReview: ['answerNow'] },
		"Set a Chat Trigger's Response Mode to <b>When Last Node Finishes</b> or <b>Streaming</b>. To send the outcome on, put Audit Trail with <b>Wait for Outcomes</b> after the agent.",
	),
	notice(
		'waitNotice',
		{ onReview: ['wait'] },
		"This needs AI Agent 3. Set a Chat Trigger's Response Mode to <b>Using Response Nodes</b>, and send the reply with a Chat node.",
	),
	{
		displayName: 'Tell the Reviewer By',
		name: 'tellReviewer',
		type: 'options',
		noDataExpression: true,
		options: [
			{
				name: 'A Message Tool',
				value: 'tool',
				description: "The tool at this node's Reviewer input, which the model never sees",
			},
			{
				name: 'Agent Gates Trigger',
				value: 'trigger',
				description: 'Another workflow hears of the call, or someone watches the console',
			},
		],
		default: 'tool',
	},
	notice(
		'reviewerNotice',
		{ tellReviewer: ['tool'] },
		'Connect a message tool to <b>Reviewer</b>, and have it send <code>$json.gate.summary</code> and <code>$json.gate.review.url</code>. Without one, a call that needs review is refused.',
	),
	...reviewProperties.map((field) =>
		field.name === 'timeout'
			? { ...field, description: 'A call that is not decided in this time does not run' }
			: field,
	),
	SHARE_LINK,
];
