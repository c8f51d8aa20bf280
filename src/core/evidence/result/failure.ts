import { isObject, type JsonObject, type JsonValue } from '../../../base/json/value';
import keyLists from '../data/result-keys.json';
import { nameWords, plainKey, setsOf } from '../words';
import { decode } from './content';
import type { FailureContext } from './context';
import { countsNoChange } from './counts';
import { admitsFailure, isErrorText } from './error-text';

/** Why a run does not count as a success. */
export type Failure = 'error' | 'empty' | 'unchanged' | 'approval-only' | 'unexpected';

type Field = [key: string, value: JsonValue];

export const RESULT_KEYS = setsOf(keyLists);
const MAX_NESTING = 4;
const MAX_STATUS_LENGTH = 200;
const MAX_STATUS_WORDS = 3;

/** Tells a failed result from a good one by its shape. `0` and `false` are good results. */
export function failureIn(
	value: JsonValue,
	context: FailureContext,
	depth = 0,
): Failure | undefined {
	if (value === null || value === undefined) return 'empty';
	if (typeof value === 'string') {
		if (/^(?:null|undefined)?$/.test(value.trim())) return 'empty';
		if (mayWrite(context) && countsNoChange(value)) return 'unchanged';
		return isErrorText(value, context.effect) ? 'error' : undefined;
	}
	if (typeof value !== 'object' || depth > MAX_NESTING) return undefined;
	return Array.isArray(value)
		? failureInList(value, context, depth)
		: failureInObject(value, context, depth);
}

/** One bad row spoils a write. A lookup's rows may describe errors, as a log does. */
function failureInList(
	list: JsonValue[],
	context: FailureContext,
	depth: number,
): Failure | undefined {
	const failures = new Set<Failure | undefined>();
	for (const element of list) {
		failures.add(failureIn(element, context, depth + 1));
		// One good row settles a lookup, however many follow.
		if (failures.has(undefined) && !mayWrite(context)) return undefined;
	}
	if (failures.has('error') && mayWrite(context)) return 'error';
	const [first = 'empty'] = failures;
	return failures.has(undefined) ? undefined : first;
}

function failureInObject(
	object: JsonObject,
	context: FailureContext,
	depth: number,
): Failure | undefined {
	const all = Object.entries(object).map(([key, value]): Field => [plainKey(key), value]);
	if (all.length === 0) return 'empty';
	// A saved row's own `Error` column is no failure.
	const fields = mayWrite(context) ? all.filter((field) => !context.wasSent(...field)) : all;
	if (fields.some((field) => marksError(field, fields, context))) return 'error';
	if (mayWrite(context) && countsNoChange(object)) return 'unchanged';
	if (recordsApproval(all)) return 'approval-only';

	// What remains to be judged is an envelope: a payload with nothing but bookkeeping beside it.
	const payloads = fields.filter(isPayload);
	const isEnvelope = fields.every(
		(field) => isPayload(field) || isBookkeeping(field) || RESULT_KEYS.echoKeys.has(field[0]),
	);
	if (!isEnvelope || payloads.length === 0) return undefined;
	const failures = payloads.map(([, payload]) =>
		failureIn(typeof payload === 'string' ? decode(payload) : payload, context, depth + 1),
	);
	const fault = failures.find((failure) => failure !== undefined && failure !== 'empty');
	if (fault) return fault;
	const isEmpty = failures.every(
		(failure, index) =>
			failure === 'empty' || (payloads.length > 1 && RESULT_KEYS.noteKeys.has(payloads[index][0])),
	);
	// A write that reports success has nothing more to return: HTTP 204, or exit status 0.
	return isEmpty && !(mayWrite(context) && fields.some(marksSuccess)) ? 'empty' : undefined;
}

