import type { Transcript } from '../../core/run';
import { isTranscript, readTranscript } from '../../core/evidence/transcript';
import { isObject, type JsonObject } from '../../base/json/value';
import type { Call } from '../../core/proposal/types';
import type { AuditRecord } from '../../core/record';

/** A call that an agent once made: a decision in the audit trail, or a run in a transcript. */
export type PastCall = { call: Call; conversation: string } & (
	| { record: AuditRecord }
	| { transcript: Transcript; position: number }
);

/** The gates that apply the tools' rules. The others would count each call again. */
const RULE_GATES = new Set<unknown>(['enforceToolCall', 'protectTools', 'library']);

export function callsInRecord(record: AuditRecord): PastCall[] {
	const { kind, gate, call, executionId, id } = record;
	if (kind !== 'decision' || !call || !RULE_GATES.has(gate)) return [];
	return [{ call, record, conversation: executionId ?? id }];
}

/** Reads a line of an export, a record or a transcript. Otherwise it answers with the cause. */
export function callsInItem(item: JsonObject, conversation: string): PastCall[] | string {
	const isExportHeader = item.format === 'agent-gates-trail';
	if (isExportHeader) return [];
	const record = isObject(item.record) ? item.record : item;
	if (isRecord(record)) return callsInRecord(record);
	if (item.messages === undefined && item.intermediateSteps === undefined) {
		return 'It is neither an audit record nor a transcript with messages or intermediateSteps.';
	}
	const transcript = readTranscript(item);
	if (!isTranscript(transcript)) return transcript.message;
	return transcript.runs.map(({ tool, args }, position) => ({
		call: { name: tool, args },
		conversation,
		transcript,
		position,
	}));
}

/** What had been recorded when a call in a transcript was made. */
export function before({ runs, userTexts }: Transcript, position: number): Transcript {
	return { runs: runs.slice(0, position), userTexts };
}

/** Checks the fields that drafting and replaying read. */
function isRecord(value: object): value is AuditRecord {
	const { kind, id, call, reasons = [] } = value as JsonObject;
	const isCall = isObject(call) && typeof call.name === 'string' && isObject(call.args);
	return (
		typeof kind === 'string' &&
		typeof id === 'string' &&
		(call === undefined || isCall) &&
		Array.isArray(reasons) &&
		reasons.every((reason) => isObject(reason) && typeof reason.code === 'string')
	);
}
