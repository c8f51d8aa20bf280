import type { INodeProperties } from 'n8n-workflow';
import { storeProperties } from '../shared/store';

const list = (displayName: string, name: string, example: string, description: string) => ({
	displayName,
	name,
	type: 'string' as const,
	default: '',
	placeholder: `e.g. ${example}`,
	description: `${description}, separated by commas. A * stands for any text.`,
});

export const properties: INodeProperties[] = [
	{
		displayName: 'Trigger On',
		name: 'events',
		type: 'multiOptions',
		noDataExpression: true,
		required: true,
		options: [
			{ name: 'Allowed', value: 'allowed', description: 'A gate let a call or a reply through' },
			{ name: 'Approved', value: 'approved', description: 'A held call got its last approval' },
			{ name: 'Blocked', value: 'blocked', description: 'A gate blocked, or it abstained' },
			{
				name: 'Failed',
				value: 'failed',
				description: 'A released call failed, or its outcome is unknown',
			},
			{
				name: 'Held',
				value: 'held',
				description: 'A call needs review, or needs a further approver',
			},
			{
				name: 'Not Approved',
				value: 'notApproved',
				description: 'A held call was rejected, has expired or was cancelled',
			},
			{ name: 'Succeeded', value: 'succeeded', description: 'A released call has run' },
			{
				name: 'Would Be Stopped',
				value: 'wouldStop',
				description: 'A log-only policy would have stopped it',
			},
		],
		default: ['blocked', 'held', 'approved', 'failed'],
	},
	{
		displayName: 'Filters',
		name: 'filters',
		type: 'collection',
		placeholder: 'Add Filter',
		default: {},
		options: [
			list('Reason Codes', 'codes', 'sql.*, limit.sum', 'Codes, of which a record has one'),
			list('Tools', 'tools', 'refund, send_*', 'The names of tools'),
			list('Workflows', 'workflows', 'Support*', 'The names or IDs of workflows'),
		],
	},
	...storeProperties,
];
