import type { INodeProperties } from 'n8n-workflow';
import { guardsProperty } from './guards';
import { LIMITS, LIMITS_2 } from './limits';
import type { PolicyPart } from './policy';
import { QUESTION_FIELDS } from './questions';
import { rulesProperty } from './rules';
import { UNLISTED_TOOLS } from './unlisted';

const DECISION: INodeProperties = {
	displayName: 'Decision',
	name: 'decision',
	type: 'options',
	options: [
		{ name: 'Allow', value: 'allow', description: 'Allow a call that passes the guards' },
		{ name: 'Send to Review', value: 'review', description: 'A person decides each call' },
		{ name: 'Block', value: 'block', description: 'Never allow this tool' },
	],
	default: 'allow',
};

const TOOL_OPTIONS: INodeProperties[] = [
	{
		displayName: 'Risk',
		name: 'risk',
		type: 'options',
		options: [
			{ name: 'Low', value: 'low', description: 'The rules alone' },
			{ name: 'Medium', value: 'medium', description: 'Also a counter-position' },
			{ name: 'High', value: 'high', description: 'Also evidence, and an approval' },
		],
		default: 'low',
		description: 'Which other gates must have passed the call',
	},
	{
		displayName: 'Schema',
		name: 'schema',
		type: 'json',
		default: '{\n  "type": "object",\n  "required": []\n}',
		description: 'JSON Schema (draft-07 or 2020-12) for the arguments',
	},
	{
		displayName: 'Unlisted Arguments',
		name: 'unlistedArguments',
		type: 'options',
		options: [
			{ name: 'Allow', value: 'allow' },
			{ name: 'Block', value: 'block' },
		],
		default: 'allow',
		description: 'Arguments that neither the schema nor a guard names, such as a surprise bcc',
	},
	{
		displayName: 'Approvers',
		name: 'approvers',
		type: 'number',
		typeOptions: { minValue: 1, maxValue: 10 },
		default: 2,
		description: 'How many different people must approve a call that is held for review',
	},
	{
		displayName: 'What a Reviewer May Do',
		name: 'allowedDecisions',
		type: 'multiOptions',
		options: [
			{ name: 'Approve', value: 'approve' },
			{ name: 'Edit the Arguments', value: 'edit' },
			{ name: 'Reject', value: 'reject' },
		],
		default: ['approve', 'edit', 'reject'],
	},
	LIMITS,
];

const IMPORT_TOOLS: INodeProperties = {
	displayName: 'Import Tools',
	name: 'importTools',
	type: 'json',
	default: '[]',
	hint: 'Paste an MCP tools/list answer or an OpenAI tools array',
	description:
		'Allows each tool in it, with its schema. To add guards to one, list it under Tools as well.',
};

function partOf(version: number, top: INodeProperties[]): PolicyPart {
	return {
		top,
		tool: [DECISION, guardsProperty('Guards', "Checks on the tool's arguments", version)],
		toolOptions: TOOL_OPTIONS,
		rules: [
			guardsProperty('Guards for Every Tool', 'Checks on every call, such as Secrets', version),
			IMPORT_TOOLS,
		],
	};
}

/** The part of a policy that says which calls are permitted. */
export const TOOL_CALL_PART = partOf(1, [UNLISTED_TOOLS]);

/** The same for version 2, given the fields that decide a tool that is not listed. */
export function toolCallPart2(unlisted: INodeProperties[]): PolicyPart {
	const part = partOf(2, unlisted);
	return {
		...part,
		first: [...QUESTION_FIELDS, rulesProperty('Business Rules', 'Conditions on every call')],
		tool: [...part.tool, rulesProperty('Business Rules', "Conditions on this tool's calls")],
		toolOptions: part.toolOptions.map((option) => (option === LIMITS ? LIMITS_2 : option)),
	};
}
