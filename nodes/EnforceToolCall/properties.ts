import type { INodeProperties } from 'n8n-workflow';
import { collection } from '../shared/editor/collections';
import {
	orFromChatTrigger,
	RUN_SOURCES,
	SESSION_KEY,
	TRUSTED_VALUES,
} from '../shared/editor/evidence-sources';
import { NO_FROM_AI_HINT } from '../shared/editor/gate';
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
	ON_NO_CALL,
	ON_NO_CALL_2,
	PROPOSAL_PROPERTIES,
	PROPOSAL_PROPERTIES_2,
	unlessNextNode,
} from '../shared/editor/proposal';
import { TOOL_CALL_PART, toolCallPart2 } from '../shared/editor/tool-call-part';
import { UNLISTED_OR_WIRED } from '../shared/editor/unlisted';
import { byVersion } from '../shared/editor/versions';
import { storeProperties } from '../shared/store';

const RECEIPT_AGE: INodeProperties = {
	displayName: 'Max Receipt Age (Seconds)',
	name: 'receiptMaxAgeSeconds',
	type: 'number',
	default: 3600,
	description: "An earlier gate's receipt that is older than this blocks the call",
};

const WIRING_NOTICE: INodeProperties = {
	displayName:
		'Connect <b>Allowed</b> to the action, and read its values from <code>$json.gate.call.args</code>. Connect <b>Blocked</b> to a message that sends <code>$json.gate.summary</code>.',
	name: 'wiringNotice',
	type: 'notice',
	default: '',
};

const withGateRules = (part: PolicyPart) => ({
	...part,
	rules: [...part.rules, MUST_CALL, RECEIPT_AGE],
});

export const properties = byVersion(
	[
		WIRING_NOTICE,
		...policyProperties(withGateRules(TOOL_CALL_PART)),
		...PROPOSAL_PROPERTIES,
		ON_NO_CALL,
		...storeProperties,
		collection('Options', 'options', GATE_OPTIONS),
		NO_FROM_AI_HINT,
	],
	[
		nextNodeNotice(
			'Checks what the node wired to <b>Allowed</b> is about to do. Answer the questions that fit it, and leave the others empty.',
		),
		unlessNextNode(WIRING_NOTICE),
		...policyProperties2(withGateRules(toolCallPart2([UNLISTED_OR_WIRED]))),
		...PROPOSAL_PROPERTIES_2,
		ON_NO_CALL_2,
		TRUSTED_VALUES,
		...RUN_SOURCES,
		...storeProperties,
		collection('Options', 'options', [...GATE_OPTIONS_2, orFromChatTrigger(SESSION_KEY)]),
		NO_FROM_AI_HINT,
	],
);
