import { Unevaluable, type Facts } from './facts';

/** For all the expressions about one call. A step takes about a tenth of a microsecond. */
export const MAX_STEPS = 1_000_000;
const CHARACTERS_PER_STEP = 16;

export const TOO_COSTLY = new Unevaluable(
	`it takes more than the ${MAX_STEPS.toLocaleString('en')} steps that one call's rules may use`,
	'The call is too large to check. Send less in one call.',
);

/** Counts work before it is done, from the input alone, so that a busy machine counts the same. */
export function takeSteps(facts: Facts, steps: number): void {
	facts.steps += steps;
	if (facts.steps > MAX_STEPS) throw TOO_COSTLY;
}

/** Counts one pass over all of a value. */
export function chargeForValue<Value>(facts: Facts, value: Value): Value {
	if (typeof value === 'string') takeSteps(facts, value.length / CHARACTERS_PER_STEP);
	else if (typeof value === 'object' && value !== null) {
		const parts = Array.isArray(value) ? value : Object.values(value);
		takeSteps(facts, parts.length);
		for (const part of parts) chargeForValue(facts, part);
	}
	return value;
}
