import { EVERY, joinPath, parsePath } from '../../../src/base/json/path';
import { isObject, type JsonValue } from '../../../src/base/json/value';
import { matchesName } from '../../../src/base/name-pattern';
import { nearest, quote } from '../../../src/base/text';
import { plainGuards } from '../../../src/core/guards/any-of';
import type { Policy } from '../../../src/core/policy/policy';
import type { Call } from '../../../src/core/proposal/types';

/** Each tool's true name, with the paths of its arguments. */
export type KnownTools = Map<string, string[]>;

const MAX_CALLS = 50;
const MAX_PATHS = 200;
const MAX_DEPTH = 5;

/** The names that some calls use. */
export function namedTools(calls: Call[]): KnownTools {
	const tools: KnownTools = new Map();
	for (const { name, args } of calls.slice(0, MAX_CALLS)) {
		const paths = new Set([...(tools.get(name) ?? []), ...pathsIn(args, '', 0)]);
		tools.set(name, [...paths].slice(0, MAX_PATHS));
	}
	return tools;
}

function pathsIn(value: JsonValue, path: string, depth: number): string[] {
	const inner = (part: JsonValue, at: string) => pathsIn(part, at, depth + 1);
	let paths: string[] = [];
	if (depth < MAX_DEPTH && isObject(value)) {
		const keys = Object.keys(value).slice(0, MAX_PATHS);
		paths = keys.flatMap((key) => inner(value[key], joinPath(path, key)));
	} else if (depth < MAX_DEPTH && Array.isArray(value) && isObject(value[0])) {
		paths = inner(value[0], `${path}[*]`);
	}
	return paths.length > 0 || path === '' ? paths : [path];
}

/** Whether two paths name the same value, or one names a part of the other's. */
export function namesOverlap(one: string, other: string): boolean {
	const [first = [], second = []] = [parsePath(one), parsePath(other)];
	return first.slice(0, second.length).every((step, at) => {
		const steps = [step, second[at]];
		return (
			step === second[at] || (steps.includes(EVERY) && !steps.some((s) => typeof s === 'string'))
		);
	});
}

export function didYouMean(typed: string, known: string[]): string {
	// People often leave out the outer part of a path.
	const match = known.find((name) => name.endsWith(`.${typed}`)) ?? nearest(typed, known);
	return match === undefined ? '' : ` Did you mean ${quote(match)}?`;
}

/**
 * The names in a policy that fit no tool or argument. Unless `complete` says that all tools and
 * arguments are known, only a name that is close to a true one counts.
 */
export function mistypedNames(policy: Policy, tools: KnownTools, complete: boolean): string[] {
	const names = [...tools.keys()];
	const found = new Set<string>();
	for (const entry of policy.document.tools) {
		const matched = names.filter((name) => matchesName(entry.name, name));
		if (matched.length === 0) {
			const others = names.filter(
				(name) => !policy.document.tools.some((one) => one.name === name),
			);
			const guess = didYouMean(entry.name, others);
			if (guess || complete) {
				found.add(`No tool is called ${quote(entry.name)}, so its rules check nothing.${guess}`);
			}
			continue;
		}
		const paths = matched.flatMap((name) => tools.get(name) ?? []);
		const guards = plainGuards(entry.guards);
		for (const { argument } of guards) {
			if (argument === undefined || paths.some((path) => namesOverlap(path, argument))) continue;
			const unguarded = paths.filter((path) => !guards.some((one) => one.argument === path));
			const guess = didYouMean(argument, unguarded);
			if (guess || complete) {
				found.add(`${quote(entry.name)} has no argument ${quote(argument)}.${guess}`);
			}
		}
	}
	return [...found];
}
