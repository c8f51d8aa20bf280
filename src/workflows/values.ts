import { isObject, type JsonObject, type JsonValue } from '../base/json/value';

/** A parameter as text, also where it is a resource locator. Empty if it is absent. */
export function parameterText(value: JsonValue | undefined): string {
	const plain = isObject(value) ? value.value : value;
	return typeof plain === 'string' || typeof plain === 'number' ? String(plain) : '';
}

/** The fields of a collection, or none for any other value. */
export function objectOf(value: JsonValue | undefined): JsonObject {
	return isObject(value) ? value : {};
}

export function listOf(value: JsonValue | undefined): JsonValue[] {
	return Array.isArray(value) ? value : [];
}

/** Every string in a parameter, however deep. */
export function stringsIn(value: JsonValue | undefined): string[] {
	if (typeof value === 'string') return [value];
	return typeof value === 'object' && value ? Object.values(value).flatMap(stringsIn) : [];
}
