import type { INodeProperties, INodeTypeDescription } from 'n8n-workflow';

export const JUDGE_PROPERTIES: INodeProperties[] = [
	{
		displayName: 'Also Ask a Model',
		name: 'useJudge',
		type: 'boolean',
		noDataExpression: true,
		default: false,
		description:
			'Whether a connected chat model judges what the free checks passed. It can only make a verdict stricter.',
	},
	{
		displayName: 'Judge Timeout (Seconds)',
		name: 'judgeTimeout',
		type: 'number',
		typeOptions: { minValue: 1 },
		default: 30,
		description: 'A judge that does not answer in time never allows',
		displayOptions: { show: { useJudge: [true] } },
	},
];

export const INPUTS_WITH_JUDGE: INodeTypeDescription['inputs'] = `={{ $parameter.useJudge ? ['main', { type: 'ai_languageModel', displayName: 'Judge', required: true, maxConnections: 1 }] : ['main'] }}`;
