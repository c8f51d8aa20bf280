import type { INodeProperties } from 'n8n-workflow';
import { collection } from '../shared/editor/collections';
import { EVIDENCE_PART, EVIDENCE_PART_2 } from '../shared/editor/evidence-part';
import {
	orFromChatTrigger,
	RUN_SOURCES,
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

const FURTHER_FIELDS = [...RUN_SOURCES, TRUSTED_VALUES, ...JUDGE_PROPERTIES, ...storeProperties];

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
			'Checks what the node wired to <b>Allowed</b> is about to do or say against the tools that really ran. As the last node of a chat, it checks the reply. As the last node of any other workflow, set <b>What to Check</b> to Find in the Item.',
		),
		unlessNextNode(STEPS_NOTICE),
		...policyProperties2(
			withGateRules({ ...EVIDENCE_PART_2, top: [...EVIDENCE_PART_2.top, CHECK_VALUES] }),
		),
		...PROPOSAL_PROPERTIES_2,
		...FURTHER_FIELDS,
		collection('Options', 'options', [
			...GATE_OPTIONS_2,
			...[SESSION_KEY, USER_MESSAGE].map(orFromChatTrigger),
		]),
	],
);
