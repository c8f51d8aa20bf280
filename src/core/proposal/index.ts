import { selector } from '../../base/json/path';
import { isObject, type JsonObject, type JsonValue } from '../../base/json/value';
import { quote } from '../../base/text';
import { readDraft } from './draft';
import { ProposalReader } from './reader';
import { outputIn, replyIn } from './reply';
import { holdsStrayCall } from './stray-call';
import type { Reading } from './types';
import { unknownForm, unreadable } from './unreadable';

export const DEFAULT_MAX_BYTES = 2 ** 20;

export interface ReadOptions {
	/** The path of the field that holds the model's output. Without it, the item is searched. */
	field?: string;
	maxBytes?: number;
}

/** Reads a model's output: one reading per call, or else a reply, or why it cannot be read. */
export function readProposals(item: JsonObject, options: ReadOptions = {}): Reading[] {
	const { field, maxBytes = DEFAULT_MAX_BYTES } = options;
	const output = field === undefined ? payloadOf(item) : selector(field)(item)[0]?.value;
	if (output === undefined) {
		const message = `The item has no field ${quote(field)}. Name the field that holds the model's output.`;
		return [unreadable('proposal.missing', message)];
	}
	const reader = new ProposalReader(maxBytes);
	const calls = reader.find(output);
	if (calls.length > 0 || reader.snapshots.problem) return reader.withinLimits(calls);
	const given = isObject(output) && field === undefined ? outputIn(output) : output;
	if (holdsStrayCall(given)) return [unknownForm()];
	return reader.withinLimits([{ kind: 'reply', output: reader.snapshots.copy(replyIn(given)) }]);
}

/** A Webhook node's item wraps what was sent. */
function payloadOf(item: JsonObject): JsonValue {
	return item.webhookUrl !== undefined && item.body !== undefined ? item.body : item;
}

/** Reads a call whose parts are given one by one, as a mapping or a function call gives them. */
export function readCall(
	parts: { name: unknown; args: unknown; reason?: JsonValue; counterPosition?: JsonValue },
	maxBytes = DEFAULT_MAX_BYTES,
): Reading {
	const { name, args, ...remarks } = parts;
	const reader = new ProposalReader(maxBytes);
	const reading = readDraft({ names: [name], args: [args] }, remarks, reader.snapshots);
	return reader.withinLimits([reading])[0];
}
