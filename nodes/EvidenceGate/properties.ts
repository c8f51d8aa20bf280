import type { INodeProperties } from 'n8n-workflow';
import { collection, namedValues } from '../shared/editor/collections';
import { EVIDENCE_PART, EVIDENCE_PART_2 } from '../shared/editor/evidence-part';
import {
	orFromChatTrigger,
	SESSION_KEY,
	TRUSTED_VALUES,
	USER_MESSAGE,
} from '../shared/editor/evidence-sources';
import { JUDGE_PROPERTIES } from '../shared/editor/judge';
import {
	MUST_CALL,
	policyProperties,
	policyProperties2,
	type PolicyPart,
} from '../shared/editor/policy';
import {
	GATE_OPTIONS,
	GATE_OPTIONS_2,
	nextNodeNotice,
	PROPOSAL_PROPERTIES,
	PROPOSAL_PROPERTIES_2,
	unlessNextNode,
} from '../shared/editor/proposal';
import { CHECK_VALUES, REPLY_RULES } from '../shared/editor/reply-rules';
import { byVersion } from '../shared/editor/versions';
import { storeProperties } from '../shared/store';

const NODE_AS_TOOL: INodeProperties[] = [
	{
		displayName: 'Node Name',
		name: 'node',
		type: 'string',
		default: '',
		placeholder: 'e.g. Look Up Order',
	},
	{
		displayName: 'Stands for Tool',
		name: 'tool',
		type: 'string',
		default: '',
		placeholder: 'e.g. get_order',
		description: "The name that the rules use. Leave empty for the node's own name.",
	},
	{
		displayName: 'Use All Its Items',
		name: 'allItems',
		type: 'boolean',
		default: false,
		description:
			'Whether the result is all that the node put out, as for a search, or one linked item',
	},
	namedValues('Arguments It Was Given', 'args', 'Argument'),
];

const SOURCES: INodeProperties[] = [
	{
		displayName: 'Tool Runs',
		name: 'evidenceSource',
		type: 'options',
		noDataExpression: true,
		options: [
			{
				name: 'From the AI Agent',
				value: 'agent',
				description: 'What its tools and sub-agents really did for the item, as n8n recorded it',
			},
			{
				name: 'From a Field',
				value: 'field',
				description: "A model API's messages, or steps. Never a field that a model wrote.",
			},
			{ name: 'Only From Earlier Nodes and the Store', value: 'none' },
		],
		default: 'agent',
		description: 'Where the gate finds the runs that really took place',
	},
	{
		displayName: 'Field With the Runs',
		name: 'evidenceField',
		type: 'string',
		default: 'messages',
		requiresDataPath: 'single',
		hint: 'The name of the field, not its value',
		displayOptions: { show: { evidenceSource: ['field'] } },
	},
	{
		displayName: 'Earlier Nodes That Stand for Tools',
		name: 'evidenceNodes',
		type: 'fixedCollection',
		typeOptions: { multipleValues: true },
		placeholder: 'Add Node',
		default: {},
		options: [{ name: 'node', displayName: 'Node', values: NODE_AS_TOOL }],
	},
];

const STEPS_NOTICE: INodeProperties = {
	displayName:
		'Checks a call against the rules below, and a reply that says "done" against the tools that really ran.',
	name: 'stepsNotice',
	type: 'notice',
	default: '',
};

const withGateRules = (part: PolicyPart) => ({
	...part,
	rules: [...part.rules, ...REPLY_RULES, MUST_CALL],
});

const FURTHER_FIELDS = [...SOURCES, TRUSTED_VALUES, ...JUDGE_PROPERTIES, ...storeProperties];

export const properties = byVersion(
	[
		STEPS_NOTICE,
		...policyProperties(withGateRules(EVIDENCE_PART)),
		...PROPOSAL_PROPERTIES,
		...FURTHER_FIELDS,
		collection('Options', 'options', [...GATE_OPTIONS, SESSION_KEY, USER_MESSAGE]),
	],
	[
		nextNodeNotice(
			'Checks what the node wired to <b>Allowed</b> is about to do or say against the tools that really ran. To check a reply that goes straight back to the user, set <b>What to Check</b> to Find in the Item.',
		),
		unlessNextNode(STEPS_NOTICE),
		...policyProperties2(withGateRules({ ...EVIDENCE_PART_2, top: [CHECK_VALUES] })),
		...PROPOSAL_PROPERTIES_2,
		...FURTHER_FIELDS,
		collection('Options', 'options', [
			...GATE_OPTIONS_2,
			...[SESSION_KEY, USER_MESSAGE].map(orFromChatTrigger),
		]),
	],
);
