import { z } from 'zod';
import { isObject, own, type JsonValue } from './value';

/** A key, a list index, or `EVERY` element of a list. */
export type Step = string | number | typeof EVERY;
export const EVERY = Symbol('every element');

const STEP =
	/(?:^|\.)([^.[\]]+)|\[(\*|\d+)\]|\[("(?:[ !#-[\]-\uffff]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*")\]/y;

/** Parses `query`, `to[*]`, `items[0].sku` or `headers["x.y"]`. Undefined if it is no path. */
export function parsePath(path: string): Step[] | undefined {
	const steps: Step[] = [];
	for (STEP.lastIndex = 0; STEP.lastIndex < path.length; ) {
		const match = STEP.exec(path);
		if (!match) return undefined;
		const [, key, index, quoted] = match;
		if (key !== undefined) steps.push(key);
		else if (quoted !== undefined) steps.push(JSON.parse(quoted) as string);
		else steps.push(index === '*' ? EVERY : Number(index));
	}
	return steps.length > 0 && !path.startsWith('.') ? steps : undefined;
}

/** JSONPath and n8n expressions parse as keys that no call has, so a rule would never apply. */
const OTHER_NOTATION = /^\$(?:json)?[.[]|\{\{/;

export const pathSchema = z
	.string()
	.trim()
	.refine((path) => parsePath(path) !== undefined && !OTHER_NOTATION.test(path), {
		message: 'This is not a path. Write it like query, to[*] or items[*].sku.',
	});

/** One place that a path leads to. */
export interface Selected {
	/** The path with each `*` replaced by its index. */
	path: string;
	/** Undefined where the path leads nowhere. */
	value: JsonValue | undefined;
	/** The path could not be followed, because a value on the way has another type. */
	mismatch?: true;
}

export function joinPath(path: string, step: string | number): string {
	if (typeof step === 'number') return `${path}[${step}]`;
	if (step === '' || /[.[\]]/.test(step)) return `${path}[${JSON.stringify(step)}]`;
	return path === '' ? step : `${path}.${step}`;
}

/** Compiles a path that `pathSchema` accepted. `[*]` on an empty list selects nothing. */
export function selector(path: string): (root: JsonValue) => Selected[] {
	const steps = parsePath(path);
	if (!steps) throw new TypeError(`"${path}" is not a path.`);
	const labels = steps.map((step) => (step === EVERY ? '[*]' : joinPath('_', step).slice(1)));
	const rest = (at: string, from: number) => (at + labels.slice(from).join('')).replace(/^\./, '');

	const walk = (value: JsonValue | undefined, depth: number, at: string, found: Selected[]) => {
		const step = steps[depth];
		if (step === undefined) found.push({ path: at, value });
		else if (value === undefined || value === null) {
			found.push({ path: rest(at, depth), value: undefined });
		} else if (typeof step === 'string' && isObject(value)) {
			walk(own(value, step), depth + 1, joinPath(at, step), found);
		} else if (typeof step === 'number' && Array.isArray(value)) {
			walk(value[step], depth + 1, joinPath(at, step), found);
		} else if (step === EVERY && Array.isArray(value)) {
			value.forEach((element, index) => walk(element, depth + 1, joinPath(at, index), found));
		} else found.push({ path: rest(at, depth), value: undefined, mismatch: true });
		return found;
	};
	return (root) => walk(root, 0, '', []);
}
