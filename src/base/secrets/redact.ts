import { isObject, setOwn, type JsonObject, type JsonValue } from '../json/value';
import secretKeys from './data/secret-keys.json';
import { cardSizedDigits, findSecrets } from './find';

export const REDACTED = '[redacted]';

/** Far beyond any proposal. What lies deeper is dropped unread, so the stack cannot overflow. */
const MAX_DEPTH = 256;
/** How far past a cut to look for the rest of a secret. */
const REACH = 2048;
const SECRET_KEY = new RegExp(
	`(?:^(?:${secretKeys.names.join('|')})|${secretKeys.endings.join('|').replaceAll(' ', '[ _-]?')})$`,
	'i',
);

/** Replaces each secret in a text with `[redacted]`. */
export function redactText(text: string): string {
	return redactUnder('', text);
}

/** A text's first `length` characters, redacted, also where the cut falls inside a secret. */
export function redactStart(text: string, length: number): string {
	return redactUnder('', text.slice(0, length + REACH), length);
}

/**
 * Redacts the secrets at any depth of a JSON value, and whatever stands under a key such as
 * `password`. It changes nothing in place, and returns the same value if it finds nothing.
 */
export function redactSecrets<T>(value: T): T {
	return redact(value as JsonValue, '', 0) as T;
}

function redactUnder(key: string, text: string, length = text.length): string {
	let redacted = '';
	let copiedTo = 0;
	for (const { start, end } of findSecrets(text, key)) {
		if (start >= length) break;
		if (start >= copiedTo) redacted += text.slice(copiedTo, start) + REDACTED;
		copiedTo = Math.max(copiedTo, end);
	}
	return redacted + text.slice(copiedTo, length);
}

function redact(value: JsonValue, key: string, depth: number): JsonValue {
	if (typeof value === 'string') return redactUnder(key, value);
	if (typeof value === 'number') {
		return findSecrets(cardSizedDigits(value), key).length > 0 ? REDACTED : value;
	}
	if (typeof value !== 'object' || value === null) return value;
	if (depth >= MAX_DEPTH) return REDACTED;
	return isObject(value) ? redactObject(value, depth + 1) : redactList(value, key, depth + 1);
}

function redactList(list: JsonValue[], key: string, depth: number): JsonValue[] {
	let copy: JsonValue[] | undefined;
	for (let index = 0; index < list.length; index++) {
		const element = redact(list[index], key, depth);
		if (!Object.is(element, list[index])) (copy ??= [...list])[index] = element;
	}
	return copy ?? list;
}

function redactObject(object: JsonObject, depth: number): JsonObject {
	const keys = Object.keys(object);
	let copy: JsonObject | undefined;
	for (let index = 0; index < keys.length; index++) {
		const key = keys[index];
		const value = object[key];
		const safeKey = redactText(key);
		const safeValue = isNamedSecret(object, key) ? REDACTED : redact(value, key, depth);
		if (!copy) {
			if (safeKey === key && Object.is(safeValue, value)) continue;
			copy = {};
			for (const earlier of keys.slice(0, index)) setOwn(copy, earlier, object[earlier]);
		}
		// Two redacted keys must not become one.
		setOwn(copy, safeKey === key ? key : `${safeKey} ${index}`, safeValue);
	}
	return copy ?? object;
}

/** Under a key such as `password`, or in a pair such as `{ name: 'Authorization', value }`. */
function isNamedSecret(object: JsonObject, key: string): boolean {
	const value = object[key];
	if (!value || value === true) return false;
	const name = key === 'value' ? object.name : key;
	return typeof name === 'string' && namesSecret(name);
}

/** Whether a key, such as `password`, says that its value is a secret. */
export function namesSecret(key: string): boolean {
	return SECRET_KEY.test(key);
}
