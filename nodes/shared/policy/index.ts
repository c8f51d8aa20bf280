import type { IExecuteFunctions } from 'n8n-workflow';
import type { Reason } from '../../../src/base/finding';
import type { JsonObject } from '../../../src/base/json/value';
import { PolicyError, type PolicyMistake } from '../../../src/core/policy/error';
import { readsItems } from '../../../src/core/policy/reads-items';
import { loadPolicy, withShared } from '../../../src/engine/load-policy';
import type { Policy } from '../../../src/core/policy/policy';
import { expressionsIn, parameter, type ParameterContext } from '../parameters';
import { policyCredential, sharedPolicyCredential } from '../store';
import { emptyGuards } from '../../../src/workflows/fields/empty-guards';
import { loadFields, POLICY_FIELDS } from '../../../src/workflows/fields';
import { inEditorTerms } from '../../../src/workflows/fields/mistakes';
import { answeredIn, type EditorQuestion } from '../../../src/workflows/fields/questions';
import { reasonWithLabels } from '../../../src/workflows/fields/wording';
import { nodeOf } from '../node';

type PolicyContext = ParameterContext &
	Pick<IExecuteFunctions, 'getCredentials' | 'evaluateExpression'>;

/** The policy that a node is set to use. Rejects with a message that names the key and the fix. */
export async function policyFor(context: PolicyContext): Promise<Policy> {
	const policy = await load(context);
	const empty = nodeOf(context).typeVersion >= 2 ? emptyGuardsOf(context, policy) : [];
	if (empty.length > 0) throw new PolicyError(empty);
	return await withShared(policy, await sharedPoliciesOf(context));
}

/** The policy in the node's Shared Policy credential, if it applies one. */
export async function sharedPoliciesOf(context: PolicyContext): Promise<Policy[]> {
	if (nodeOf(context).parameters.sharedPolicy !== true) return [];
	const { policyJson } = await context.getCredentials(sharedPolicyCredential.name);
	const policy = await loadPolicy(policyJson).catch((error: unknown) => {
		if (!(error instanceof PolicyError)) throw error;
		throw new PolicyError(inShared(error.mistakes));
	});
	const empty = emptyGuards(policy, false);
	if (empty.length > 0) throw new PolicyError(inShared(empty));
	return [policy];
}

function inShared(mistakes: PolicyMistake[]): PolicyMistake[] {
	return mistakes.map(({ key, message }) => ({
		key: `Shared Policy${key && ' > '}${key}`,
		message,
	}));
}

/** The guards that check nothing. Version 2 refuses them, and version 1 warns of them. */
export function emptyGuardsOf(context: ParameterContext, policy: Policy): PolicyMistake[] {
	const answered = answeredQuestions(context);
	const empty = emptyGuards(policy, answered !== undefined);
	return answered ? empty.map((one) => inEditorTerms(one, policy.source, answered)) : empty;
}

/** Undefined unless the node's policy is made in its fields. */
export function answeredQuestions(
	context: Pick<ParameterContext, 'getNode'>,
): EditorQuestion[] | undefined {
	const { parameters } = nodeOf(context);
	return parameters.policySource === 'fields' ? answeredIn(parameters as JsonObject) : undefined;
}

/** For a policy made in fields, makes a reason's advice name those fields instead of JSON keys. */
export function rewording(context: Pick<ParameterContext, 'getNode'>) {
	const answered = answeredQuestions(context);
	return (
		answered && ((reason: Reason) => (reason.shared ? reason : reasonWithLabels(reason, answered)))
	);
}

async function load(context: PolicyContext): Promise<Policy> {
	const source = fixedParameter(context, 'policySource');
	if (source === 'json') return await loadPolicy(fixedParameter(context, 'policyJson'));
	if (source === 'credential') {
		return await loadPolicy((await context.getCredentials(policyCredential.name)).policyJson);
	}
	const fields: JsonObject = {};
	for (const name of POLICY_FIELDS) {
		const value = fixedParameter(context, name);
		if (value !== undefined) fields[name] = value;
	}
	return await loadFields(fields);
}

function fixedParameter(context: PolicyContext, key: string) {
	const expressions = expressionsIn(nodeOf(context).parameters[key]);
	if (expressions.some(readsItems)) {
		const message =
			'It has an expression that reads an item, so the agent could write its own rules. Type the value in, or keep the policy in a credential.';
		throw new PolicyError([{ key, message }]);
	}
	// An empty field drops its rule, so an unset variable would silently open the gate.
	const empty = expressions.find((expression) => {
		const value = context.evaluateExpression(expression.slice(1), 0);
		return value === undefined || value === null || value === '';
	});
	if (empty) {
		const message = `The expression ${empty.slice(1, 80)} gives nothing. Set it, or clear the field.`;
		throw new PolicyError([{ key, message }]);
	}
	return parameter(context, key);
}
