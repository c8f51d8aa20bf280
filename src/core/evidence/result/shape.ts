import { isObject, own, type JsonObject, type JsonValue } from '../../../base/json/value';
import type { ResultShape } from '../../action';
import type { FailureContext } from './context';
import { failureIn, type Failure } from './failure';

/** All that n8n puts into the item of a node that failed and went on. */
const ERROR_ITEM_KEYS = new Set(['error', 'message', 'description', 'item', 'itemIndex']);

/** Tells a failed result from a good one: by what its node is known to return, else by its looks. */
export function failureOfResult(
	value: JsonValue,
	context: FailureContext,
	{ failed = [], unchanged = [], holdsData }: ResultShape = {},
): Failure | undefined {
	const records = Array.isArray(value) ? value : [value];
	const fitsOneOf = (patterns: JsonObject[]) => (record: JsonValue) =>
		patterns.some((pattern) => fits(record, pattern));
	if (records.some(fitsOneOf(failed))) return 'error';
	if (records.length > 0 && records.every(fitsOneOf(unchanged))) return 'unchanged';
	return holdsData && records.length > 0 && records.every(isData)
		? undefined
		: failureIn(value, context);
}

function isData(record: JsonValue): boolean {
	return isObject(record) && Object.keys(record).some((key) => !ERROR_ITEM_KEYS.has(key));
}

function fits(value: JsonValue | undefined, pattern: JsonValue): boolean {
	if (Array.isArray(pattern)) return Array.isArray(value) && value.length === pattern.length;
	if (!isObject(pattern)) return value === pattern;
	return (
		isObject(value) && Object.keys(pattern).every((key) => fits(own(value, key), pattern[key]))
	);
}
