import { memo } from '../../base/collections';
import { violations } from '../../base/json/schema';
import { isObject, type JsonObject, type JsonValue } from '../../base/json/value';
import { asStep } from '../../base/work';
import type { Policy } from '../policy/policy';
import { contentOf, type Content } from './result/content';
import type { Failure } from './result/failure';
import { failureContextOf } from './result/context';
import { failureOfResult } from './result/shape';
import type { Run } from '../run';
import { effectOf, type RunEffect } from './tools';
import { nameWords } from './words';

export interface RunOutcome {
	effect: RunEffect;
	failure?: Failure;
}

const outcomes = memo((policy: Policy) =>
	memo((run: Run): RunOutcome => {
		// Parsing a large result is a step of its own, so that the checks may pause after it.
		const [effect, content] = [effectOf(run, policy), contentOf(run)];
		return { effect, failure: asStep(() => failureOf(run, content, policy, effect)) };
	}),
);

export function outcomeOf(run: Run, policy: Policy): RunOutcome {
	return outcomes(policy)(run);
}

/** Whether a run's result can serve as evidence. That the tool was called is not enough. */
export function runSucceeded(run: Run, policy: Policy): boolean {
	return outcomeOf(run, policy).failure === undefined;
}

/** Whether a run went wrong. One that found nothing has not, although it proves nothing. */
export function runFailed(run: Run, policy: Policy): boolean {
	const { failure } = outcomeOf(run, policy);
	return failure === 'error' || failure === 'unexpected' || failure === 'unchanged';
}

function failureOf(
	run: Run,
	{ value, flagged }: Content,
	policy: Policy,
	effect: RunEffect,
): Failure | undefined {
	if (flagged) return 'error';
	const schemas = policy.entriesFor(run.tool).flatMap(({ result }) => (result ? [result] : []));
	if (schemas.length > 0) {
		return schemas.every((schema) => resultFits(schema, value)) ? undefined : 'unexpected';
	}
	const failure = failureOfResult(value, failureContextOf(run, effect), run.action?.result);
	// For a tool that sends and waits, an answer shows that the message went out.
	if (failure === 'approval-only' && nameWords(run.tool).includes('wait')) return undefined;
	return failure === 'empty' && effect === 'write' && isSilent(value) ? undefined : failure;
}

/** Many writes answer nothing. An empty list says more: no row was changed. */
function isSilent(value: JsonValue): boolean {
	if (Array.isArray(value) && value.length === 0) return false;
	return typeof value !== 'object' || Object.values(value ?? {}).every(isSilent);
}

/** n8n hands an agent a list of items, so a schema for one record is applied to each of them. */
export function resultFits(schema: JsonObject, value: JsonValue): boolean {
	const forLists =
		[schema.type].flat().includes('array') || LIST_KEYWORDS.some((key) => key in schema);
	const records = Array.isArray(value) && value.length > 0 && !forLists ? value : [value];
	// JSON Schema lets any text pass `required`, and an error message is text.
	const forObjects = !('type' in schema) && ('required' in schema || 'properties' in schema);
	return records.every(
		(record) => (isObject(record) || !forObjects) && violations(schema, record).length === 0,
	);
}

const LIST_KEYWORDS = ['items', 'prefixItems', 'contains', 'minItems', 'maxItems'];

const FAILURES: Record<Failure, string> = {
	error: 'returned an error',
	empty: 'returned nothing',
	unchanged: 'changed nothing',
	'approval-only': 'only recorded an approval',
	unexpected: 'returned a result that does not fit its result schema',
};

/** Ends a sentence that starts with a tool's name. */
export function describeFailure(run: Run, policy: Policy): string {
	return FAILURES[outcomeOf(run, policy).failure ?? 'error'];
}
