import type { INodeProperties } from 'n8n-workflow';
import { namedValues } from './collections';

const MAPPED = { show: { proposalSource: ['mapped'] } };

export const PROPOSAL_PROPERTIES: INodeProperties[] = [
	{
		displayName: 'Proposal',
		name: 'proposalSource',
		type: 'options',
		noDataExpression: true,
		options: [
			{
				name: 'Find in the Item',
				value: 'auto',
				description: 'Reads the output of an agent, a chain or a model API, or an MCP request',
			},
			{ name: 'Read From a Field', value: 'field', description: "Name the model's output field" },
			{ name: 'Map Manually', value: 'mapped', description: 'Set the tool and its arguments here' },
		],
		default: 'auto',
		description: 'Where the gate finds what the agent wants to do',
	},
	{
		displayName: 'Field Name',
		name: 'proposalField',
		type: 'string',
		default: 'output',
		requiresDataPath: 'single',
		placeholder: 'e.g. body.proposal',
		hint: 'The name of the field, not its value',
		displayOptions: { show: { proposalSource: ['field'] } },
	},
	{
		displayName: 'Call Tool',
		name: 'mappedTool',
		type: 'string',
		default: '',
		placeholder: 'e.g. send_email',
		description: 'The name that the policy knows this action by',
		displayOptions: MAPPED,
	},
	{
		...namedValues('Call Arguments', 'mappedArguments', 'Argument'),
		description: 'An expression keeps the type of its value; typed-in values are text',
		displayOptions: MAPPED,
	},
	{
		displayName: 'Reason',
		name: 'mappedReason',
		type: 'string',
		default: '',
		description: 'Why the agent wants the call',
		displayOptions: MAPPED,
	},
	{
		displayName: 'Counter-Position',
		name: 'mappedCounterPosition',
		type: 'string',
		default: '',
		description: "The agent's own doubt, and its safer alternative",
		displayOptions: MAPPED,
	},
];

const [SOURCE, ...SOURCE_DETAILS] = PROPOSAL_PROPERTIES;
const NEXT_NODE = { proposalSource: ['nextNode'] };

export const PROPOSAL_PROPERTIES_2: INodeProperties[] = [
	{
		...SOURCE,
		displayName: 'What to Check',
		options: [
			{
				name: 'The Next Node',
				value: 'nextNode',
				description: 'What the node wired to Allowed will do with the item. It needs no change.',
			},
			...(SOURCE.options ?? []),
		],
		default: 'nextNode',
	},
	...SOURCE_DETAILS,
];

export const ON_NO_CALL: INodeProperties = {
	displayName: 'On No Call',
	name: 'onNoCall',
	type: 'options',
	noDataExpression: true,
	options: [
		{ name: 'Block', value: 'block', description: 'Every answer must propose a call' },
		{
			name: 'Route to a No Call Output',
			value: 'route',
			description: 'For a chat agent, which mostly answers in prose',
		},
	],
	default: 'block',
	description: 'What happens to an answer that proposes no call',
};

export const GATE_OPTIONS: INodeProperties[] = [
	{
		displayName: 'Max Attempts',
		name: 'maxAttempts',
		type: 'number',
		typeOptions: { minValue: 1 },
		default: 3,
		description:
			'Where Blocked leads back to the agent, <code>gate.retry</code> is false after this many tries',
	},
	{
		displayName: 'Max Proposal Size (MB)',
		name: 'maxProposalSize',
		type: 'number',
		typeOptions: { minValue: 0.001 },
		default: 1,
		description: 'A larger proposal is blocked without being read',
	},
];

/** The next node is always a call. */
export const ON_NO_CALL_2 = unlessNextNode(ON_NO_CALL);

export const GATE_OPTIONS_2: INodeProperties[] = [
	...GATE_OPTIONS,
	{
		displayName: 'Add Gate Field',
		name: 'addGate',
		type: 'boolean',
		noDataExpression: true,
		default: true,
		description:
			'Whether an allowed item gains the field <code>gate</code>, as for <code>gate.idempotencyKey</code>. It counts on the last gate before the node.',
		displayOptions: { show: { '/proposalSource': ['nextNode'] } },
	},
];

/** A line at the top of the panel, for a gate that checks the next node. */
export function nextNodeNotice(displayName: string): INodeProperties {
	return withNextNode({ displayName, name: 'nextNodeNotice', type: 'notice', default: '' });
}

export function withNextNode(field: INodeProperties): INodeProperties {
	return { ...field, displayOptions: { show: NEXT_NODE } };
}

export function unlessNextNode(field: INodeProperties): INodeProperties {
	return { ...field, displayOptions: { hide: NEXT_NODE } };
}
