import type { INodeProperties } from 'n8n-workflow';
import { collection } from '../shared/editor/collections';
import { NO_FROM_AI_HINT } from '../shared/editor/gate';
import { MUST_CALL, policyProperties } from '../shared/editor/policy';
import { GATE_OPTIONS, ON_NO_CALL, PROPOSAL_PROPERTIES } from '../shared/editor/proposal';
import { TOOL_CALL_PART } from '../shared/editor/tool-call-part';
import { storeProperties } from '../shared/store';

const RECEIPT_AGE: INodeProperties = {
	displayName: 'Max Receipt Age (Seconds)',
	name: 'receiptMaxAgeSeconds',
	type: 'number',
	default: 3600,
	description: "An earlier gate's receipt that is older than this blocks the call",
};

export const properties: INodeProperties[] = [
	{
		displayName:
			'Connect <b>Allowed</b> to the action, and read its values from <code>$json.gate.call.args</code>. Connect <b>Blocked</b> to a message that sends <code>$json.gate.summary</code>.',
		name: 'wiringNotice',
		type: 'notice',
		default: '',
	},
	...policyProperties({
		...TOOL_CALL_PART,
		rules: [...TOOL_CALL_PART.rules, MUST_CALL, RECEIPT_AGE],
	}),
	...PROPOSAL_PROPERTIES,
	ON_NO_CALL,
	...storeProperties,
	collection('Options', 'options', GATE_OPTIONS),
	NO_FROM_AI_HINT,
];
