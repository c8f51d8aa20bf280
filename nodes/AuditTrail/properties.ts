import type { INodeProperties, INodePropertyOptions } from 'n8n-workflow';
import { collection } from '../shared/editor/collections';
import { SESSION_KEY } from '../shared/editor/evidence-sources';
import { storeProperties } from '../shared/store';

export const OPERATIONS: INodePropertyOptions[] = [
	{
		name: 'Get Decisions',
		value: 'getDecisions',
		description: 'Put out the calls that were stopped in this execution, and all of its records',
		action: 'Get the decisions of this execution',
	},
	{
		name: 'Pause',
		value: 'pause',
		description: 'Stop all writes, even in log-only mode',
		action: 'Pause all writes',
	},
	{
		name: 'Record Outcome',
		value: 'recordOutcome',
		description: 'Store what a released call returned, beside its decision and as evidence',
		action: 'Record the outcome of a call',
	},
	{ name: 'Resume', value: 'resume', description: 'Lift a pause', action: 'Resume writes' },
	{
		name: 'Search',
		value: 'search',
		description: 'Find records by tool, verdict, reason or time',
		action: 'Search the records',
	},
	{
		name: 'Verify',
		value: 'verify',
		description: 'Check that no record was edited, removed or reordered',
		action: 'Verify the trail',
	},
	{
		name: 'Wait for Outcomes',
		value: 'waitForOutcomes',
		description:
			'Put out each call that Protect Tools held with Answer Now, once it has run or ended',
		action: 'Wait for the outcomes of held calls',
	},
];

const only = (operation: string, fields: INodeProperties[]) =>
	fields.map((field) => ({ ...field, displayOptions: { show: { operation: [operation] } } }));

const text = (displayName: string, name: string, placeholder?: string): INodeProperties => ({
	displayName,
	name,
	type: 'string',
	default: '',
	placeholder,
});

const OUTCOME: INodeProperties[] = [
	{
		displayName:
			'Connect this after the node that runs the call. It finds the call by itself, and passes the items on.',
		name: 'outcomeNotice',
		type: 'notice',
		default: '',
	},
	{
		displayName: 'Status',
		name: 'status',
		type: 'options',
		options: [
			{
				name: 'From the Result',
				value: 'auto',
				description: 'Failed if the result reports an error, and succeeded otherwise',
			},
			{ name: 'Succeeded', value: 'succeeded' },
			{ name: 'Failed', value: 'failed' },
		],
		default: 'auto',
	},
	SESSION_KEY,
];

const FILTERS: INodeProperties[] = [
	text('Call ID', 'callId'),
	text('Execution ID', 'executionId'),
	text('Reason Code', 'code', 'e.g. sql.write'),
	text('Tool', 'tool', 'e.g. refund'),
	{
		displayName: 'Kind',
		name: 'kind',
		type: 'options',
		options: [
			{ name: 'Approval', value: 'approval' },
			{ name: 'Decision', value: 'decision' },
			{ name: 'Outcome', value: 'outcome' },
			{ name: 'Pause', value: 'pause' },
			{ name: 'Resume', value: 'resume' },
		],
		default: 'decision',
	},
	{
		displayName: 'Verdict',
		name: 'verdict',
		type: 'options',
		options: [
			{ name: 'Abstain', value: 'abstain' },
			{ name: 'Allow', value: 'allow' },
			{ name: 'Block', value: 'block' },
			{ name: 'Review', value: 'review' },
		],
		default: 'block',
	},
	{ displayName: 'Since', name: 'since', type: 'dateTime', default: '' },
	{ displayName: 'Until', name: 'until', type: 'dateTime', default: '' },
	text('Workflow ID', 'workflowId'),
];

const SEARCH: INodeProperties[] = [
	{
		displayName: 'Limit',
		name: 'limit',
		type: 'number',
		typeOptions: { minValue: 1 },
		default: 50,
		description: 'Max number of results to return',
	},
	collection('Filters', 'filters', FILTERS, 'Add Filter'),
];

const VERIFY: INodeProperties[] = [
	{
		displayName: 'Saved Head',
		name: 'savedHead',
		type: 'json',
		default: '',
		description:
			'The head from an earlier check, kept outside the store. With it, a trail whose end was cut off is noticed.',
	},
];

const PAUSING = { operation: ['pause', 'resume'] };

const PAUSE: INodeProperties[] = [
	{
		displayName: 'Scope',
		name: 'pauseScope',
		type: 'options',
		noDataExpression: true,
		options: [
			{ name: 'Whole Store', value: 'store' },
			{ name: 'This Workflow', value: 'thisWorkflow' },
			{ name: 'Another Workflow', value: 'workflow' },
		],
		default: 'store',
		displayOptions: { show: PAUSING },
	},
	{
		...text('Workflow ID', 'pausedWorkflowId'),
		required: true,
		displayOptions: { show: { ...PAUSING, pauseScope: ['workflow'] } },
	},
	{
		...text('Reason', 'pauseReason', 'e.g. Refunds look wrong'),
		displayOptions: { show: PAUSING },
	},
	{
		...text('By', 'pausedBy'),
		description: "Who asks for it, for the record. Leave empty for this workflow's name.",
		displayOptions: { show: PAUSING },
	},
];

export const properties: INodeProperties[] = [
	{
		displayName: 'Operation',
		name: 'operation',
		type: 'options',
		noDataExpression: true,
		options: OPERATIONS,
		default: 'recordOutcome',
	},
	...only('recordOutcome', OUTCOME),
	...PAUSE,
	...only('search', SEARCH),
	...only('verify', VERIFY),
	...storeProperties,
];
