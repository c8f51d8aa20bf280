import { parseJson } from '../../base/json/parse';
import { isObject, type JsonObject, type JsonValue } from '../../base/json/value';
import { matchesName } from '../../base/name-pattern';
import type { Effect } from '../../core/action';
import { PolicyError } from '../../core/policy/error';
import { VERDICT_BY_EFFECT } from '../by-effect';
import type { WorkflowNode } from '../export';
import { policyFromFields } from '../fields';
import { isNextNodeGate, gateOf, isProtectTools2, isVersion2 } from '../graph/gates';
import { listOf, objectOf, parameterText } from '../values';

/**
 * A gate's policy as the export shows it. It is not validated, since an export leaves out defaults,
 * and an expression has no value yet. Undefined if it lies in a credential or a variable.
 */
export function policyOf(gate: WorkflowNode): JsonObject | undefined {
	const { policySource = 'fields', policyJson = '{}' } = gate.parameters;
	if (policySource === 'fields') return fromFields(gate);
	if (policySource !== 'json') return undefined;
	if (typeof policyJson !== 'string') return objectOf(policyJson);
	const parsed = parseJson(policyJson.trim().replace(/^=/, ''));
	return 'value' in parsed && isObject(parsed.value) ? parsed.value : undefined;
}

/** An export leaves out a field that has its default, so version 2's are put back. */
function fromFields(gate: WorkflowNode): JsonObject | undefined {
	const usual = isProtectTools2(gate) ? { unlistedRead: VERDICT_BY_EFFECT.read } : undefined;
	const checkOrigin =
		isProtectTools2(gate) || (gateOf(gate) === 'evidenceGate' && isVersion2(gate));
	try {
		return JSON.parse(
			JSON.stringify(policyFromFields({ checkOrigin, ...usual, ...gate.parameters })),
		) as JsonObject;
	} catch (error) {
		if (error instanceof PolicyError) return undefined;
		throw error;
	}
}

export function modeOf(gate: WorkflowNode): JsonValue | undefined {
	const { policySource = 'fields', mode } = gate.parameters;
	return policySource === 'fields' ? mode : policyOf(gate)?.mode;
}

/** The policy's entries for a tool of this name, or all of them. */
export function outlinedEntries(policy: JsonObject, name?: string): JsonObject[] {
	return listOf(policy.tools)
		.map(objectOf)
		.filter((entry) => name === undefined || matchesName(parameterText(entry.name), name));
}

/** The best verdict that a call of this name can get, before any guard. */
export function verdictFor(
	gate: WorkflowNode,
	policy: JsonObject,
	name: string,
	effect: Effect,
): string {
	const entries = outlinedEntries(policy, name);
	if (entries.length === 0) return unlistedVerdict(gate, policy, effect);
	const verdicts = entries.map(entryVerdict);
	return ['block', 'review'].find((verdict) => verdicts.includes(verdict)) ?? 'allow';
}

/** The verdicts that calls can get before any guard, where the tools are not known. */
export function possibleVerdicts(gate: WorkflowNode, policy: JsonObject): string[] {
	return [...outlinedEntries(policy).map(entryVerdict), unlistedVerdict(gate, policy, 'write')];
}

function entryVerdict({ decision, risk }: JsonObject): string {
	return risk === 'high' && decision !== 'block' ? 'review' : parameterText(decision) || 'allow';
}

function unlistedVerdict(
	gate: WorkflowNode,
	{ unlistedTools }: JsonObject,
	effect: Effect,
): string {
	const given = isObject(unlistedTools) ? unlistedTools[effect] : unlistedTools;
	const usual = isProtectTools2(gate)
		? VERDICT_BY_EFFECT[effect]
		: isNextNodeGate(gate)
			? 'allow'
			: 'block';
	return parameterText(given ?? usual);
}
