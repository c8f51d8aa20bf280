import { LRUCache } from 'lru-cache';
import { selector, type Selected } from '../../base/json/path';
import { isObject, own, type JsonValue } from '../../base/json/value';

const selectors = new LRUCache<string, (root: JsonValue) => Selected[]>({
	max: 1024,
	memoMethod: (path) => selector(path),
});
const DECIMAL = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;
const ISO_DATE = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?$/;

export function select(path: string, root: JsonValue): Selected[] {
	return selectors.memo(path)(root);
}

/** A number, or text that spells one exactly. `007` is a name, not a number. */
export function numberOf(value: JsonValue): number | undefined {
	if (typeof value === 'number') return value;
	const isExact = typeof value === 'string' && value.length <= 16 && DECIMAL.test(value);
	return isExact && Math.abs(Number(value)) <= Number.MAX_SAFE_INTEGER ? Number(value) : undefined;
}

/** `1200.50` as `1,200.50`. */
export function withSeparators(number: string): string {
	return number.replace(/(?<!\.\d*)\B(?=(?:\d{3})+(?!\d))/g, ',');
}

/** Equality in which `42` and `"42"` are the same, since tools and models mix the two. */
export function sameValue(one: JsonValue | undefined, other: JsonValue | undefined): boolean {
	if (one === undefined || other === undefined) return false;
	if (typeof one === 'number' || typeof other === 'number')
		return numberOf(one) === numberOf(other);
	if (Array.isArray(one) && Array.isArray(other)) {
		return one.length === other.length && one.every((part, at) => sameValue(part, other[at]));
	}
	if (isObject(one) && isObject(other)) {
		const keys = Object.keys(one);
		const alike = (key: string) => sameValue(one[key], own(other, key));
		return keys.length === Object.keys(other).length && keys.every(alike);
	}
	return one === other || isSameInstant(one, other);
}

/** `10:00-03:00` is `13:00Z`. A time without a zone equals only another without one. */
function isSameInstant(one: JsonValue, other: JsonValue): boolean {
	const [first, second] = [one, other].map((value) =>
		typeof value === 'string' && value.length > 10 ? ISO_DATE.exec(value) : null,
	);
	return !!first && !!second && !first[1] === !second[1] && timeOf(one) === timeOf(other);
}

/** Negative, zero or positive for two numbers or two ISO dates. Otherwise undefined. */
export function difference(one: JsonValue, other: JsonValue): number | undefined {
	const gap = [numberOf, timeOf].map((read) => (read(one) ?? NaN) - (read(other) ?? NaN));
	return gap.find((value) => !Number.isNaN(value));
}

function timeOf(value: JsonValue): number | undefined {
	const match = typeof value === 'string' ? ISO_DATE.exec(value) : null;
	if (!match) return undefined;
	// Without a zone, Date would read a time as local and a bare date as UTC.
	const [text, zone] = match;
	return Date.parse(text.length > 10 && !zone ? `${text}Z` : text);
}
