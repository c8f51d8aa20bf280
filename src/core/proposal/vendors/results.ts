import { isObject, type JsonObject, type JsonValue } from '../../../base/json/value';
import { idOfCall } from './calls';
import { partType } from './messages';

/** What a tool returned, in the format of a model's API. */
export interface VendorResult {
	value: JsonValue;
	/** The object that holds the value. It names the call, and may say that it failed. */
	holder: JsonObject;
	failed?: boolean;
}

const RESULT_TYPE = /(?:^|_)(?:tool_(?:result|error)|call_(?:output|result)|function_result)$/;
/** The keys under which Gemini's response holds the tool's own, by its documentation or by habit. */
const RESPONSE_KEYS = new Set(['output', 'result', 'content']);

/** Recognises a part that is one tool's result, by its structure. */
export function vendorResult(part: JsonObject): VendorResult | undefined {
	const gemini = part.functionResponse ?? part.function_response;
	if (isObject(gemini)) return { value: geminiValue(gemini.response), holder: gemini };
	const code = part.codeExecutionResult ?? part.code_execution_result;
	if (isObject(code)) {
		const holder = { name: 'code_execution' };
		return { value: code.output ?? null, holder, failed: code.outcome !== 'OUTCOME_OK' };
	}
	const { toolResult: bedrock } = part;
	if (isObject(bedrock) && Array.isArray(bedrock.content)) {
		const values = bedrock.content.map((block) =>
			isObject(block) ? (block.json ?? block.text ?? block) : block,
		);
		return { value: values.length === 1 ? values[0] : values, holder: bedrock };
	}
	const type = partType(part);
	if (type === '' || !RESULT_TYPE.test(type)) return undefined;
	const value = part.content ?? part.output ?? part.result ?? part.error ?? null;
	if ('toolCallId' in part && isObject(part.output)) return vercelResult(part.output, part);
	return { value, holder: part, failed: type === 'tool_error' };
}

/** The result that stands in the very part of a call that has run, if any does. */
export function resultWithin(part: JsonObject): VendorResult | undefined {
	const holder = isObject(part.toolInvocation) ? part.toolInvocation : part;
	const { error, errorText, output, outputs, result, results, info, state } = holder;
	const failed = state === 'output-error' || state === 'output-denied';
	const value = [error, errorText, output, outputs, result, results, info].find(
		(one) => one !== undefined && one !== null,
	);
	// Anthropic's and Gemini's results follow in a part of their own.
	const endsHere = failed || value !== undefined || 'status' in holder;
	if (!endsHere) return undefined;
	return { value: value ?? null, holder, failed: failed || holder.preliminary === true };
}

/** The ids of the calls that some parts answer. */
export function answeredIds(parts: JsonObject[]): Set<JsonValue | undefined> {
	const results = parts.flatMap((part) => vendorResult(part) ?? []);
	return new Set(results.map(({ holder }) => idOfCall(holder)).filter(Boolean));
}

function geminiValue(response: JsonValue = null): JsonValue {
	const entries = isObject(response) ? Object.entries(response) : [];
	return entries.length === 1 && RESPONSE_KEYS.has(entries[0][0]) ? entries[0][1] : response;
}

/** A message for the model wraps the output. A step of `generateText` has it bare. */
function vercelResult(output: JsonObject, holder: JsonObject): VendorResult {
	const failed = /^(?:error_(?:text|json)|execution_denied)$/.test(partType(output));
	const isWrapped =
		'value' in output && (failed || /^(?:text|json|content)$/.test(partType(output)));
	return { value: isWrapped ? output.value : output, holder, failed };
}
