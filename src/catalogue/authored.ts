import { parsePath } from '../base/json/path';
import { isObject, own, setOwn, type JsonObject, type JsonValue } from '../base/json/value';
import { findSecrets } from '../base/secrets/find';

/** Values of the instance, which no item or model can set. */
const SETTING = /\{\{\s*\$(?:env|vars|secrets)(?:\.\w+)+\s*\}\}/g;

/** A parameter as text. `=GET` is an expression with nothing to resolve. */
export function plainText(value: JsonValue | undefined): string {
	return typeof value === 'string' ? value.replace(/^=/, '') : '';
}

export function parameterAsText(value: JsonValue): string {
	return typeof value === 'string' ? value : JSON.stringify(value);
}

function holdsExpression(
	saved: JsonValue | undefined,
	test: (expression: string) => boolean,
): boolean {
	if (typeof saved === 'string') return saved.startsWith('=') && test(saved);
	if (typeof saved !== 'object' || saved === null) return false;
	return Object.values(saved).some((inner) => holdsExpression(inner, test));
}

/** Whether a saved parameter holds an expression, so that only a run shows its value. */
export function isVariable(saved: JsonValue | undefined): boolean {
	return holdsExpression(saved, (expression) => expression.includes('{{'));
}

/** Whether no model or item has a say in a saved parameter. */
export function isFixed(saved: JsonValue | undefined): boolean {
	return !holdsExpression(saved, (expression) => expression.replace(SETTING, '').includes('{{'));
}

/** Whether the host of a saved URL ends before the first place where a model or an item has a say. */
export function fixesHost(saved: JsonValue | undefined): boolean {
	return /^\s*(?:https?:\/\/)?[^/?#{]+(?<!:)[/?]/i.test(plainText(saved).replace(SETTING, 'x'));
}

/** The value at a path. In saved parameters, an expression stands for all that lies below it. */
export function parameterAt(parameters: JsonObject, path: string): JsonValue | undefined {
	let value: JsonValue | undefined = parameters;
	for (const step of parsePath(path) ?? []) {
		if (isObject(value) && typeof step === 'string') value = own(value, step);
		else if (Array.isArray(value) && typeof step === 'number') value = value[step];
		else return isVariable(value) ? value : undefined;
	}
	return value;
}

/** The text around the `{{ }}` of a saved parameter, in order. */
export function typedPieces(saved: JsonValue | undefined): string[] {
	const [first, ...rest] = plainText(saved).split('{{');
	const closed = rest.filter((part) => part.includes('}}'));
	return [first, ...closed.map((part) => part.slice(part.lastIndexOf('}}') + 2))];
}

/** Gives what a model or an item supplied of a resolved value. What the author fixed becomes null. */
type Keep = (resolved: JsonValue | undefined) => JsonValue;

/** Prepares to take out of resolved parameters what the author typed. */
export function suppliedPart(saved: JsonObject): (resolved: JsonObject) => JsonObject {
	const keep = keeperOf(saved, '');
	return (resolved) => (keep(resolved) ?? {}) as JsonObject;
}

function keeperOf(saved: JsonValue, key: string): Keep {
	if (isFixed(saved)) return () => null;
	if (Array.isArray(saved)) {
		const keepers = saved.map((element) => keeperOf(element, key));
		return (resolved) =>
			Array.isArray(resolved) ? keepers.map((keep, at) => keep(resolved[at])) : (resolved ?? null);
	}
	if (isObject(saved)) {
		const names = Object.keys(saved).filter((name) => !isFixed(saved[name]));
		const keepers = names.map((name) => keeperOf(saved[name], name));
		return (resolved) => {
			if (!isObject(resolved)) return resolved ?? null;
			const kept: JsonObject = {};
			names.forEach((name, at) => setOwn(kept, name, keepers[at](own(resolved, name))));
			return kept;
		};
	}
	// Other typed text stays, since it can be what marks a supplied value as a secret.
	const typed = typedPieces(saved).filter((piece) => findSecrets(piece, key).length > 0);
	return (resolved) =>
		typeof resolved === 'string'
			? typed.reduce((text, piece) => text.replace(piece, ' '), resolved)
			: (resolved ?? null);
}
