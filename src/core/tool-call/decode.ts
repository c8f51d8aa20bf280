import { MAX_DEPTH, parseJson } from '../../base/json/parse';
import { isObject, type JsonObject, type JsonValue } from '../../base/json/value';
import type { Policy } from '../policy/policy';
import type { Call } from '../proposal/types';
import { Shape } from './schema-shape';

const STARTS_LIKE_JSON = /^\s*[[{]/;

/** Decodes JSON text in the arguments, only where the tool's schema asks for an object or a list. */
export function decodeCall(call: Call, policy: Policy): Call {
	const hasSchema = policy.entriesFor(call.name).some(({ schema }) => schema);
	if (!hasSchema || !holdsJsonText(call.args)) return call;
	return { ...call, args: decodeObject(call.args, Shape.of(policy.schemasFor(call.name)), 1) };
}

function holdsJsonText(value: JsonValue): boolean {
	if (typeof value === 'string') return STARTS_LIKE_JSON.test(value);
	return typeof value === 'object' && value !== null && Object.values(value).some(holdsJsonText);
}

function decodeObject(object: JsonObject, shape: Shape, depth: number): JsonObject {
	return Object.fromEntries(
		Object.entries(object).map(([key, value]) => [key, decode(value, shape.property(key), depth)]),
	);
}

function decode(value: JsonValue, shape: Shape, depth: number): JsonValue {
	if (isObject(value)) return decodeObject(value, shape, depth + 1);
	if (Array.isArray(value)) {
		return value.map((element, index) => decode(element, shape.element(index), depth + 1));
	}
	if (typeof value !== 'string' || !STARTS_LIKE_JSON.test(value)) return value;
	const type = value.trimStart().startsWith('[') ? 'array' : 'object';
	if (!shape.mentionsType(type) || shape.mentionsType('string')) return value;
	const parsed = parseJson(value, MAX_DEPTH - depth);
	return 'value' in parsed ? decode(parsed.value, shape, depth) : value;
}
