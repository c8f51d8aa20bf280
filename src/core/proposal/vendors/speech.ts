import { isObject, type JsonObject, type JsonValue } from '../../../base/json/value';
import { vendorCall } from './calls';
import { isOthersMessage, isThought, partType, speakerOf, unwrapMessage } from './messages';
import { vendorResult } from './results';

const MAX_NESTING = 12;
const ENVELOPE_KEYS = [
	'choices',
	'candidates',
	'message',
	'content',
	'parts',
	'output',
	'outputs',
	'response',
];
const TEXT_PART = /^(?:(?:output_)?text|refusal)$/;
const SILENT_PART = /^(?:step_start|source(?:_url|_document)?|mcp_list_tools)$/;
/** What an API, or n8n's node for it, puts beside the content where it names no speaker. */
const BOOKKEEPING = new Set(
	`index model usage done done_reason created_at thinking reasoning_content
	merged_response mergedResponse finish_reason finishReason stop_reason stop_sequence
	total_duration load_duration prompt_eval_count prompt_eval_duration eval_count eval_duration`.split(
		/\s+/,
	),
);

/**
 * What the model says in a response or a message of its API: texts, or objects where n8n has parsed
 * them. Thoughts and what tools did are left out. Undefined for a value that is no such envelope.
 */
export function speechIn(value: JsonValue | undefined, depth = 0): JsonValue[] | undefined {
	if (depth > MAX_NESTING) return undefined;
	if (Array.isArray(value)) {
		const said = value.map((entry) => speechInPart(entry, depth + 1));
		// What is not understood beside the rest is kept, so that it is checked.
		return said.some(Boolean) ? said.flatMap((one, index) => one ?? [value[index]]) : undefined;
	}
	return isObject(value) ? speechInObject(unwrapMessage(value), depth + 1) : undefined;
}

function speechInObject(object: JsonObject, depth: number): JsonValue[] | undefined {
	const saidIn = (value: JsonValue | undefined) =>
		speechIn(value, depth) ?? (value === undefined || value === null ? [] : [value]);
	const { content, parts, text, message, refusal, audio } = object;
	if (speakerOf(object) === 'model') {
		const transcript = isObject(audio) ? audio.transcript : undefined;
		// Vercel's version 4 has the same words in `content` and in `parts`.
		const said = [content || (parts ?? text ?? message ?? content), refusal, transcript].flatMap(
			saidIn,
		);
		// A record may have a `role` of "assistant" and keys of its own.
		return said.length > 0 || 'content' in object || 'parts' in object ? said : undefined;
	}
	const key = ENVELOPE_KEYS.find((one) => namesModel(object[one]) || standsAlone(object, one));
	if (key === undefined) return undefined;
	const inner = object[key];
	return typeof inner === 'string' && key !== 'message' ? [inner] : speechIn(inner, depth);
}

/** Whether a value is the model's message, or a list of its messages or of answers that hold one. */
function namesModel(value: JsonValue | undefined): boolean {
	const isMessage = (one: JsonValue | undefined) =>
		isObject(one) && speakerOf(unwrapMessage(one)) === 'model';
	return [value]
		.flat()
		.some((one) => isObject(one) && [one, one.message, one.content].some(isMessage));
}

/** Beside other keys it is one field of a structured reply, all of which is said. */
function standsAlone(object: JsonObject, key: string): boolean {
	return key in object && Object.keys(object).every((one) => one === key || BOOKKEEPING.has(one));
}

function speechInPart(part: JsonValue, depth: number): JsonValue[] | undefined {
	if (!isObject(part)) return undefined;
	const type = partType(part);
	if (
		isOthersMessage(unwrapMessage(part)) ||
		isThought(part) ||
		vendorCall(part) ||
		vendorResult(part) ||
		SILENT_PART.test(type)
	) {
		return [];
	}
	// Bedrock puts a text beside the passages that it cites.
	if (isObject(part.citationsContent)) return speechIn(part.citationsContent.content, depth);
	const text = part.text ?? part.refusal;
	// Gemini's and Bedrock's parts have no type.
	const isUntyped = Object.keys(part).every((key) => key === 'text' || key === 'thoughtSignature');
	if (text !== undefined && (isUntyped || TEXT_PART.test(type))) return [text];
	return speechIn(part, depth);
}
