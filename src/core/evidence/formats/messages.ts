import type { Finding } from '../../../base/finding';
import { isObject, type JsonObject, type JsonValue } from '../../../base/json/value';
import type { Run, Transcript } from '../../run';
import { Recorder } from './recorder';
import { argumentsOf, entriesOf, nonEmptyText, unreadableRuns } from './shared';

const CALL_BLOCKS = new Set<unknown>(['tool_use', 'server_tool_use', 'mcp_tool_use']);
const TEXT_BLOCKS = new Set<unknown>(['text', 'input_text']);

/** Reads an OpenAI (Chat Completions or Responses) or Anthropic transcript. */
export function readMessages(value: unknown): Transcript | Finding {
	const messages = entriesOf(value, 'messages');
	if (!Array.isArray(messages)) return messages;
	const recorder = new Recorder();
	for (const [index, message] of messages.entries()) {
		if (typeof message.role === 'string') readMessage(message, recorder);
		else if (typeof message.type === 'string') readResponsesItem(message, recorder);
		else return unreadableRuns(`messages[${index}] has neither a role nor a type.`);
	}
	return recorder.transcript();
}

function readMessage(message: JsonObject, recorder: Recorder): void {
	const { role, content = null } = message;
	if (role === 'assistant') readAssistant(message, recorder);
	else if (role === 'user') readUser(message, recorder);
	else if (role === 'tool' || role === 'function') {
		recorder.answer(
			nonEmptyText(message.tool_call_id),
			outcome(content, message),
			nonEmptyText(message.name),
		);
	}
}

function readAssistant(message: JsonObject, recorder: Recorder): void {
	recorder.startRound();
	for (const call of [...objectsIn(message.tool_calls), ...objectsIn([message.function_call])]) {
		const { name, arguments: args, input } = [call.function, call.custom].find(isObject) ?? call;
		recorder.call(name, argumentsOf(args ?? input), nonEmptyText(call.id));
	}
	for (const block of objectsIn(message.content)) {
		if (CALL_BLOCKS.has(block.type)) {
			recorder.call(block.name, argumentsOf(block.input), nonEmptyText(block.id));
		} else if (nonEmptyText(block.type)?.endsWith('_tool_result')) {
			// Anthropic's servers run these tools, and put the results in the assistant's turn.
			recorder.answer(nonEmptyText(block.tool_use_id), outcome(block.content, block));
		}
	}
}

function readUser(message: JsonObject, recorder: Recorder): void {
	const blocks = objectsIn(message.content);
	const results = blocks.filter(({ type }) => type === 'tool_result');
	for (const block of results) {
		recorder.answer(
			nonEmptyText(block.tool_use_id),
			outcome(block.content, { ...message, ...block }),
		);
	}
	const texts = blocks.filter(({ type }) => TEXT_BLOCKS.has(type)).map(({ text }) => text);
	for (const text of [message.content, ...texts]) {
		if (typeof text === 'string') recorder.userSays(text);
	}
	if (results.length === 0) recorder.startTurn();
}

function readResponsesItem(item: JsonObject, recorder: Recorder): void {
	const id = nonEmptyText(item.call_id) ?? nonEmptyText(item.id);
	switch (item.type) {
		case 'function_call':
		case 'custom_tool_call':
			return recorder.call(item.name, argumentsOf(item.arguments ?? item.input), id);
		case 'function_call_output':
		case 'custom_tool_call_output':
			return recorder.answer(id, outcome(item.output, item));
		case 'mcp_call':
			recorder.call(item.name, argumentsOf(item.arguments), id);
			return recorder.answer(id, outcome(item.error ?? item.output, item));
		case 'file_search_call':
			recorder.call('file_search', { queries: item.queries ?? [] }, id);
			return recorder.answer(id, outcome(item.results, item));
	}
}

function outcome(
	result: JsonValue | undefined,
	holder: JsonObject,
): Pick<Run, 'result' | 'isError' | 'time'> {
	const failed =
		holder.is_error === true ||
		holder.isError === true ||
		Boolean(holder.error) ||
		holder.status === 'error' ||
		holder.status === 'failed';
	const time = timeOf(holder.timestamp ?? holder.created_at);
	return {
		result: result ?? null,
		...(failed && { isError: true }),
		...(Number.isFinite(time) && { time }),
	};
}

/** As milliseconds this is 1973, and as seconds it is the year 5138. */
const SMALLEST_MILLISECONDS = 1e11;

function timeOf(stamp: JsonValue | undefined): number {
	if (typeof stamp === 'number') return stamp < SMALLEST_MILLISECONDS ? stamp * 1000 : stamp;
	return typeof stamp === 'string' ? Date.parse(stamp) : NaN;
}

function objectsIn(value: unknown): JsonObject[] {
	return Array.isArray(value) ? value.filter(isObject) : [];
}
