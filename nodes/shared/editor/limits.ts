import type { INodeProperties } from 'n8n-workflow';
import { operandFields, SOURCE_OPTIONS } from './operands';

const LIMIT: INodeProperties[] = [
	{
		displayName: 'What to Count',
		name: 'counts',
		type: 'options',
		options: [
			{ name: 'Calls', value: 'calls' },
			{ name: 'Repeats of One Exact Call', value: 'repeats' },
			{ name: 'Sum of an Argument', value: 'sum' },
		],
		default: 'calls',
	},
	{
		displayName: 'Argument to Add Up',
		name: 'argument',
		type: 'string',
		default: 'amount',
		displayOptions: { show: { counts: ['sum'] } },
	},
	{ displayName: 'At Most', name: 'max', type: 'number', default: 10 },
	{
		displayName: 'Per Seconds',
		name: 'perSeconds',
		type: 'string',
		default: '3600',
		hint: '86400 is a day. Leave empty to count within one execution.',
	},
	{
		displayName: 'Count Per',
		name: 'by',
		type: 'string',
		default: '',
		placeholder: 'e.g. customer_id',
		description: 'Gives each value of this argument a limit of its own',
	},
	{
		displayName: 'Shared Name',
		name: 'scope',
		type: 'string',
		default: '',
		placeholder: 'e.g. refunds',
		description: 'Limits with the same name count together, across tools and workflows',
	},
];

export const LIMITS: INodeProperties = {
	displayName: 'Limits',
	name: 'limits',
	type: 'fixedCollection',
	typeOptions: { multipleValues: true },
	placeholder: 'Add Limit',
	default: {},
	options: [{ name: 'limit', displayName: 'Limit', values: LIMIT }],
};

const NAME: INodeProperties = {
	displayName: 'Limit Name',
	name: 'name',
	type: 'string',
	default: '',
	placeholder: 'e.g. within what was paid',
	description: 'For reviewers and records',
};

const { fixed, lookup, trusted } = SOURCE_OPTIONS;
const MAX_SOURCE: INodeProperties = {
	displayName: 'Take the Maximum From',
	name: 'maxSource',
	type: 'options',
	noDataExpression: true,
	options: [fixed, lookup, trusted],
	default: 'fixed',
	displayOptions: { show: { counts: ['sum'] } },
};

const LIMIT_2 = [NAME, ...LIMIT].flatMap((field) => {
	if (field.name !== 'max') return field;
	const displayOptions = { hide: { maxSource: [lookup.value, trusted.value] } };
	return [...operandFields(MAX_SOURCE, 'max'), { ...field, displayOptions }];
});

/** In version 2 a limit has a name, and a sum may be held against a value that is looked up. */
export const LIMITS_2: INodeProperties = {
	...LIMITS,
	options: [{ name: 'limit', displayName: 'Limit', values: LIMIT_2 }],
};