function marksError([key, value]: Field, fields: Field[], context: FailureContext): boolean {
	if (RESULT_KEYS.errorKeys.has(key)) return holdsError(key, value, mayWrite(context));
	if (value === false) {
		const isUndone =
			context.namesItsDeed(key) || (fields.length < 3 && RESULT_KEYS.doneKeys.has(key));
		return RESULT_KEYS.successKeys.has(key) || (mayWrite(context) && isUndone);
	}
	const isExit =
		RESULT_KEYS.exitKeys.has(key) ||
		(key === 'code' && fields.some(([other]) => other === 'stderr'));
	if (isExit) return Boolean(Number(value));
	if (RESULT_KEYS.httpKeys.has(key) && isHttpError(value)) {
		return key !== 'code' || fields.some(([other]) => RESULT_KEYS.noteKeys.has(other));
	}
	// All that a sub-agent returns is its `output`, where it tells in its own words how it fared.
	if (key === 'output' && fields.length === 1 && typeof value === 'string')
		return mayWrite(context) && admitsFailure(value);
	if (typeof value !== 'string' || !RESULT_KEYS.statusKeys.has(key)) return false;
	const status = plainKey(value);
	if (RESULT_KEYS.errorStatuses.has(status)) return true;
	const words = nameWords(value.slice(0, MAX_STATUS_LENGTH));
	if (words.length > MAX_STATUS_WORDS)
		return mayWrite(context) && key !== 'type' && isErrorText(value, context.effect);
	// The last word tells in `execution-denied` and `PAYMENT_FAILED`.
	const undone = [status, words.at(-1) ?? ''].find((word) => RESULT_KEYS.undoneStatuses.has(word));
	if (undone === undefined || context.askedFor(undone === status ? value : undone)) return false;
	// A lookup may return a failed payment. Then the record has fields of its own.
	return mayWrite(context) || (fields.length > 1 && fields.every(([name]) => isAboutTheCall(name)));
}

function holdsError(key: string, value: JsonValue, isWrite: boolean): boolean {
	if (typeof value === 'string') return !RESULT_KEYS.noError.has(value.trim().toLowerCase());
	if (typeof value === 'object') return value !== null && Object.keys(value).length > 0;
	const isCount = key === 'errors' || key === 'failed';
	return Boolean(value) && (isWrite || !isCount);
}

function marksSuccess([key, value]: Field): boolean {
	if (RESULT_KEYS.successKeys.has(key)) return value === true;
	if (RESULT_KEYS.exitKeys.has(key)) return value === 0;
	if (key === 'rowcount') return typeof value === 'number' && value > 0;
	return (
		RESULT_KEYS.httpKeys.has(key) && isScalar(value) && /^(?:2\d\d|0|ok|success)$/i.test(`${value}`)
	);
}

function recordsApproval(fields: Field[]): boolean {
	return (
		fields.some(([key]) => key === 'approved' || key === 'approval') &&
		fields.every(
			([key]) => RESULT_KEYS.approvalKeys.has(key) || RESULT_KEYS.bookkeepingKeys.has(key),
		)
	);
}

/** `status: "ok"` is about the call, and `status: "shipped"` about a record. */
export function isBookkeeping([key, value]: Field): boolean {
	if (key === 'total') return value === 0;
	return key === 'status' ? marksSuccess([key, value]) : RESULT_KEYS.bookkeepingKeys.has(key);
}

const mayWrite = ({ effect }: FailureContext) => effect !== 'read';
const isAboutTheCall = (key: string) => RESULT_KEYS.bookkeepingKeys.has(key) || key === 'reason';
const isPayload = ([key, value]: Field) =>
	RESULT_KEYS.payloadKeys.has(key) ||
	(Array.isArray(value) && value.length === 0 && !RESULT_KEYS.errorKeys.has(key));
const isScalar = (value: JsonValue) => !isObject(value) && !Array.isArray(value);
const isHttpError = (value: JsonValue) => isScalar(value) && /^[45]\d\d(?: |$)/.test(`${value}`);
