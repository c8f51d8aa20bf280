import type { INodeProperties } from 'n8n-workflow';
import { operandFields, SOURCE_OPTIONS } from './operands';

const { argument, lookup, trusted, fixed, now } = SOURCE_OPTIONS;
const IN_ZONE = "In the workflow's time zone";
const UNLESS_EXPRESSION = { hide: { source: ['expression'] } };

const VALUES = [
	argument,
	lookup,
	trusted,
	{
		name: 'Every Email Recipient',
		value: 'recipients',
		description: 'Each address, in lower case',
	},
	{ name: 'Day of the Week', value: 'weekday', description: IN_ZONE },
	{ name: 'Time of Day', value: 'timeOfDay', description: IN_ZONE },
	now,
	{ name: 'CEL Expression', value: 'expression', description: 'For what a row cannot say' },
];

const COMPARISONS = [
	{ name: 'Is at Most', value: 'atMost' },
	{ name: 'Is at Least', value: 'atLeast' },
	{ name: 'Is Less Than', value: 'lessThan' },
	{ name: 'Is More Than', value: 'moreThan' },
	{ name: 'Is Equal To', value: 'equals' },
	{ name: 'Is Not Equal To', value: 'notEquals' },
	{ name: 'Is One Of', value: 'oneOf', description: 'Separate them with commas' },
	{ name: 'Is None Of', value: 'noneOf', description: 'Separate them with commas' },
	{ name: 'Is Fewer Days Old Than', value: 'daysOld', description: 'For ISO text or a Unix time' },
	{ name: 'Contains', value: 'contains' },
	{ name: 'Ends With', value: 'endsWith' },
	{ name: 'Matches Pattern', value: 'matches', description: 'Anywhere in the text, in RE2 syntax' },
];

const choice = (
	displayName: string,
	name: string,
	options: typeof COMPARISONS,
): INodeProperties => {
	const [{ value: first }] = options;
	return { displayName, name, type: 'options', noDataExpression: true, options, default: first };
};

const CONDITION: INodeProperties[] = [
	...operandFields(choice('Value', 'source', VALUES)),
	{
		displayName: 'Expression',
		name: 'expression',
		type: 'string',
		typeOptions: { rows: 2 },
		default: '',
		placeholder: 'e.g. args.price * args.quantity <= 500',
		displayOptions: { show: { source: ['expression'] } },
	},
	{ ...choice('Comparison', 'comparison', COMPARISONS), displayOptions: UNLESS_EXPRESSION },
	...operandFields(
		{
			...choice('Compared With', 'otherSource', [fixed, argument, lookup, trusted, now]),
			displayOptions: UNLESS_EXPRESSION,
		},
		'other',
	),
	{
		displayName: 'Fixed Value',
		name: 'otherValue',
		type: 'string',
		default: '',
		placeholder: 'e.g. 100, manager, Friday or 16:00',
		displayOptions: { show: { otherSource: ['fixed'] } },
	},
];

function rows(displayName: string, name: string, description: string): INodeProperties {
	return {
		displayName,
		name,
		type: 'fixedCollection',
		typeOptions: { multipleValues: true },
		placeholder: 'Add Condition',
		default: {},
		description,
		options: [{ name: 'condition', displayName: 'Condition', values: CONDITION }],
	};
}

const RULE: INodeProperties[] = [
	{
		displayName: 'Rule Name',
		name: 'name',
		type: 'string',
		default: '',
		placeholder: 'e.g. large refunds',
		description: 'For reviewers and records. The agent never sees it.',
	},
	rows('Only When', 'when', 'The rule applies where all of these hold. With none, it always does.'),
	rows('Require', 'require', 'What must hold for the call to pass'),
	choice('Must Hold', 'match', [
		{ name: 'All of These', value: 'all' },
		{ name: 'Any of These', value: 'any' },
	]),
	choice('Otherwise', 'otherwise', [
		{ name: 'Block', value: 'block' },
		{ name: 'Send to Review', value: 'review' },
		{ name: 'Send to Review by Two People', value: 'twoApprovers' },
	]),
	{
		displayName: 'Tell the Agent',
		name: 'feedback',
		type: 'string',
		default: '',
		placeholder: 'e.g. Offer a voucher instead.',
		description: 'Leave empty for a sentence that gives no threshold away',
	},
];

export function rulesProperty(displayName: string, description: string): INodeProperties {
	return {
		displayName,
		name: 'callRules',
		type: 'fixedCollection',
		typeOptions: {
			multipleValues: true,
			fixedCollection: { itemTitle: '={{ $collection.item.value.name }}' },
		},
		placeholder: 'Add Business Rule',
		default: {},
		description,
		options: [{ name: 'rule', displayName: 'Rule', values: RULE }],
	};
}
