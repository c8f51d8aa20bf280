import { joinPath } from '../../../base/json/path';
import { isObject, type JsonValue } from '../../../base/json/value';

const MAX_DEPTH = 32;

/** A text or a number within a value, with the key that it is under. */
export interface KeyedScalar {
	path: string;
	key: string;
	text: string;
}

export function* scalarsOf(
	value: JsonValue,
	path: string,
	key = '',
	depth = 0,
): Generator<KeyedScalar> {
	if (typeof value === 'string' || typeof value === 'number') {
		const text = String(value).trim();
		if (text !== '') yield { path, key, text };
	} else if (depth > MAX_DEPTH) {
		// What is too deep to read may hold a recipient, so it is given a recipient's key.
		yield { path, key: 'to', text: JSON.stringify(value) };
	} else if (Array.isArray(value)) {
		for (const [at, part] of value.entries())
			yield* scalarsOf(part, joinPath(path, at), key, depth + 1);
	} else if (isObject(value)) {
		// n8n holds a chosen record as `{ __rl, mode, value }`, and a body's field as `{ name, value }`.
		const isPair = 'value' in value && (value.__rl || typeof value.name === 'string');
		if (isPair) return yield* scalarsOf(value.value, path, String(value.name ?? key), depth + 1);
		for (const [name, part] of Object.entries(value)) {
			yield* scalarsOf(part, joinPath(path, name), name, depth + 1);
		}
	}
}
