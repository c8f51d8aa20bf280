import variables from '../data/variables.json';
import { INHERITED, NUMBER, UNKNOWN, isNumeric, oneOf, opaque, type Value } from './value';

/** The variables that the command has set. A scope never changes: setting one makes a new scope. */
export type VariableScope = ReadonlyMap<string, Value>;

/** The working folder is kept like a variable, under a name that no command can set. */
export const FOLDER = '<folder>';
/** Present once a variable had to be forgotten, so that none passes for inherited. */
const FORGETFUL = '<forgetful>';
const MOST_VARIABLES = 100;
const LONGEST_VALUE = 16_384;
const NUMERIC = new Set(variables.numeric);
const SET_BY_THE_SHELL = new Set(variables.setByTheShell);

export function lookUp(scope: VariableScope, name: string): Value {
	if (NUMERIC.has(name)) return NUMBER;
	if (SET_BY_THE_SHELL.has(name)) return UNKNOWN;
	const value = scope.get(name) ?? (name === 'PWD' ? scope.get(FOLDER) : undefined);
	return value ?? (scope.has(FORGETFUL) ? UNKNOWN : INHERITED);
}

export function withValue(scope: VariableScope, name: string, value: Value): VariableScope {
	const next = new Map(scope);
	if (scope.size >= MOST_VARIABLES && !scope.has(name)) return next.set(FORGETFUL, UNKNOWN);
	return next.set(name, value.length > LONGEST_VALUE ? opaque([value]) : value);
}

function combine(
	one: VariableScope,
	other: VariableScope,
	both: (values: Value[]) => Value,
): VariableScope {
	if (one === other) return one;
	let combined: Map<string, Value> | undefined;
	for (const name of new Set([...one.keys(), ...other.keys()])) {
		const values = [lookUp(one, name), lookUp(other, name)];
		const value = values[0] === values[1] ? values[0] : both(values);
		if (value !== values[0]) (combined ??= new Map(one)).set(name, value);
	}
	return combined ?? one;
}

/** The scope after one of two branches has run. */
export function either(one: VariableScope, other: VariableScope): VariableScope {
	return combine(one, other, oneOf);
}

/** The scope after any number of rounds of a loop. It is `before` itself once nothing changes. */
export function widen(before: VariableScope, after: VariableScope): VariableScope {
	return combine(before, after, (values) => {
		const isCounter = values.every(isNumeric) && !values[0].includes(INHERITED);
		if (isCounter) return NUMBER;
		return values.every(isNumeric) ? oneOf([INHERITED, NUMBER]) : opaque(values);
	});
}

/** Makes unknown the variables whose names are picked. */
export function forget(scope: VariableScope, picks: (name: string) => boolean): VariableScope {
	return new Map([...scope].map(([name, value]) => [name, picks(name) ? opaque([value]) : value]));
}
