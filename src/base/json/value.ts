export type JsonValue = string | number | boolean | null | JsonValue[] | JsonObject;
export interface JsonObject {
	[key: string]: JsonValue;
}

export function isObject(value: unknown): value is JsonObject {
	return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Reads a key without looking at the prototype, so `constructor` is just a key. */
export function own(object: JsonObject, key: string): JsonValue | undefined {
	return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** Writes a key without running a setter, so `__proto__` is just a key. */
export function setOwn(object: JsonObject, key: string, value: JsonValue): void {
	if (key !== '__proto__') object[key] = value;
	else {
		const descriptor = { value, enumerable: true, writable: true, configurable: true };
		Object.defineProperty(object, key, descriptor);
	}
}

/** The type of a value as a message names it: "a number", "a list". */
export function describeType(value: unknown): string {
	if (value === null || value === undefined) return 'null';
	if (Array.isArray(value)) return 'a list';
	if (typeof value === 'string') return 'text';
	if (typeof value === 'boolean') return 'true or false';
	return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}
