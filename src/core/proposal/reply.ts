import { isObject, type JsonObject, type JsonValue } from '../../base/json/value';
import { scanText } from './scan-text';

const NOT_THE_REPLY = ['gate', 'intermediateSteps', 'messages'];

/** What the model said, in an item that proposes no call. */
export function replyIn(item: JsonObject): JsonValue {
	const said = item.output ?? item.text ?? spokenIn(item);
	if (said !== undefined) return asReply(said);
	// A chain with an output parser puts the model's keys at the top of the item.
	const rest = Object.entries(item).filter(([key]) => !NOT_THE_REPLY.includes(key));
	return rest.length > 0 ? Object.fromEntries(rest) : null;
}

export function asReply(output: JsonValue): JsonValue {
	return typeof output === 'string' ? scanText(output).visible : output;
}

/** The text of a chat API's response. */
function spokenIn(item: JsonObject): string | undefined {
	const [answer = item] = [item.choices, item.candidates].flat().filter(isObject);
	const message = [answer.message, answer.content, answer].find(
		(value) => isObject(value) && (value.role === 'assistant' || value.role === 'model'),
	);
	if (!isObject(message)) return undefined;
	return [message.content ?? message.parts]
		.flat()
		.map((part) => (isObject(part) && part.thought !== true ? part.text : part))
		.filter((text) => typeof text === 'string')
		.join('\n');
}
