import type { INodeProperties } from 'n8n-workflow';
import { COUNTER_POSITION_PROMPT, PROPOSAL_SCHEMA } from '../../src/core/counter-position/prompt';
import { collection } from '../shared/editor/collections';
import { JUDGE_PROPERTIES } from '../shared/editor/judge';
import { policyProperties, policyProperties2 } from '../shared/editor/policy';
import {
	GATE_OPTIONS,
	GATE_OPTIONS_2,
	ON_NO_CALL,
	ON_NO_CALL_2,
	PROPOSAL_PROPERTIES,
	PROPOSAL_PROPERTIES_2,
} from '../shared/editor/proposal';
import { byVersion } from '../shared/editor/versions';
import { storeProperties } from '../shared/store';

/** A field to copy from. The node never reads it. */
function textToCopy(
	displayName: string,
	name: string,
	text: string,
	hint: string,
): INodeProperties {
	const typeOptions = { rows: 5 };
	return {
		displayName,
		name,
		type: 'string',
		typeOptions,
		noDataExpression: true,
		default: text,
		hint,
	};
}

const INTRODUCTION: INodeProperties[] = [
	{
		displayName:
			'Passes a call only if the agent said why it might be wrong, what it assumes and what is safer. Ask the agent for that with the two texts below.',
		name: 'promptNotice',
		type: 'notice',
		default: '',
	},
	textToCopy(
		'Prompt to Copy',
		'promptText',
		COUNTER_POSITION_PROMPT,
		"Paste it into the agent's System Message. Editing it here changes nothing.",
	),
	textToCopy(
		'Output Schema to Copy',
		'outputSchema',
		JSON.stringify(PROPOSAL_SCHEMA, null, 2),
		'Optional: paste it into a Structured Output Parser',
	),
];

export const properties = byVersion(
	[
		...INTRODUCTION,
		...policyProperties(),
		...PROPOSAL_PROPERTIES,
		ON_NO_CALL,
		...JUDGE_PROPERTIES,
		...storeProperties,
		collection('Options', 'options', GATE_OPTIONS),
	],
	[
		...INTRODUCTION,
		...policyProperties2(),
		...PROPOSAL_PROPERTIES_2,
		ON_NO_CALL_2,
		...JUDGE_PROPERTIES,
		...storeProperties,
		collection('Options', 'options', GATE_OPTIONS_2),
	],
);
