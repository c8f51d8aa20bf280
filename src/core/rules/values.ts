import { isObject, own, type JsonObject } from '../../base/json/value';
import { normalize } from '../../base/text';

// How values compare, in every rule. Tools and models mix numbers with the texts that spell them.

const DECIMAL = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;
const ISO_DATE = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?$/;
/** Text with nothing from the first combining mark on is composed already. */
const BEYOND_LATIN = /[^ -\u02ff\s]/;
/** As seconds this is the year 5138, and as milliseconds 1973. */
const FIRST_IN_MILLISECONDS = 1e11;

/** A number, or text that spells one exactly. `007` is a name, not a number. */
export function numberOf(value: unknown): number | undefined {
	if (typeof value === 'number') return value;
	const isExact =
		typeof value === 'bigint' ||
		(typeof value === 'string' && value.length <= 16 && DECIMAL.test(value));
	const number = isExact ? Number(value) : NaN;
	return Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : undefined;
}

/** ISO text, in milliseconds since 1970. */
export function isoTimeOf(value: unknown): number | undefined {
	const match = typeof value === 'string' && value.length <= 64 ? ISO_DATE.exec(value) : null;
	if (!match) return undefined;
	// Without a zone, Date would read a time as local and a bare date as UTC.
	const [text, zone] = match;
	const time = Date.parse(text.length > 10 && !zone ? `${text}Z` : text);
	return Number.isNaN(time) ? undefined : time;
}

/** A timestamp, ISO text or a Unix time in seconds or milliseconds, in milliseconds since 1970. */
export function timeInValue(value: unknown): number | undefined {
	if (value instanceof Date) return value.getTime();
	const unix = numberOf(value);
	if (unix === undefined) return isoTimeOf(value);
	const time = new Date(Math.abs(unix) < FIRST_IN_MILLISECONDS ? unix * 1000 : unix).getTime();
	return Number.isNaN(time) ? undefined : time;
}

/** Joins each letter and its mark into one character, so that both spellings of `ö` compare alike. */
export function composed<Value>(value: Value): Value | string {
	return typeof value === 'string' && BEYOND_LATIN.test(value) ? normalize(value, 'NFC') : value;
}

/** Equality in which `42` and `"42"` are the same. */
export function sameValue(one: unknown, other: unknown): boolean {
	if (one === undefined || other === undefined) return false;
	if (one === other) return true;
	if (one instanceof Date || other instanceof Date) return timeInValue(one) === timeInValue(other);
	if (isNumber(one) || isNumber(other)) {
		return (numberOf(one) ?? NaN) === numberOf(other);
	}
	if (Array.isArray(one) && Array.isArray(other)) {
		return one.length === other.length && one.every((part, at) => sameValue(part, other[at]));
	}
	if (!isRecord(one) || !isRecord(other)) {
		return composed(one) === composed(other) || isSameInstant(one, other);
	}
	const keys = Object.keys(one);
	const alike = (key: string) => sameValue(one[key], own(other, key));
	return keys.length === Object.keys(other).length && keys.every(alike);
}

/** `10:00-03:00` is `13:00Z`. A time without a zone equals only another without one. */
function isSameInstant(one: unknown, other: unknown): boolean {
	const zoned = hasZone(one);
	if (zoned === undefined || zoned !== hasZone(other)) return false;
	return (isoTimeOf(one) ?? NaN) === isoTimeOf(other);
}

/** Undefined for what is no ISO text with a time of day. */
function hasZone(value: unknown): boolean | undefined {
	const match = typeof value === 'string' && value.length > 10 && ISO_DATE.exec(value);
	return match ? match[1] !== undefined : undefined;
}

/** Negative, zero or positive for two numbers or two times. Otherwise undefined. */
export function difference(one: unknown, other: unknown): number | undefined {
	if (one instanceof Date || other instanceof Date) return gapBy(timeInValue, one, other);
	return gapBy(numberOf, one, other) ?? gapBy(isoTimeOf, one, other);
}

function gapBy(read: (value: unknown) => number | undefined, one: unknown, other: unknown) {
	const gap = (read(one) ?? NaN) - (read(other) ?? NaN);
	return Number.isNaN(gap) ? undefined : gap;
}

export function isNumber(value: unknown): value is number | bigint {
	return typeof value === 'number' || typeof value === 'bigint';
}

/** An object of JSON, and not one of CEL's own, such as a type. */
export function isRecord(value: unknown): value is JsonObject {
	if (!isObject(value)) return false;
	const prototype: unknown = Object.getPrototypeOf(value);
	// Objects from n8n's sandbox have another `Object.prototype`.
	return prototype === Object.prototype || !prototype || !Object.getPrototypeOf(prototype);
}
