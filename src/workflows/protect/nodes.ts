import type { JsonObject } from '../../base/json/value';
import { clip } from '../../base/text';
import type { NewNode } from './canvas';
import type { ProtectOptions } from './report';

/** The editor shows no more of a name. */
const MAX_NAME = 60;

export function gateNode(before: string, rules: JsonObject, options: ProtectOptions): NewNode {
	const parameters = policyParameters(rules, options);
	return { name: named('Check', before), type: 'enforceToolCall', typeVersion: 2, parameters };
}

export function protectToolsNode(
	agent: string,
	rules: JsonObject,
	options: ProtectOptions,
): NewNode {
	const parameters = policyParameters(rules, options);
	return { name: named('Protect', agent), type: 'protectTools', typeVersion: 2, parameters };
}

export function checkpointNode(before: string): NewNode {
	const name = named('Approve', before);
	return { name, type: 'approvalCheckpoint', typeVersion: 1, parameters: {}, hasWebhook: true };
}

export function policyParameters(rules: JsonObject, { enforce }: ProtectOptions): JsonObject {
	const mode = enforce ? 'enforce' : 'log-only';
	const policy = Object.assign({ version: 1, mode }, rules, { mode });
	return { policySource: 'json', policyJson: JSON.stringify(policy, null, 2) };
}

function named(verb: string, name: string): string {
	return clip(`${verb} ${name}`, MAX_NAME).trimEnd();
}
