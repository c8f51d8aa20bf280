import { overlap, parseName } from '../../path/name';
import variables from '../data/variables.json';
import type { Context } from './context';
import { FOLDER, forget, lookUp, withValue } from './scope';
import {
	BREAK,
	INHERITED,
	UNKNOWN,
	display,
	exactly,
	isNumeric,
	type Value,
	type Word,
} from './value';

function matcher(patterns: string[]): (name: string) => boolean {
	const names = patterns.map(parseName);
	return (name) => names.some((pattern) => overlap(name.toUpperCase(), pattern));
}
const steersPrograms = matcher(variables.steering);
const isHarmless = matcher(variables.harmless);
const holdsCommand = matcher(variables.commands);
const PROTECTED = new Set(variables.protected);
export const NAME = /^[A-Za-z_]\w*$/;

export function readVariable(name: string, context: Context): Value {
	if (PROTECTED.has(name)) context.hazard('protected', name);
	return lookUp(context.scope, name);
}

/** Notes the name of a protected variable in code that is not parsed. */
export function noteMentions(code: string, context: Context): void {
	for (const name of PROTECTED) if (code.includes(name)) context.hazard('protected', name);
}

export function assign(name: string, word: Word, context: Context): void {
	context.spend(context.scope.size / 10);
	// The lower-case names are a script's own, except for the few that programs read.
	const isExported = name !== name.toLowerCase() || /^npm_|_proxy$/.test(name);
	if (isExported && holdsCommand(name) && exactly(word.value) !== undefined) {
		context.apart(() => context.script(word, UNKNOWN));
	} else if (isExported && (steersPrograms(name) || holdsCommand(name)) && !isHarmless(name)) {
		context.unknown('environment', name);
	}
	context.scope = withValue(context.scope, name, word.value);
}

/** Sets the variable that an argument names, as `read` and `printf -v` do. */
export function assignTo(target: Word, value: Value, context: Context): void {
	const name = exactly(target.value);
	if (name !== undefined && NAME.test(name)) return assign(name, { ...target, value }, context);
	evaluated(target, context);
	context.scope = forget(context.scope, (other) => other !== FOLDER);
}

/** Takes `NAME=value` as an argument, as `export` and `env` do. */
export function assignWord(word: Word, context: Context): void {
	const equals = word.value.indexOf('=');
	if (equals >= 0) {
		const value = word.splits ? UNKNOWN : word.value.slice(equals + 1);
		assignTo({ ...word, value: word.value.slice(0, equals) }, value, context);
	} else if (!NAME.test(word.value)) evaluated(word, context);
}

/** Bash runs the `$(…)` in a subscript whenever it takes a text for a number or a name. */
export function evaluated({ text, value }: Word, context: Context): void {
	if (!isNumeric(value)) context.unknown(/\$\(|`/.test(display(value)) ? 'script' : 'code', text);
}

/** Sets `$1`, `$2` and so on. Without words, they become unknown. */
export function setArguments(words: Word[] | undefined, context: Context): void {
	// Several files that a glob finds are alike, as long as nothing comes after them.
	const isKnown = words?.every(
		({ splits, globs }, index) => !splits && (!globs || index === words.length - 1),
	);
	const last = words?.at(-1);
	const scope = new Map(context.scope);
	for (let position = 1; position <= 9; position++) {
		scope.set(
			String(position),
			isKnown ? (words?.[position - 1]?.value ?? (last?.globs ? last.value : INHERITED)) : UNKNOWN,
		);
	}
	context.scope = withValue(
		scope,
		'@',
		(isKnown && words?.map(({ value }) => value).join(BREAK)) || UNKNOWN,
	);
}
