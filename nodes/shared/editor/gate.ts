import {
	NodeConnectionTypes,
	type INodeOutputConfiguration,
	type INodeProperties,
	type INodeTypeDescription,
	type NodeHint,
} from 'n8n-workflow';
import { QUESTIONS } from '../../../src/workflows/fields/questions';
import { policyCredential, sharedPolicyCredential, storeCredentials } from '../store';

export const GATE_CREDENTIALS = [policyCredential, sharedPolicyCredential, ...storeCredentials];

export function mainOutputs(...names: string[]): INodeOutputConfiguration[] {
	return names.map((displayName) => ({ type: NodeConnectionTypes.Main, displayName }));
}

const outputs = JSON.stringify(mainOutputs('Allowed', 'Review', 'Blocked', 'Audit', 'No Call'));

export const OUTPUTS_WITH_NO_CALL: INodeTypeDescription['outputs'] = `={{ ${outputs}.slice(0, $parameter.onNoCall === 'route' ? 5 : 4) }}`;

/** Shows what the node says of itself, unless the policy is elsewhere or only watches. */
export function subtitle(withFields: string): string {
	const elsewhere = `($parameter.policySource === 'json' ? 'JSON policy' : 'shared policy')`;
	return `={{ $parameter.policySource !== 'fields' ? ${elsewhere} : $parameter.mode === 'log-only' ? 'log only' : ${withFields} }}`;
}

export const LISTED_TOOLS = `(($parameter.tools || {}).tool || []).map(tool => tool.name).join(', ')`;

const answers = QUESTIONS.map(({ name }) => `$parameter.${name}`).join(', ');
const HAS_IMPORTS = `(($parameter.rules || {}).importTools || '[]') !== '[]'`;
const UNLISTED = `({ block: 'blocks every tool', review: 'reviews every tool', allow: 'allows every tool' })[$parameter.unlistedTools]`;

/** What a node's fields permit. `otherwise` is the text for a version 2 with nothing filled in. */
export function permitted(otherwise: string): string {
	return `[${answers}, ${LISTED_TOOLS}].filter(text => text).join(', ') || (${HAS_IMPORTS} ? 'imported tools' : ${UNLISTED} || '${otherwise}')`;
}

export const LOG_ONLY_HINT: NodeHint = {
	message: 'Log Only stops nothing. Switch Mode to Enforce once the records look right.',
	type: 'warning',
	location: 'ndv',
	whenToDisplay: 'always',
	displayCondition: `={{ $parameter.policySource === 'fields' && $parameter.mode === 'log-only' }}`,
};

/**
 * The editor takes every type with "tool" in its name for an agent's tool, and urges people to let
 * the model fill in its parameters, unless one of them already mentions `$fromAI`.
 */
export const NO_FROM_AI_HINT: INodeProperties = {
	displayName: 'Not Filled In by a Model',
	name: 'notFromAi',
	type: 'hidden',
	default: 'A policy never comes from $fromAI',
};
