import type { INodeProperties, INodePropertyOptions } from 'n8n-workflow';
import { VERDICT_BY_EFFECT } from '../../../src/workflows/by-effect';

const VERDICTS: INodePropertyOptions[] = [
	{ name: 'Block', value: 'block' },
	{ name: 'Send to Review', value: 'review' },
	{ name: 'Allow', value: 'allow' },
];

function verdictFor(displayName: string, name: string, initial: string): INodeProperties {
	return { displayName, name, type: 'options', options: VERDICTS, default: initial };
}

export const UNLISTED_TOOLS = verdictFor('Tools Not Listed Above', 'unlistedTools', 'block');

/** Its default leaves `unlistedTools` out of the policy, so that the wiring decides. */
export const UNLISTED_OR_WIRED: INodeProperties = {
	...verdictFor('Tools Not Listed Above', 'unlistedTools', 'wired'),
	options: [
		{
			name: 'Allow the Next Node',
			value: 'wired',
			description: 'A node wired to Allowed may run if it passes the guards. Nothing else may.',
		},
		...VERDICTS,
	],
};

export const UNLISTED_BY_EFFECT: INodeProperties[] = [
	verdictFor('Other Tools That Read', 'unlistedRead', VERDICT_BY_EFFECT.read),
	verdictFor('Other Tools That Write', 'unlistedWrite', VERDICT_BY_EFFECT.write),
	verdictFor('Other Tools That Destroy', 'unlistedDestructive', VERDICT_BY_EFFECT.destructive),
];
