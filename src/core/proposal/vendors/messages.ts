import { isObject, type JsonObject, type JsonValue } from '../../../base/json/value';

export type Speaker = 'model' | 'user' | 'tool' | 'system';

const SPEAKERS = new Map(
	Object.entries({
		model: ['assistant', 'model', 'ai', 'chatbot'],
		user: ['user', 'human'],
		tool: ['tool', 'function', 'ipython'],
		system: ['system', 'developer'],
	}).flatMap(([speaker, names]) => names.map((name) => [name, speaker as Speaker])),
);

/** A message as itself, if LangChain has serialised or stored it. Anything else stays as it is. */
export function unwrapMessage(object: JsonObject): JsonObject {
	const { lc, id, kwargs, type, data } = object;
	if (lc !== undefined && Array.isArray(id) && isObject(kwargs)) {
		return { ...kwargs, type: id.at(-1) ?? null };
	}
	const isStored = isObject(data) && 'content' in data && speakerNamed(type) !== undefined;
	return isStored ? { ...data, type } : object;
}

/** Who speaks in a message. Undefined for an object that is no message. */
export function speakerOf(message: JsonObject): Speaker | undefined {
	const { role, type } = message;
	const hasContent = (message.content ?? message.parts) !== undefined;
	const speaker = speakerNamed(role);
	// Plenty of records have a `role` of "user". Cohere's version 1 writes its roles in capitals.
	const isCohere = (role === 'USER' || role === 'SYSTEM') && 'message' in message;
	const isResult = speaker === 'tool' && !('arguments' in message || 'args' in message);
	if (speaker === 'model' || isResult || (speaker && (hasContent || isCohere))) {
		return speaker;
	}
	if (hasContent || type === 'human' || (type === 'tool' && 'tool_call_id' in message)) {
		return (
			speakerNamed(type) ?? (role === undefined && 'tool_call_id' in message ? 'tool' : undefined)
		);
	}
	return undefined;
}

/** Whether it is the message of a user, a tool or the system. */
export function isOthersMessage(object: JsonObject): boolean {
	return (speakerOf(object) ?? 'model') !== 'model';
}

/** LangChain's classes are named as its types are: `ai` is `AIMessage` or `AIMessageChunk`. */
function speakerNamed(name: JsonValue | undefined): Speaker | undefined {
	if (typeof name !== 'string' || name.length > 30) return undefined;
	return SPEAKERS.get(name.toLowerCase().replace(/message(?:chunk)?$/, ''));
}

/** The calls that a message lists beside its content, each of any shape. */
export function listedCalls(message: JsonObject): JsonValue[] {
	// LangChain keeps the vendor's own list too, and its older versions only that.
	const { additional_kwargs: vendors } = message;
	const calls = callsListedIn(message);
	return calls.length === 0 && isObject(vendors) ? callsListedIn(vendors) : calls;
}

function callsListedIn({ tool_calls, toolCalls, functionCalls, toolInvocations }: JsonObject) {
	if (!(tool_calls || toolCalls || functionCalls || toolInvocations)) return [];
	const lists = [tool_calls, toolCalls, functionCalls, toolInvocations];
	return lists.flatMap((list) => (Array.isArray(list) ? list : []));
}

/** The blocks of a message's content. */
export function partsIn(message: JsonObject): JsonObject[] {
	return objectsAmong(message.content).concat(objectsAmong(message.parts));
}

export function objectsAmong(list: JsonValue | undefined): JsonObject[] {
	return Array.isArray(list) ? list.filter(isObject) : [];
}

/** A part's type in one spelling: vendors write `tool_call`, `tool-call` and `function.call`. */
export function partType({ type }: JsonObject): string {
	return typeof type === 'string' && type.length < 300 ? type.replace(/[-.]/g, '_') : '';
}

const THOUGHTS = ['reasoning', 'thought', 'thinking', 'redacted_thinking'];

export function isThought(part: JsonObject): boolean {
	return (
		part.thought === true || isObject(part.reasoningContent) || THOUGHTS.includes(partType(part))
	);
}
