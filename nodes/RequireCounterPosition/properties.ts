import type { INodeProperties } from 'n8n-workflow';
import {
	COUNTER_POSITION_PROMPT,
	PROPOSAL_SCHEMA,
	REMARKS_PROMPT,
	REMARKS_PROPERTIES,
} from '../../src/core/counter-position/prompt';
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
	unlessNextNode,
	withNextNode,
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

const NOTICE: INodeProperties = {
	displayName:
		'Passes a call only if the agent said why it might be wrong, what it assumes and what is safer. Ask the agent for that with the two texts below.',
	name: 'promptNotice',
	type: 'notice',
	default: '',
};

const PASTE_PROMPT = "Paste it into the agent's System Message. Editing it here changes nothing.";

const FOR_NEXT_NODE = [
	textToCopy('Prompt to Copy', 'remarksText', REMARKS_PROMPT, PASTE_PROMPT),
	textToCopy(
		'Schema Properties to Copy',
		'remarksSchema',
		JSON.stringify(REMARKS_PROPERTIES, null, 2),
		"Optional: add them to the properties in the agent's Structured Output Parser",
	),
];

const FOR_PROPOSAL = [
	textToCopy('Prompt to Copy', 'promptText', COUNTER_POSITION_PROMPT, PASTE_PROMPT),
	textToCopy(
		'Output Schema to Copy',
		'outputSchema',
		JSON.stringify(PROPOSAL_SCHEMA, null, 2),
		'Optional: paste it into a Structured Output Parser',
	),
];

export const properties = byVersion(
	[
		NOTICE,
		...FOR_PROPOSAL,
		...policyProperties(),
		...PROPOSAL_PROPERTIES,
		ON_NO_CALL,
		...JUDGE_PROPERTIES,
		...storeProperties,
		collection('Options', 'options', GATE_OPTIONS),
	],
	[
		NOTICE,
		...FOR_NEXT_NODE.map(withNextNode),
		...FOR_PROPOSAL.map(unlessNextNode),
		...policyProperties2(),
		...PROPOSAL_PROPERTIES_2,
		ON_NO_CALL_2,
		...JUDGE_PROPERTIES,
		...storeProperties,
		collection('Options', 'options', GATE_OPTIONS_2),
	],
);
