import { MAX_DEPTH, parseJson } from '../../base/json/parse';
import type { Snapshots } from '../../base/json/snapshot';
import { describeType, isObject, type JsonObject, type JsonValue } from '../../base/json/value';
import { canonicalJson } from '../../base/digest';
import { quote } from '../../base/text';
import type { CallDraft, DraftRemarks } from './shapes';
import type { Proposal, Reading } from './types';
import { unparsed, unreadable } from './unreadable';

/** The argument that carries a counter-position where a model's API has no other place for it. */
export const COUNTER_POSITION_ARGUMENT = 'counter_position';

const MAX_NAME_LENGTH = 256;

/** Checks a draft's parts, and copies them into a proposal. */
export function readDraft(draft: CallDraft, remarks: DraftRemarks, snapshots: Snapshots): Reading {
	const [name] = draft.names;
	if (typeof name !== 'string' || name === '' || name.length > MAX_NAME_LENGTH) {
		const message = `The call needs a tool name of 1 to ${MAX_NAME_LENGTH} characters.`;
		return unreadable('proposal.malformed', message);
	}
	if (draft.names.some((other) => other !== name)) {
		const names = draft.names.map((other) => quote(other)).join(' and ');
		return unreadable('proposal.ambiguous', `The call names both ${names} as its tool.`);
	}

	let args: JsonObject | undefined;
	for (const written of draft.args) {
		const read = readArguments(snapshots.copy(written, 1));
		if ('failure' in read) return read.failure;
		if (args && canonicalJson(args) !== canonicalJson(read.args)) {
			return unreadable('proposal.ambiguous', 'The call has two different sets of arguments.');
		}
		args = read.args;
	}
	args ??= {};

	const proposal: Proposal = { call: { name, args } };
	const { id } = draft;
	const { reason, counterPosition, markup } = remarks;
	if (typeof id === 'string' || typeof id === 'number') proposal.call.id = `${snapshots.copy(id)}`;
	if (typeof reason === 'string' && reason !== '') proposal.reason = `${snapshots.copy(reason)}`;
	if (markup) proposal.markup = true;
	if (counterPosition !== undefined) {
		proposal.counterPosition = snapshots.copy(counterPosition, 1);
	} else if (COUNTER_POSITION_ARGUMENT in args) {
		proposal.counterPosition = args[COUNTER_POSITION_ARGUMENT];
		delete args[COUNTER_POSITION_ARGUMENT];
	}
	return { kind: 'call', proposal };
}

function readArguments(written: JsonValue): { args: JsonObject } | { failure: Reading } {
	let value = written;
	if (typeof written === 'string') {
		// OpenAI sends the arguments as JSON text, and an empty text where there are none.
		const parsed = parseJson(written.trim() || '{}', MAX_DEPTH - 1);
		if ('problem' in parsed) return { failure: unparsed(parsed) };
		value = parsed.value;
	}
	if (value === null || isObject(value)) return { args: value ?? {} };
	const message = `The arguments are ${describeType(value)}, but must be an object.`;
	return { failure: unreadable('proposal.malformed', message) };
}
