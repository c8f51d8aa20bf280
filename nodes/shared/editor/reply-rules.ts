import type { INodeProperties } from 'n8n-workflow';

/** The rules for an answer in prose. Any rule about sources marks a retrieval workflow. */
export const REPLY_RULES: INodeProperties[] = [
	{
		displayName: 'Check Claims of Finished Work',
		name: 'checkClaims',
		type: 'boolean',
		default: true,
		description: 'Whether a reply that says "done" needs a successful run to back it',
	},
	{
		displayName: 'Check Quotes',
		name: 'checkQuotes',
		type: 'boolean',
		default: true,
		description: 'Whether what a reply quotes must stand in what was retrieved',
	},
	{
		displayName: 'Sources: Minimum Number',
		name: 'minSources',
		type: 'number',
		typeOptions: { minValue: 0 },
		default: 1,
		description: 'A reply that rests on fewer sources leaves by Abstain',
	},
	{
		displayName: 'Sources: Minimum Score',
		name: 'minScore',
		type: 'number',
		default: 0.5,
		description: 'A source counts only if the search gave it at least this score',
	},
	{
		displayName: 'Sources: Must Be Cited',
		name: 'requireCitations',
		type: 'boolean',
		default: true,
		description: 'Whether a source counts only if the reply cites it',
	},
	{
		displayName: 'Sources: Retrieval Tools',
		name: 'sourcesFrom',
		type: 'string',
		default: '',
		placeholder: 'e.g. search_docs',
		description: 'Only results of these tools are sources. Separate several with commas.',
	},
];

/** It stands outside More Rules, where a default would count only once the rule is added. */
export const CHECK_VALUES: INodeProperties = {
	displayName: 'Check Identifiers and Amounts',
	name: 'checkValues',
	type: 'boolean',
	default: true,
	description: 'Whether those in a reply must come from the runs, the user or the trusted values',
};
