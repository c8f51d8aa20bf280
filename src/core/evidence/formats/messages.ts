import type { Finding } from '../../../base/finding';
import { isObject, type JsonObject } from '../../../base/json/value';
import { idOfCall, listedCall, unlistedParts } from '../../proposal/vendors/calls';
import {
	listedCalls,
	objectsAmong,
	partsIn,
	speakerOf,
	unwrapMessage,
} from '../../proposal/vendors/messages';
import { vendorResult } from '../../proposal/vendors/results';
import type { Transcript } from '../../run';
import { recordCall, recordPart, recordResult } from './parts';
import { Recorder } from './recorder';
import { transcriptEntries, unreadableRuns } from './shared';

/** Gemini's and Bedrock's have no type. */
const TEXT_BLOCKS = new Set<unknown>(['text', 'input_text', undefined]);

/** Reads the messages of a model's API or of an SDK. docs/formats.md lists them. */
export function readMessages(value: unknown): Transcript | Finding {
	const entries = transcriptEntries(value, 'messages');
	if (!Array.isArray(entries)) return entries;
	const recorder = new Recorder();
	for (const [index, entry] of entries.entries()) {
		const message = unwrapMessage(entry);
		const { role, type, parts } = message;
		// Gemini takes a message without a role for the user's.
		const speaker =
			role === undefined && type === undefined && Array.isArray(parts)
				? 'user'
				: speakerOf(message);
		if (speaker === 'model') readModel(message, recorder);
		else if (speaker === 'user') readUser(message, recorder);
		else if (speaker === 'tool') readTool(message, recorder);
		else if (speaker === 'system' || typeof role === 'string') continue;
		else if (typeof type === 'string') recordPart(message, recorder);
		else return unreadableRuns(`messages[${index}] has neither a role nor a type.`);
	}
	return recorder.transcript();
}

function readModel(message: JsonObject, recorder: Recorder): void {
	recorder.startRound();
	const listed = listedCalls(message).filter(isObject);
	for (const entry of listed) recordPart(entry, recorder, listedCall(entry));
	// OpenAI's older `function_call` stands in the message itself, whose id is not the call's.
	for (const holder of [message, message.additional_kwargs].filter(isObject)) {
		if (listed.length === 0 && isObject(holder.function_call)) {
			recordCall({ fields: holder.function_call, state: 'proposed' }, recorder);
		}
	}
	for (const part of unlistedParts(message)) recordPart(part, recorder);
}

function readUser(message: JsonObject, recorder: Recorder): void {
	const parts = partsIn(message);
	const hasResults = recordResults(message, recorder);
	const texts = parts.filter(({ type }) => TEXT_BLOCKS.has(type)).map(({ text }) => text);
	for (const text of new Set([message.content, message.message, ...texts])) {
		if (typeof text === 'string') recorder.userSays(text);
	}
	if (!hasResults) recorder.startTurn();
}

function readTool(message: JsonObject, recorder: Recorder): void {
	// A message's own id is not its call's.
	const holder = { ...message, id: null };
	// Cohere's version 1 repeats each call beside its outputs.
	const cohere = objectsAmong(message.tool_results ?? message.toolResults);
	for (const { call = null, outputs = null } of cohere) {
		recorder.startRound();
		const name = recordCall(listedCall(call), recorder) ?? null;
		const value = Array.isArray(outputs) && outputs.length === 1 ? outputs[0] : outputs;
		recordResult({ value, holder: { name } }, recorder);
	}
	// Where the message names its call, all of its content is that tool's, whatever it looks like.
	if (cohere.length > 0 || (!idOfCall(holder) && recordResults(message, recorder))) return;
	recordResult({ value: message.content ?? null, holder }, recorder);
}

/** Records the results among a message's parts, and tells whether there were any. */
function recordResults(message: JsonObject, recorder: Recorder): boolean {
	const { timestamp = null, created_at = null } = message;
	const results = partsIn(message).flatMap((part) => vendorResult(part) ?? []);
	for (const result of results) {
		recordResult({ ...result, holder: { timestamp, created_at, ...result.holder } }, recorder);
	}
	return results.length > 0;
}
