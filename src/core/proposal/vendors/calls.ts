import { isObject, type JsonObject, type JsonValue } from '../../../base/json/value';
import { listedCalls, partsIn, partType } from './messages';

/** A call in the format of a model's API. */
export interface VendorCall {
	/** An object that has the tool's name and its arguments, under any of their usual keys. */
	fields: JsonObject;
	id?: JsonValue;
	/**
	 * `proposed`: it waits to be run. `ran`: the vendor or its SDK has run it. `unsupported`: it
	 * waits, but is incomplete or names no tool that a policy could list.
	 */
	state: 'proposed' | 'ran' | 'unsupported';
}

const PROPOSED = /^(?:tool_use|tool_call|function_call|mcp_approval_request)$/;
const RAN = /^(?:(?:server|mcp)_tool_(?:use|call)|(?:mcp|hosted_tool)_call|tool_execution)$/;
/** OpenAI's built-in tools have no name but their type. Its servers run the first group. */
const HOSTED =
	/^(?:(?:web|file|tool|x)_search|code_interpreter|code_execution|image_generation)_call$/;
const LOCAL = /^(?:(?:local_)?shell|computer|apply_patch)_call$/;
const ANY_CALL = /(?:tool|function)_?(?:call|use|invocation)(?:_chunk|_delta)?$/i;
const INCOMPLETE = /^invalid_|_(?:chunk|delta)$/;
const PAYLOAD_KEYS = [
	'action',
	'actions',
	'operation',
	'input',
	'arguments',
	'args',
	'command',
	'code',
];

/** Recognises an object that is one call of a model's API, by its structure. */
export function vendorCall(object: JsonObject): VendorCall | undefined {
	const found = nestedCall(object) ?? typedCall(object);
	if (!found) return undefined;
	const id = idOfCall(object) ?? idOfCall(found.fields);
	return { ...found, id, ...(object.providerExecuted === true && { state: 'ran' }) };
}

export function idOfCall(object: JsonObject): JsonValue | undefined {
	const { call_id, callId, toolCallId, tool_call_id, toolUseId, tool_use_id, id } = object;
	return call_id ?? callId ?? toolCallId ?? tool_call_id ?? toolUseId ?? tool_use_id ?? id;
}

function nestedCall(object: JsonObject): VendorCall | undefined {
	const { method, params, function: named, custom } = object;
	if (method === 'tools/call') return { fields: isObject(params) ? params : {}, state: 'proposed' };
	if (isObject(named) && 'arguments' in named) return { fields: named, state: 'proposed' };
	if (object.type === 'custom' && isObject(custom) && 'input' in custom)
		return freeTextCall(custom);
	const code = object.executableCode ?? object.executable_code;
	if (isObject(code)) return { fields: { name: 'code_execution', args: code }, state: 'ran' };
	// The call of a Bedrock agent.
	if (isObject(object.functionInvocationInput) || isObject(object.apiInvocationInput)) {
		return { fields: {}, state: 'unsupported' };
	}
	// Where Gemini, Bedrock, OpenAI and Vercel's version 4 nest one call.
	const { functionCall, function_call, toolUse, toolCall, tool_call, toolInvocation } = object;
	const inner = [functionCall, function_call, toolUse, toolCall, tool_call, toolInvocation].find(
		isObject,
	);
	if (!inner) return undefined;
	return {
		fields: isObject(inner.function) ? inner.function : inner,
		state: RAN.test(partType(inner)) ? 'ran' : stateOf(inner),
	};
}

function typedCall(object: JsonObject): VendorCall | undefined {
	const type = partType(object);
	if (type === '' && object.toolCallId === undefined) return undefined;
	if (PROPOSED.test(type)) return { fields: object, state: stateOf(object) };
	if (RAN.test(type)) return { fields: object, state: 'ran' };
	if (type === 'custom_tool_call') return freeTextCall(object);
	// A part of a message in Vercel's UI has the tool's name in its type.
	if ('toolCallId' in object && 'state' in object) {
		const name = object.toolName ?? `${object.type as string}`.replace(/^tool-/, '');
		return { fields: { name, args: object.input ?? object.args ?? {} }, state: stateOf(object) };
	}
	if (HOSTED.test(type) && object.execution !== 'client') {
		return { fields: builtInFields(type, object), state: 'ran' };
	}
	if (!LOCAL.test(type) && !isCallOfOtherType(type, object)) return undefined;
	const isNamed = [object.name, object.tool, object.action].some(
		(name) => typeof name === 'string',
	);
	const hasArguments = 'arguments' in object || 'args' in object || isObject(object.input);
	return isNamed && hasArguments && !INCOMPLETE.test(type)
		? { fields: object, state: stateOf(object) }
		: { fields: builtInFields(type, object), state: 'unsupported' };
}

/** Vendors keep adding types. A record of a `phone_call` has no call's id, or nothing to run. */
function isCallOfOtherType(type: string, object: JsonObject): boolean {
	if (ANY_CALL.test(type)) return true;
	const payloads = type.endsWith('_call') ? PAYLOAD_KEYS.filter((key) => key in object) : [];
	return payloads.some((key) => 'call_id' in object || ('id' in object && isObject(object[key])));
}

function builtInFields(type: string, object: JsonObject): JsonObject {
	const { action, operation, queries, code } = object;
	const args = action ?? operation ?? (queries ? { queries } : code ? { code } : {});
	return { name: type.replace(/_call$/, ''), args };
}

/** A tool that takes one text has it under `input`, as in n8n. */
function freeTextCall({ name = null, input = '' }: JsonObject): VendorCall {
	return { fields: { name, args: { input } }, state: 'proposed' };
}

function stateOf({ state, status, invalid }: JsonObject): VendorCall['state'] {
	if (typeof state === 'string' && /^(?:result$|output-)/.test(state)) return 'ran';
	const isPartial =
		state === 'input-streaming' || state === 'partial-call' || status === 'incomplete';
	return isPartial || invalid === true ? 'unsupported' : 'proposed';
}

/** An entry of a message's list of calls, where even a bare name is a call. */
export function listedCall(entry: JsonValue): VendorCall {
	const object = isObject(entry) ? entry : {};
	const fields = isObject(object.function) ? object.function : object;
	return vendorCall(object) ?? { fields, id: idOfCall(object), state: 'proposed' };
}

/** A message's parts without the calls that its list has too, as LangChain's and Vercel's do. */
export function unlistedParts(message: JsonObject): JsonObject[] {
	const listedIds = new Set(listedCalls(message).map((entry) => listedCall(entry).id));
	return partsIn(message).filter((part) => {
		const call = listedIds.size > 0 && vendorCall(part);
		return !call || (call.id !== undefined && !listedIds.has(call.id));
	});
}
