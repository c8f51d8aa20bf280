import type { INodeProperties } from 'n8n-workflow';
import { namedValues } from './collections';

export const TRUSTED_VALUES: INodeProperties = {
	...namedValues('Trusted Values', 'trustedValues', 'Value'),
	description:
		'Values that the agent cannot choose, such as the signed-in customer, for rules to compare with',
};

export const SESSION_KEY: INodeProperties = {
	displayName: 'Session Key',
	name: 'sessionKey',
	type: 'string',
	default: '',
	placeholder: "e.g. {{ $('Chat').item.json.sessionId }}",
	description: 'Shares stored runs between the turns of one chat',
};

export const USER_MESSAGE: INodeProperties = {
	displayName: "User's Message",
	name: 'userMessage',
	type: 'string',
	default: '',
	placeholder: "e.g. {{ $('Chat').item.json.chatInput }}",
	description: 'What the user typed, for a policy that accepts values from it',
};

/** In version 2, either of the two above is needed only where no Chat Trigger gives it. */
export function orFromChatTrigger(field: INodeProperties): INodeProperties {
	const description = `${field.description}. A Chat Trigger gives this by itself.`;
	return { ...field, description, placeholder: undefined };
}

const NODE_AS_TOOL: INodeProperties[] = [
	{
		displayName: 'Node Name',
		name: 'node',
		type: 'string',
		default: '',
		placeholder: 'e.g. Look Up Order',
	},
	{
		displayName: 'Stands for Tool',
		name: 'tool',
		type: 'string',
		default: '',
		placeholder: 'e.g. get_order',
		description: "The name that the rules use. Leave empty for the node's own name.",
	},
	{
		displayName: 'Use All Its Items',
		name: 'allItems',
		type: 'boolean',
		default: false,
		description:
			'Whether the result is all that the node put out, as for a search, or one linked item',
	},
	namedValues('Arguments It Was Given', 'args', 'Argument'),
];

export const RUN_SOURCES: INodeProperties[] = [
	{
		displayName: 'Tool Runs',
		name: 'evidenceSource',
		type: 'options',
		noDataExpression: true,
		options: [
			{
				name: 'From the AI Agent',
				value: 'agent',
				description: 'What its tools and sub-agents really did for the item, as n8n recorded it',
			},
			{
				name: 'From a Field',
				value: 'field',
				description: "A model API's messages, or steps. Never a field that a model wrote.",
			},
			{ name: 'Only From Earlier Nodes and the Store', value: 'none' },
		],
		default: 'agent',
		description: 'Where the gate finds the runs that really took place',
	},
	{
		displayName: 'Field With the Runs',
		name: 'evidenceField',
		type: 'string',
		default: 'messages',
		requiresDataPath: 'single',
		hint: 'The name of the field, not its value',
		displayOptions: { show: { evidenceSource: ['field'] } },
	},
	{
		displayName: 'Earlier Nodes That Stand for Tools',
		name: 'evidenceNodes',
		type: 'fixedCollection',
		typeOptions: { multipleValues: true },
		placeholder: 'Add Node',
		default: {},
		options: [{ name: 'node', displayName: 'Node', values: NODE_AS_TOOL }],
	},
];
