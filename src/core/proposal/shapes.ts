import { isObject, type JsonObject, type JsonValue } from '../../base/json/value';

/** A call as a model wrote it, before any of its parts is checked. */
export interface CallDraft {
	/** More than one means that the shape names its tool, or its arguments, twice. */
	names: unknown[];
	args: unknown[];
	id?: JsonValue;
	reason?: JsonValue;
	counterPosition?: JsonValue;
}

const PLAIN_KEYS = new Set(
	'action tool name reason counter_position counterPosition id gate'.split(' '),
);

const OTHER_ROLES = new Set<unknown>(['user', 'system', 'developer', 'tool', 'function']);
const OTHER_PARTS = new Set<unknown>(['reasoning', 'tool_result', 'function_call_output']);

/** A thought, a tool's result or someone else's message, whatever it contains. */
export function cannotPropose({ thought, type, role, content, parts }: JsonObject): boolean {
	if (thought === true || OTHER_PARTS.has(type)) return true;
	// Plenty of items have a `role` without being a message.
	return (content ?? parts) !== undefined && OTHER_ROLES.has(role);
}

/** What an object says around a call, which holds for the calls inside it too. */
export function remarksOf(object: JsonObject, outer?: Partial<CallDraft>): Partial<CallDraft> {
	return {
		reason: object.reason ?? outer?.reason,
		counterPosition: object.counter_position ?? object.counterPosition ?? outer?.counterPosition,
	};
}

/** Recognises an object that is itself one call, in any vendor's shape. */
export function draftOf(object: JsonObject, outer?: Partial<CallDraft>): CallDraft | undefined {
	const inner = vendorCall(object);
	const draft = inner === undefined ? plainCall(object) : partsOf(isObject(inner) ? inner : {});
	if (!draft) return undefined;
	const { reason, counterPosition } = remarksOf(object, outer);
	draft.id = object.call_id ?? object.id ?? draft.id;
	draft.reason = reason;
	draft.counterPosition = counterPosition;
	return draft;
}

function vendorCall(object: JsonObject): JsonValue | undefined {
	if (object.method === 'tools/call') return object.params ?? null;
	if (object.type === 'tool_use' || object.type === 'function_call') return object;
	if (isObject(object.function) && 'arguments' in object.function) return object.function;
	return [object.functionCall, object.function_call].find(isObject);
}

function partsOf(object: JsonObject): CallDraft {
	const names: unknown[] = [];
	const args: unknown[] = [];
	if (typeof object.action === 'string') names.push(object.action);
	if (typeof object.name === 'string') names.push(object.name);
	if (typeof object.tool === 'string') names.push(object.tool);
	if (object.arguments !== undefined) args.push(object.arguments);
	if (object.args !== undefined) args.push(object.args);
	// Plenty of items have a `name` and an `input` text without being a call.
	if (object.type === 'tool_use' ? 'input' in object : holdsObject(object.input)) {
		args.push(object.input);
	}
	return { names, args, id: object.id };
}

function holdsObject(value: JsonValue | undefined): boolean {
	return isObject(value) || (typeof value === 'string' && /^\s*\{/.test(value));
}

function plainCall(object: JsonObject): CallDraft | undefined {
	const draft = partsOf(object);
	if (draft.args.length > 0) {
		return draft.names.length > 0 || isObject(object.arguments) ? draft : undefined;
	}
	// With no arguments, only a proposal's own keys tell it from a record that has an `action`.
	const named = typeof object.action === 'string' || typeof object.tool === 'string';
	return named && Object.keys(object).every((key) => PLAIN_KEYS.has(key)) ? draft : undefined;
}

const CALL_KEY = /\b(?:action|tool|tool_calls|function_call|functionCall)\\?["']?\s*:|tools\/call/;
const NAME_KEY = /\bname\\?["']?\s*:/;
const ARGUMENTS_KEY = /\b(?:arguments|args|input)\\?["']?\s*:/;

/** Whether JSON that does not parse was meant as a call, rather than being part of a reply. */
export function looksLikeCall(json: string): boolean {
	return CALL_KEY.test(json) || (NAME_KEY.test(json) && ARGUMENTS_KEY.test(json));
}
