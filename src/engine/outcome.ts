import { contentOf } from '../core/evidence/result/content';
import { failureIn } from '../core/evidence/result/failure';
import type { Run } from '../core/run';
import { readToolName } from '../core/evidence/tools';
import { lemma } from '../core/evidence/verbs';
import { redactSecrets, redactText } from '../base/secrets/redact';
import { newId } from '../base/id';
import { Snapshots } from '../base/json/snapshot';
import type { JsonValue } from '../base/json/value';
import { callDigest } from '../base/digest';
import { RECORD_VERSION, type AuditRecord, type RecordOrigin } from '../core/record';
import { clip } from '../base/text';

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

/** Whether a result says that its call failed. An empty one does not: many writes answer nothing. */
export function reportsError(run: Run): boolean {
	const { value, flagged } = contentOf(run);
	const { reads, lemmas } = readToolName(run.tool);
	const askedFor = (status: string) =>
		lemmas.has(lemma(status.toLowerCase())) || Object.values(run.args).includes(status);
	const effect = reads ? 'read' : 'write';
	return flagged || failureIn(value, { effect, askedFor }) === 'error';
}

/** The record of what a released call did, with its secrets redacted and a long result cut short. */
export function outcomeRecord(origin: RecordOrigin, callId: string, run: Run): AuditRecord {
	const { tool: name, args, result, isError } = run;
	return {
		version: RECORD_VERSION,
		id: newId(),
		kind: 'outcome',
		...origin,
		callId,
		call: { name: redactText(name), args: redactSecrets(args) },
		callDigest: callDigest({ name, args }),
		outcome: { status: isError ? 'failed' : 'succeeded', result: shortened(redactSecrets(result)) },
	};
}

function shortened(result: JsonValue): JsonValue {
	const text = JSON.stringify(result);
	return text.length > MAX_RESULT_LENGTH ? clip(text, MAX_RESULT_LENGTH) : result;
}
