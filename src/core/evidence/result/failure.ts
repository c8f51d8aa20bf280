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

export const KEYS = setsOf(keyLists);
const MAX_NESTING = 4;
const MAX_STATUS_LENGTH = 200;
const MAX_STATUS_WORDS = 3;

/** Tells a failed result from a good one by its shape. `0` and `false` are good results. */
export function failureIn(
	value: JsonValue,
	reading: FailureContext,
	depth = 0,
): Failure | undefined {
	if (value === null || value === undefined) return 'empty';
	if (typeof value === 'string') {
		if (/^(?:null|undefined)?$/.test(value.trim())) return 'empty';
		if (mayWrite(reading) && countsNoChange(value)) return 'unchanged';
		return isErrorText(value, reading.effect) ? 'error' : undefined;
	}
	if (typeof value !== 'object' || depth > MAX_NESTING) return undefined;
	return Array.isArray(value)
		? failureInList(value, reading, depth)
		: failureInObject(value, reading, depth);
}

/** One bad row spoils a write. A lookup's rows may describe errors, as a log does. */
function failureInList(
	list: JsonValue[],
	reading: FailureContext,
	depth: number,
): Failure | undefined {
	if (list.length === 0) return 'empty';
	const failureOf = (element: JsonValue) => failureIn(element, reading, depth + 1);
	if (mayWrite(reading) && list.some((element) => failureOf(element) === 'error')) return 'error';
	return list.every(failureOf) ? failureOf(list[0]) : undefined;
}

function failureInObject(
	object: JsonObject,
	reading: FailureContext,
	depth: number,
): Failure | undefined {
	const all = Object.entries(object).map(([key, value]): Field => [plainKey(key), value]);
	if (all.length === 0) return 'empty';
	// A saved row's own `Error` column is no failure.
	const fields = mayWrite(reading) ? all.filter((field) => !reading.wasSent(...field)) : all;
	if (fields.some((field) => marksError(field, fields, reading))) return 'error';
	if (mayWrite(reading) && countsNoChange(object)) return 'unchanged';
	if (recordsApproval(all)) return 'approval-only';

	// What remains to be judged is an envelope: a payload with nothing but bookkeeping beside it.
	const payloads = fields.filter(isPayload);
	const isEnvelope = fields.every(
		(field) => isPayload(field) || isBookkeeping(field) || KEYS.echoKeys.has(field[0]),
	);
	if (!isEnvelope || payloads.length === 0) return undefined;
	const failures = payloads.map(([, payload]) =>
		failureIn(typeof payload === 'string' ? decode(payload) : payload, reading, depth + 1),
	);
	const fault = failures.find((failure) => failure !== undefined && failure !== 'empty');
	if (fault) return fault;
	const isEmpty = failures.every(
		(failure, index) =>
			failure === 'empty' || (payloads.length > 1 && KEYS.noteKeys.has(payloads[index][0])),
	);
	// A write that reports success has nothing more to return: HTTP 204, or exit status 0.
	return isEmpty && !(mayWrite(reading) && fields.some(marksSuccess)) ? 'empty' : undefined;
}

function marksError([key, value]: Field, fields: Field[], reading: FailureContext): boolean {
	if (KEYS.errorKeys.has(key)) return holdsError(key, value, mayWrite(reading));
	if (value === false) {
		const isUndone = reading.namesItsDeed(key) || (fields.length < 3 && KEYS.doneKeys.has(key));
		return KEYS.successKeys.has(key) || (mayWrite(reading) && isUndone);
	}
	const isExit =
		KEYS.exitKeys.has(key) || (key === 'code' && fields.some(([other]) => other === 'stderr'));
	if (isExit) return Boolean(Number(value));
	if (KEYS.httpKeys.has(key) && isHttpError(value)) {
		return key !== 'code' || fields.some(([other]) => KEYS.noteKeys.has(other));
	}
	// All that a sub-agent returns is its `output`, where it tells in its own words how it fared.
	if (key === 'output' && fields.length === 1 && typeof value === 'string')
		return mayWrite(reading) && admitsFailure(value);
	if (typeof value !== 'string' || !KEYS.statusKeys.has(key)) return false;
	const status = plainKey(value);
	if (KEYS.errorStatuses.has(status)) return true;
	const words = nameWords(value.slice(0, MAX_STATUS_LENGTH));
	if (words.length > MAX_STATUS_WORDS)
		return mayWrite(reading) && key !== 'type' && isErrorText(value, reading.effect);
	// The last word tells in `execution-denied` and `PAYMENT_FAILED`.
	const undone = [status, words.at(-1) ?? ''].find((word) => KEYS.undoneStatuses.has(word));
	if (undone === undefined || reading.askedFor(undone === status ? value : undone)) return false;
	// A lookup may return a failed payment. Then the record has fields of its own.
	return mayWrite(reading) || (fields.length > 1 && fields.every(([name]) => isAboutTheCall(name)));
}

function holdsError(key: string, value: JsonValue, isWrite: boolean): boolean {
	if (typeof value === 'string') return !KEYS.noError.has(value.trim().toLowerCase());
	if (typeof value === 'object') return value !== null && Object.keys(value).length > 0;
	const isCount = key === 'errors' || key === 'failed';
	return Boolean(value) && (isWrite || !isCount);
}

function marksSuccess([key, value]: Field): boolean {
	if (KEYS.successKeys.has(key)) return value === true;
	if (KEYS.exitKeys.has(key)) return value === 0;
	if (key === 'rowcount') return typeof value === 'number' && value > 0;
	return KEYS.httpKeys.has(key) && isScalar(value) && /^(?:2\d\d|0|ok|success)$/i.test(`${value}`);
}

function recordsApproval(fields: Field[]): boolean {
	return (
		fields.some(([key]) => key === 'approved' || key === 'approval') &&
		fields.every(([key]) => KEYS.approvalKeys.has(key) || KEYS.bookkeepingKeys.has(key))
	);
}

/** `status: "ok"` is about the call, and `status: "shipped"` about a record. */
export function isBookkeeping([key, value]: Field): boolean {
	if (key === 'total') return value === 0;
	return key === 'status' ? marksSuccess([key, value]) : KEYS.bookkeepingKeys.has(key);
}

const mayWrite = ({ effect }: FailureContext) => effect !== 'read';
const isAboutTheCall = (key: string) => KEYS.bookkeepingKeys.has(key) || key === 'reason';
const isPayload = ([key, value]: Field) =>
	KEYS.payloadKeys.has(key) ||
	(Array.isArray(value) && value.length === 0 && !KEYS.errorKeys.has(key));
const isScalar = (value: JsonValue) => !isObject(value) && !Array.isArray(value);
const isHttpError = (value: JsonValue) => isScalar(value) && /^[45]\d\d(?: |$)/.test(`${value}`);
