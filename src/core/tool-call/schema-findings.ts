import type { Finding } from '../../base/finding';
import { joinPath } from '../../base/json/path';
import { violations, type SchemaViolation } from '../../base/json/schema';
import type { JsonObject } from '../../base/json/value';
import { excerpt, messageOf, quote } from '../../base/text';
import { asJob, sizeOf, spend } from '../../base/work';
import { reasons } from './reasons';

/** More than a decision lists. A long list can break a schema once for each element. */
const MAX_VIOLATIONS = 100;

const UNITS_PER_CHARACTER = 0.05;

export function schemaFindings(schema: JsonObject, args: JsonObject): Finding[] {
	return asJob({ task: 'schema', rule: schema, value: args }, () => {
		spend(sizeOf(args) * UNITS_PER_CHARACTER);
		return check(schema, args);
	});
}

function check(schema: JsonObject, args: JsonObject): Finding[] {
	try {
		return violations(schema, args).slice(0, MAX_VIOLATIONS).map(explain);
	} catch (error) {
		const message = `The tool's schema could not be applied: ${messageOf(error)}. Correct its "schema".`;
		return [reasons.finding('schema.unusable', message)];
	}
}

function explain({ instancePath, keyword, params, message }: SchemaViolation): Finding {
	const key: unknown =
		params.missingProperty ?? params.additionalProperty ?? params.unevaluatedProperty;
	const steps = instancePath.split('/').slice(1).map(unescapeStep);
	if (typeof key === 'string') steps.push(key);
	const path = excerpt(steps.reduce<string>(joinPath, ''), 200) || undefined;
	const subject = path ?? 'The arguments';
	const say = (forPerson: string, feedback: string) =>
		reasons.finding('schema.invalid', forPerson, { path, feedback });

	if ('missingProperty' in params) return say('The argument is required.', `Add ${subject}.`);
	if (key !== undefined) return say('The schema has no such argument.', `Remove ${subject}.`);
	if (keyword === 'type') return say(`The value ${message}.`, `${subject} ${message}.`);
	// The other keywords hold an allowlist, a pattern or a threshold, which the agent must not learn.
	const choices = keyword === 'enum' ? `: ${quote(params.allowedValues, 200)}` : '';
	return say(`The value ${message}${choices}.`, `${subject}: this value is not permitted.`);
}

function unescapeStep(step: string): string | number {
	return /^\d+$/.test(step) ? Number(step) : step.replaceAll('~1', '/').replaceAll('~0', '~');
}
