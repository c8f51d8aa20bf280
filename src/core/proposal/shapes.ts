import { isObject, type JsonObject, type JsonValue } from '../../base/json/value';
import { idOfCall } from './vendors/calls';
import { isOthersMessage, isThought } from './vendors/messages';
import { vendorResult } from './vendors/results';

/** A call as a model wrote it, before any of its parts is checked. */
export interface CallDraft {
	/** More than one means that the shape names its tool, or its arguments, twice. */
	names: unknown[];
	args: unknown[];
	id?: JsonValue;
}

/** What stands around a call, as the model wrote it. */
export interface DraftRemarks {
	reason?: JsonValue;
	counterPosition?: JsonValue;
	markup?: true;
}

const NAME_KEYS = ['action', 'name', 'tool', 'tool_name', 'toolName'];
const PLAIN_KEYS = new Set([
	...NAME_KEYS,
	...'reason counter_position counterPosition id gate'.split(' '),
]);
const KEYS_WITH_ARGS = new Set([...PLAIN_KEYS, 'args']);
const WIDER_KEYS = new Set([...PLAIN_KEYS, 'function', 'parameters', 'params', 'thought', 'type']);
const MCP_RESULT_KEYS = ['isError', 'structuredContent', 'resultType'];

/** A thought, a tool's result or someone else's message, whatever it contains. */
export function cannotPropose(object: JsonObject): boolean {
	if (isThought(object) || vendorResult(object)) return true;
	// An MCP server's answer, and a step that an agent has taken.
	if (object.jsonrpc !== undefined && 'result' in object) return true;
	if (Array.isArray(object.content) && MCP_RESULT_KEYS.some((key) => key in object)) return true;
	if (isObject(object.action) && 'observation' in object) return true;
	return isOthersMessage(object);
}

/** What an object says around a call, which holds for the calls inside it too. */
export function remarksOf(object: JsonObject, outer?: DraftRemarks): DraftRemarks {
	return {
		reason: object.reason ?? outer?.reason,
		counterPosition: object.counter_position ?? object.counterPosition ?? outer?.counterPosition,
		markup: outer?.markup,
	};
}

/** The name and the arguments of an object that is known to be a call. */
export function draftOf(object: JsonObject, mayHoldArguments = isGiven): CallDraft {
	const { input, parameters, params } = object;
	const names = NAME_KEYS.map((key) => object[key]).filter(isText);
	if (names.length === 0 && isText(object.function)) names.push(object.function);
	const args = [object.arguments, object.args].filter(isGiven);
	if (mayHoldArguments(input)) args.push(input);
	if (mayHoldArguments(parameters)) args.push(parameters);
	// LangChain's agents give a tool that takes one text that text alone.
	for (const given of agentInputsOf(object)) {
		args.push(isText(given) && !holdsObject(given) ? { input: given } : given);
	}
	if (args.length === 0 && isObject(params)) args.push(params);
	return { names, args, id: idOfCall(object) };
}

function agentInputsOf({ action_input, tool_input, toolInput }: JsonObject): JsonValue[] {
	return [action_input, tool_input, toolInput].filter(isGiven);
}

/** Recognises a call that has no vendor's type to tell it from a record. */
export function plainDraft(object: JsonObject): CallDraft | undefined {
	if (isFinalAnswer(object)) return undefined;
	// Plenty of items have a `name` and an `input` text, or `parameters`, without being a call.
	const draft = draftOf(object, holdsObject);
	if (draft.names.length === 0) return hasLostName(object) ? draft : undefined;
	const hasArguments =
		'arguments' in object ||
		'args' in object ||
		holdsObject(object.input) ||
		agentInputsOf(object).length > 0;
	if (hasArguments && draft.args.length > 0) return draft;
	const namesTool = NAME_KEYS.some((key) => key !== 'name' && isText(object[key]));
	// With no arguments, only a proposal's own keys tell it from a record that has an `action`.
	if (draft.args.length === 0) return namesTool && hasOnly(object, PLAIN_KEYS) ? draft : undefined;
	const isBare = hasOnly(object, WIDER_KEYS) && (object.type ?? 'function') === 'function';
	return isBare || (namesTool && holdsObject(object.parameters)) ? draft : undefined;
}

/** A call without a name. Records have `args` too, so there the name must be null or the like. */
function hasLostName(object: JsonObject): boolean {
	if (isObject(object.arguments)) return true;
	if (!isObject(object.args)) return false;
	return NAME_KEYS.some((key) => key in object) && hasOnly(object, KEYS_WITH_ARGS);
}

function hasOnly(object: JsonObject, keys: Set<string>): boolean {
	return Object.keys(object).every((key) => keys.has(key));
}

/** How LangChain's structured agent says that it is done. */
export function isFinalAnswer(object: JsonObject): boolean {
	return (
		object.action_input !== undefined &&
		isText(object.action) &&
		/^final[ _]answer$/i.test(object.action)
	);
}

function isGiven(value: JsonValue | undefined): boolean {
	return value !== undefined;
}

function isText(value: JsonValue | undefined): value is string {
	return typeof value === 'string';
}

function holdsObject(value: JsonValue | undefined): boolean {
	return isObject(value) || (isText(value) && /^\s*\{/.test(value));
}

const CALL_KEY =
	/\b(?:action|tool|tool(?:_calls?|Calls?|_name|Name|Use)|function(?:_c|C)all)\\?["']?\s*:|tools\/call|\btype\\?["']?\s*:\s*\\?["'][\w-]{0,20}(?:tool|function)[_-](?:call|use)/;
const NAME_KEY = /\bname\\?["']?\s*:/;
const ARGUMENTS_KEY = /\b(?:arguments|args|input|parameters)\\?["']?\s*:/;

/** Whether JSON that does not parse was meant as a call, rather than being part of a reply. */
export function looksLikeCall(json: string): boolean {
	return CALL_KEY.test(json) || (NAME_KEY.test(json) && ARGUMENTS_KEY.test(json));
}
