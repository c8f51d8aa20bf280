import type { JsonObject } from '../../base/json/value';
import { clip } from '../../base/text';
import type { WorkflowNode } from '../export';
import type { Holding } from '../holding';
import { stringsIn } from '../values';
import type { NewNode } from './canvas';
import type { RewriteOptions } from './job';

/** The editor shows no more of a name. */
const MAX_NAME = 60;

/** A file that is sent as text is soon larger than the 1 MB that a gate reads by default. */
const READS_A_FILE = /base64|b64|inlineData|\$binary/i;
const FILE_MEGABYTES = 16;

export function gateNode(next: WorkflowNode, rules: JsonObject, options: RewriteOptions): NewNode {
	const parameters = policyParameters(rules, options);
	if (stringsIn(next.parameters).some((text) => text.includes('{{') && READS_A_FILE.test(text)))
		parameters.options = { maxProposalSize: FILE_MEGABYTES };
	return { name: named('Check', next.name), type: 'enforceToolCall', typeVersion: 2, parameters };
}

export function protectToolsNode(
	agent: string,
	rules: JsonObject,
	options: RewriteOptions,
	holding?: Holding,
): NewNode {
	const parameters = policyParameters(rules, options);
	// No message tool can be drafted, since it needs a credential and an address.
	if (holding) parameters.tellReviewer = 'trigger';
	if (holding?.way === 'wait') parameters.onReview = 'wait';
	const name = named('Protect', agent);
	return { name, type: 'protectTools', typeVersion: 2, parameters, hasWebhook: true };
}

export function checkpointNode(before: string): NewNode {
	const name = named('Approve', before);
	return { name, type: 'approvalCheckpoint', typeVersion: 2, parameters: {}, hasWebhook: true };
}

export function policyParameters(rules: JsonObject, { enforce }: RewriteOptions): JsonObject {
	const mode = enforce ? 'enforce' : 'log-only';
	// `mode` stands second in the JSON, and replaces the one of an earlier draft.
	const policy = Object.assign({ version: 1, mode }, rules, { mode });
	return { policySource: 'json', policyJson: JSON.stringify(policy, null, 2) };
}

function named(verb: string, name: string): string {
	return clip(`${verb} ${name}`, MAX_NAME).trimEnd();
}
