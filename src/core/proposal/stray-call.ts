import { isObject, type JsonObject, type JsonValue } from '../../base/json/value';
import { cannotPropose } from './shapes';
import { listedCall, unlistedParts, vendorCall } from './vendors/calls';
import {
	isOthersMessage,
	listedCalls,
	objectsAmong,
	partsIn,
	unwrapMessage,
} from './vendors/messages';
import { answeredIds, vendorResult } from './vendors/results';

const MAX_SEARCH_DEPTH = 16;
const STOP_KEYS = ['finish_reason', 'finishReason', 'stop_reason', 'stopReason'];
const STOPPED_FOR_CALL = /^(?:malformed_|unexpected_)?(?:tool|function)[_-](?:calls?|use)$/i;

/**
 * Whether output in which no call was read still holds one, or says that it does: under a key that
 * is not searched, say, or as a piece of a stream. Such output must not pass as a reply.
 */
export function holdsStrayCall(output: JsonValue): boolean {
	const seen = new Set<JsonValue>();
	const search = (value: JsonValue, depth: number): boolean => {
		if (typeof value !== 'object' || !value || depth > MAX_SEARCH_DEPTH || seen.has(value))
			return false;
		seen.add(value);
		if (Array.isArray(value)) {
			return !isHistory(value) && value.some((entry) => search(entry, depth + 1));
		}
		const object = unwrapMessage(value);
		if (cannotPropose(object)) return false;
		const call = vendorCall(object);
		if (call) return call.state !== 'ran';
		if (waitingCalls(object).length > 0 || stoppedForCall(object)) return true;
		// Vercel's result repeats, in its steps, the calls that its SDK has run.
		if (Array.isArray(object.toolResults)) return false;
		return Object.values(object).some((inner) => search(inner, depth + 1));
	};
	return search(output, 0);
}

/** The calls of a message that lists some, without those that have run. */
export function waitingCalls(message: JsonObject): JsonValue[] {
	// LangChain sets aside the calls whose arguments it could not parse.
	const unparsed = objectsAmong(message.invalid_tool_calls);
	const listed = listedCalls(message);
	if (listed.length + unparsed.length === 0) return [];
	const invalid = unparsed.map(() => ({ type: 'invalid_tool_call' }));
	const answered = answeredIds([...objectsAmong(message.toolResults), ...partsIn(message)]);
	return [...listed, ...invalid, ...unlistedParts(message).filter(vendorCall)].filter((entry) => {
		const { id, state } = listedCall(entry);
		return state !== 'ran' && !answered.has(id);
	});
}

/** A list in which a tool has answered or a user speaks is a record of what has happened. */
function isHistory(list: JsonValue[]): boolean {
	return list
		.filter(isObject)
		.map(unwrapMessage)
		.some((entry) => vendorResult(entry) || isOthersMessage(entry));
}

function stoppedForCall(object: JsonObject): boolean {
	return STOP_KEYS.some(
		(key) => typeof object[key] === 'string' && STOPPED_FOR_CALL.test(object[key]),
	);
}
