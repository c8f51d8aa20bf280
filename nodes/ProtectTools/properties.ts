import type { INodeProperties } from 'n8n-workflow';
import { collection } from '../shared/editor/collections';
import { EVIDENCE_PART } from '../shared/editor/evidence-part';
import { SESSION_KEY, TRUSTED_VALUES, USER_MESSAGE } from '../shared/editor/evidence-sources';
import { NO_FROM_AI_HINT } from '../shared/editor/gate';
import { policyProperties } from '../shared/editor/policy';
import { TOOL_CALL_PART } from '../shared/editor/tool-call-part';
import { storeProperties } from '../shared/store';

const MAX_ATTEMPTS: INodeProperties = {
	displayName: 'Max Attempts',
	name: 'maxAttempts',
	type: 'number',
	typeOptions: { minValue: 1 },
	default: 5,
	description: 'After this many stopped calls for one request, the agent may call nothing more',
};

export const properties: INodeProperties[] = [
	{
		displayName:
			"Connect the agent's tools to this node, and list them below by the name that the agent sees: the node's name with _ for each space. To hear of stopped calls, put an Audit Trail node after the agent.",
		name: 'wiringNotice',
		type: 'notice',
		default: '',
	},
	...policyProperties(TOOL_CALL_PART, EVIDENCE_PART),
	TRUSTED_VALUES,
	...storeProperties,
	collection('Options', 'options', [MAX_ATTEMPTS, SESSION_KEY, USER_MESSAGE]),
	NO_FROM_AI_HINT,
];
