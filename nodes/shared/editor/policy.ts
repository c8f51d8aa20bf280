import type { INodeProperties } from 'n8n-workflow';
import { collection } from './collections';

/** A node's part of the policy, as fields. Protect Tools shows two parts at once. */
export interface PolicyPart {
	/** Above all else, in version 2. */
	first?: INodeProperties[];
	/** Beside Mode. */
	top: INodeProperties[];
	/** In each tool's row, and under its Options. */
	tool: INodeProperties[];
	toolOptions: INodeProperties[];
	/** Under More Rules. */
	rules: INodeProperties[];
}

const SOURCE: INodeProperties[] = [
	{
		displayName: 'Policy Source',
		name: 'policySource',
		type: 'options',
		noDataExpression: true,
		options: [
			{ name: "This Node's Fields", value: 'fields' },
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

export const SHARED_POLICY: INodeProperties = {
	displayName: 'Also Apply a Shared Policy',
	name: 'sharedPolicy',
	type: 'boolean',
	noDataExpression: true,
	default: false,
	description:
		"Whether a company's rules, kept in a credential, apply beside this node's own. The stricter verdict wins.",
};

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

const TOOL_OR_NODE_NAME: INodeProperties = {
	...TOOL_NAME,
	description:
		"The next node's name, or a tool's name as the agent writes it. After a run, a hint lists the names. Separate several with commas. <code>*</code> stands for any text.",
};

export function policyProperties(...parts: PolicyPart[]): INodeProperties[] {
	return [...SOURCE, ...fieldsOf(parts, TOOL_NAME).map(onlyWithFields)];
}

/** Version 2 starts with what most people fill in, and asks for the policy's source last. */
export function policyProperties2(...parts: PolicyPart[]): INodeProperties[] {
	const fields = [...allOf(parts, 'first'), ...fieldsOf(parts, TOOL_OR_NODE_NAME)];
	return [...fields.map(onlyWithFields), ...SOURCE, SHARED_POLICY];
}

/** Shows a field only while the policy comes from the node's fields. */
function onlyWithFields(field: INodeProperties): INodeProperties {
	const { show, ...others } = field.displayOptions ?? {};
	return { ...field, displayOptions: { ...others, show: { policySource: ['fields'], ...show } } };
}

function allOf(parts: PolicyPart[], place: keyof PolicyPart): INodeProperties[] {
	return [...new Set(parts.flatMap((part) => part[place] ?? []))];
}

function fieldsOf(parts: PolicyPart[], name: INodeProperties): INodeProperties[] {
	if (parts.length === 0) return [MODE];
	const options = collection('Tool Options', 'options', allOf(parts, 'toolOptions'));
	return [
		MODE,
		toolsProperty([name, ...allOf(parts, 'tool'), options]),
		...allOf(parts, 'top'),
		collection('More Rules', 'rules', allOf(parts, 'rules'), 'Add Rule'),
	];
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
