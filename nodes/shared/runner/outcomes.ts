import { decide, type Decision, type GateName } from '../../../src/core/decision';
import type { Policy } from '../../../src/core/policy/policy';
import type { CallContext } from '../../../src/core/receipt/carried';
import { callDigest } from '../../../src/base/digest';
import { decisionRecord, type AuditRecord, type RecordOrigin } from '../../../src/core/record';
import type { Batch, Case } from './types';

/** A decided case. */
export interface Outcome {
	of: Case;
	decision: Decision;
	/** What goes on with the call: its own remarks, and the evidence of this or an earlier gate. */
	context: CallContext;
	record: AuditRecord;
}

/** Without a policy the mode is unknown, so the gate enforces. */
export function decideCases(
	cases: Case[],
	gate: GateName,
	batch: Batch,
	policy?: Policy,
): Outcome[] {
	const { workflow, executionId, node, now } = batch;
	const time = new Date(now).toISOString();
	const policyDigest = policy?.digest;
	const origin: RecordOrigin = { time, workflow, executionId, node, gate, policyDigest };

	return cases.map((of) => {
		const { reading, assessment, callId, carried } = of;
		const decision = decide(assessment, assessment.call, policy?.mode ?? 'enforce');
		if (carried?.evidence) decision.evidence ??= carried.evidence;
		const proposal = reading?.kind === 'call' ? reading.proposal : undefined;
		const subject = {
			callId,
			callDigest: decision.call && callDigest(decision.call),
			premise: proposal?.reason,
			counterPosition: proposal?.counterPosition,
			evidence: decision.evidence,
			reply: reading?.kind === 'reply' ? reading.output : undefined,
		};
		return { of, decision, context: subject, record: decisionRecord(origin, subject, decision) };
	});
}
