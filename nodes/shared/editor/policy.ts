import type { INodeProperties } from 'n8n-workflow';
import { collection } from './collections';

/** A node's part of the policy, as fields. Protect Tools shows two parts at once. */
export interface PolicyPart {
	/** Beside Mode. */
	top: INodeProperties[];
	/** In each tool's row, and under its Options. */
	tool: INodeProperties[];
	toolOptions: INodeProperties[];
	/** Under More Rules. */
	rules: INodeProperties[];
}

const WITH_FIELDS = { show: { policySource: ['fields'] } };

const SOURCE: INodeProperties[] = [
	{
		displayName: 'Policy Source',
		name: 'policySource',
		type: 'options',
		noDataExpression: true,
		options: [
			{ name: 'Fields Below', value: 'fields' },
			{ name: 'JSON', value: 'json', description: 'The same format as a policy file' },
			{ name: 'Credential', value: 'credential', description: 'One policy for many workflows' },
		],
		default: 'fields',
	},
	{
		displayName: 'Policy',
		name: 'policyJson',
		type: 'json',
		typeOptions: { rows: 12 },
		default: '{\n  "version": 1,\n  "tools": []\n}',
		description: 'The gate applies its own part of the policy and ignores the rest',
		displayOptions: { show: { policySource: ['json'] } },
	},
];

const MODE: INodeProperties = {
	displayName: 'Mode',
	name: 'mode',
	type: 'options',
	options: [
		{ name: 'Enforce', value: 'enforce', description: 'Stop what breaks a rule' },
		{
			name: 'Log Only',
			value: 'log-only',
			description: 'Let everything pass, and record what would have been stopped',
		},
	],
	default: 'enforce',
};

const TOOL_NAME: INodeProperties = {
	displayName: 'Tool Name',
	name: 'name',
	type: 'string',
	default: '',
	placeholder: 'e.g. refund',
	description:
		'As the agent writes it. Separate several with commas. <code>*</code> stands for any text, as in <code>get_*</code>.',
};

export const MUST_CALL: INodeProperties = {
	displayName: 'Tool That Must Be Called',
	name: 'mustCall',
	type: 'string',
	default: '',
	placeholder: 'e.g. create_ticket',
	description: 'Stops an agent that answers without using this tool. Separate several with commas.',
};

export function policyProperties(...parts: PolicyPart[]): INodeProperties[] {
	const all = (place: keyof PolicyPart) => [...new Set(parts.flatMap((part) => part[place]))];
	const fields = [MODE];
	if (parts.length > 0) {
		const row = [
			TOOL_NAME,
			...all('tool'),
			collection('Tool Options', 'options', all('toolOptions')),
		];
		fields.push(toolsProperty(row), ...all('top'), collection('More Rules', 'rules', all('rules')));
	}
	return [...SOURCE, ...fields.map((field) => ({ ...field, displayOptions: WITH_FIELDS }))];
}

function toolsProperty(values: INodeProperties[]): INodeProperties {
	return {
		displayName: 'Tools',
		name: 'tools',
		type: 'fixedCollection',
		typeOptions: {
			multipleValues: true,
			fixedCollection: { itemTitle: '={{ $collection.item.value.name }}' },
		},
		placeholder: 'Add Tool',
		default: {},
		options: [{ name: 'tool', displayName: 'Tool', values }],
	};
}
