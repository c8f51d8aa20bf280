import type { INodeProperties } from 'n8n-workflow';
import { collection } from '../shared/editor/collections';
import { EVIDENCE_PART, EVIDENCE_PART_2 } from '../shared/editor/evidence-part';
import {
	orFromChatTrigger,
	SESSION_KEY,
	TRUSTED_VALUES,
	USER_MESSAGE,
} from '../shared/editor/evidence-sources';
import { NO_FROM_AI_HINT } from '../shared/editor/gate';
import { policyProperties, policyProperties2 } from '../shared/editor/policy';
import { TOOL_CALL_PART, toolCallPart2 } from '../shared/editor/tool-call-part';
import { UNLISTED_BY_EFFECT } from '../shared/editor/unlisted';
import { byVersion } from '../shared/editor/versions';
import { storeProperties } from '../shared/store';
import { holdProperties } from './hold/properties';

export const DEFAULT_MAX_ATTEMPTS = 5;

const MAX_ATTEMPTS: INodeProperties = {
	displayName: 'Max Attempts',
	name: 'maxAttempts',
	type: 'number',
	typeOptions: { minValue: 1 },
	default: DEFAULT_MAX_ATTEMPTS,
	description: 'After this many stopped calls for one request, the agent may call nothing more',
};

const notice = (displayName: string): INodeProperties => ({
	displayName,
	name: 'wiringNotice',
	type: 'notice',
	default: '',
});

const common = (chatOptions: INodeProperties[]) => [
	TRUSTED_VALUES,
	...storeProperties,
	collection('Options', 'options', [MAX_ATTEMPTS, ...chatOptions]),
	NO_FROM_AI_HINT,
];

export const properties = byVersion(
	[
		notice(
			"Connect the agent's tools to this node, and list them below by the name that the agent sees, which a run shows. To hear of stopped calls, put an Audit Trail node after the agent.",
		),
		...policyProperties(TOOL_CALL_PART, EVIDENCE_PART),
		...common([SESSION_KEY, USER_MESSAGE]),
	],
	[
		notice(
			"Connect the agent's tools to this node. With nothing filled in, tools that read run, those that write go to review, and those that destroy are blocked.",
		),
		...policyProperties2(toolCallPart2(UNLISTED_BY_EFFECT), EVIDENCE_PART_2),
		...holdProperties,
		...common([SESSION_KEY, USER_MESSAGE].map(orFromChatTrigger)),
	],
);
