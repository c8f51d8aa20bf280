import type { INodeProperties } from 'n8n-workflow';
import { collection } from './collections';
import { ORIGIN_FIELDS } from './origin';
import type { PolicyPart } from './policy';

const COMPARISON: INodeProperties[] = [
	{
		displayName: 'Field of Its Result',
		name: 'result',
		type: 'string',
		default: '',
		placeholder: 'e.g. total',
	},
	{
		displayName: 'Must Be',
		name: 'op',
		type: 'options',
		options: [
			{ name: 'At Least', value: '>=' },
			{ name: 'At Most', value: '<=' },
			{ name: 'Different From', value: '!=' },
			{ name: 'Equal To', value: 'equals' },
			{ name: 'Less Than', value: '<' },
			{ name: 'More Than', value: '>' },
		],
		default: '>=',
	},
	{
		displayName: 'Compared With',
		name: 'against',
		type: 'options',
		options: [
			{ name: 'An Argument of the Call', value: 'argument' },
			{ name: 'A Trusted Value', value: 'trusted', description: 'Set under Trusted Values' },
		],
		default: 'argument',
	},
	{ displayName: 'Named', name: 'name', type: 'string', default: '', placeholder: 'e.g. amount' },
];

const REQUIRED_RUN: INodeProperties[] = [
	{
		displayName: 'Earlier Tool',
		name: 'tool',
		type: 'string',
		default: '',
		placeholder: 'e.g. get_order',
	},
	{
		displayName: 'Same Arguments',
		name: 'same',
		type: 'string',
		default: '',
		placeholder: 'e.g. order_id',
		description:
			'Separate several with commas. Where the earlier tool has another name for one, write <code>ours=theirs</code>.',
	},
	{
		displayName: 'Comparisons',
		name: 'compare',
		type: 'fixedCollection',
		typeOptions: { multipleValues: true },
		placeholder: 'Add Comparison',
		default: {},
		description: "For example: the order's total is at least the refund's amount",
		options: [{ name: 'comparison', displayName: 'Comparison', values: COMPARISON }],
	},
	collection('Run Options', 'options', [
		{
			displayName: 'Max Age (Seconds)',
			name: 'maxAgeSeconds',
			type: 'number',
			default: 300,
			description: 'An older run does not count',
		},
		{
			displayName: 'Result Schema',
			name: 'result',
			type: 'json',
			default: '{\n  "type": "object"\n}',
			description: "JSON Schema that the earlier run's result must fit",
		},
	]),
];

/** The part of a policy that says what the recorded runs must show. */
export const EVIDENCE_PART: PolicyPart = {
	top: [],
	tool: [
		{
			displayName: 'Effect',
			name: 'effect',
			type: 'options',
			options: [
				{ name: 'Changes Something', value: 'write' },
				{ name: 'Only Reads', value: 'read' },
			],
			default: 'write',
			description: 'Only a tool that changes something can back a claim of finished work',
		},
		{
			displayName: 'Must Be Looked Up',
			name: 'grounded',
			type: 'string',
			default: '',
			placeholder: 'e.g. order_id',
			hint: 'Names of arguments, separated by commas, or "auto" for all that look like identifiers',
			description: 'Their values must stand in an earlier successful result',
		},
		{
			displayName: 'Required Earlier Runs',
			name: 'requires',
			type: 'fixedCollection',
			typeOptions: { multipleValues: true },
			placeholder: 'Add Required Run',
			default: {},
			description: 'Read before write: tools that must have succeeded first',
			options: [{ name: 'run', displayName: 'Required Run', values: REQUIRED_RUN }],
		},
	],
	toolOptions: [
		{
			displayName: 'Prose Arguments',
			name: 'claims',
			type: 'string',
			default: '',
			placeholder: 'e.g. body',
			description: 'Their claims of finished work are checked against the runs',
		},
		{
			displayName: 'Lookups That Count',
			name: 'groundedFrom',
			type: 'string',
			default: '',
			placeholder: 'e.g. get_order, search_orders',
			description: 'Only results of these tools can ground the arguments that must be looked up',
		},
		{
			displayName: 'Values May Be Absent',
			name: 'groundedOptional',
			type: 'boolean',
			default: true,
			description: 'Whether a call may leave out the arguments that must be looked up',
		},
		{
			displayName: 'User May Give Values',
			name: 'groundedByUser',
			type: 'boolean',
			default: true,
			description: "Whether, for this tool, a value in the user's own message counts as looked up",
		},
		{
			displayName: 'Result Schema',
			name: 'result',
			type: 'json',
			default: '{\n  "type": "object"\n}',
			description: 'A run of this tool counts as successful only if its result fits this',
		},
	],
	rules: [
		{
			displayName: 'Accept Values From the User',
			name: 'acceptUserValues',
			type: 'boolean',
			default: false,
			description: "Whether a value in the user's own message counts as looked up",
		},
	],
};

const EFFECT_2: INodeProperties = {
	displayName: 'Effect',
	name: 'effect',
	type: 'options',
	options: [
		{ name: 'As Its Node Shows', value: 'auto' },
		{ name: 'Changes Something', value: 'write' },
		{ name: 'Destroys Something', value: 'destructive' },
		{ name: 'Only Reads', value: 'read' },
	],
	default: 'auto',
	description: 'Set it for a tool whose node does not tell, such as Code, MCP or a workflow',
};

/** Version 2 takes a tool's effect from its node. */
export const EVIDENCE_PART_2: PolicyPart = {
	...EVIDENCE_PART,
	top: ORIGIN_FIELDS,
	tool: EVIDENCE_PART.tool.map((field) => (field.name === 'effect' ? EFFECT_2 : field)),
};
