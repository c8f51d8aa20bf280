import { runFailed } from '../core/evidence/outcome';
import { NO_RULES } from '../core/policy/policy';
import type { RunOwner } from '../store/store';
import type { Run } from '../core/run';
import { redactSecrets, redactText } from '../base/secrets/redact';
import { newId } from '../base/id';
import { Snapshots } from '../base/json/snapshot';
import type { JsonValue } from '../base/json/value';
import { callDigest } from '../base/digest';
import { RECORD_VERSION, type AuditRecord, type RecordOrigin } from '../core/record';
import { clip } from '../base/text';
import { runWithAction } from './actions';

const MAX_RESULT_LENGTH = 10_000;
const MAX_EVIDENCE_BYTES = 4 * 2 ** 20;

/** As much of what a tool returned as JSON can carry, to keep as evidence. */
export function resultOf(returned: unknown): JsonValue {
	try {
		return new Snapshots(MAX_EVIDENCE_BYTES).copy(returned);
	} catch {
		return null;
	}
}

/** A released call that has run. */
export interface FinishedRun {
	callId: string;
	run: Run;
	/** Where the workflow's author says that it worked, whatever its result looks like. */
	succeeded?: boolean;
	/** It was released, and nothing tells whether it ran. */
	isUnknown?: boolean;
	/** Keeps the run as evidence for these requests. */
	conversation?: RunOwner;
	/** What is kept in the run's place, such as the runs of a sub-agent that it started. */
	evidence?: Run[];
}

/** The record of what a released call did, with its secrets redacted and a long result cut short. */
export function outcomeRecord(
	origin: RecordOrigin,
	{ callId, run, succeeded, isUnknown }: FinishedRun,
	policy = NO_RULES,
): AuditRecord {
	const { tool: name, args, result } = run;
	const failed = !succeeded && runFailed(runWithAction(run), policy);
	const status = isUnknown ? 'unknown' : failed ? 'failed' : 'succeeded';
	return {
		version: RECORD_VERSION,
		id: newId(),
		kind: 'outcome',
		...origin,
		callId,
		call: { name: redactText(name), args: redactSecrets(args) },
		callDigest: callDigest({ name, args }),
		outcome: { status, result: shortened(redactSecrets(result)) },
	};
}

function shortened(result: JsonValue): JsonValue {
	const text = JSON.stringify(result);
	return text.length > MAX_RESULT_LENGTH ? clip(text, MAX_RESULT_LENGTH) : result;
}
