import { assessCounterPosition } from '../../core/counter-position';
import type { Assessment } from '../../core/decision';
import { assessCallEvidence, runSucceeded, type EvidenceContext } from '../../core/evidence';
import type { Run } from '../../core/run';
import type { Host } from '../../core/guards/kind';
import { outcomeRecord } from '../outcome';
import type { Policy } from '../../core/policy/policy';
import type { Call, Reading } from '../../core/proposal/types';
import { callDigest } from '../../base/digest';
import { reasons } from '../../core/receipt/reasons';
import type { AuditRecord, RecordOrigin, RecordSubject } from '../../core/record';
import { quote } from '../../base/text';
import { assessToolCall } from '../../core/tool-call';
import { failure, refusal, type GateAssessment } from './gate';

export interface LoopContext extends EvidenceContext {
	host: Host;
	/** The counter-positions of this loop. */
	seen: Record<string, string>;
}

/**
 * All three gates at once, for a call that an agent makes directly. They run in one step here,
 * so a risk tier asks for the checks themselves instead of their receipts. It never throws.
 */
export function assessInLoop(reading: Reading, context: LoopContext): GateAssessment {
	if (reading.kind === 'unreadable') return refusal(reading.finding);
	if (reading.kind === 'reply') return refusal(failure('A tool was run without a call.'));
	try {
		const { policy, host, seen } = context;
		const rules = assessToolCall(reading.proposal.call, policy, host);
		const { call } = rules;
		const proposal = { ...reading.proposal, call };
		const risk = policy.riskOf(call.name);
		const evidence = assessCallEvidence(proposal, context);
		const parts: Assessment[] = [rules, evidence];
		if (risk !== 'low') parts.push(assessCounterPosition(proposal, seen));

		const findings = parts.flatMap((part) => part.findings);
		if (risk === 'high' && evidence.checks.length === 0) {
			const message = `${quote(call.name)} is a high risk tool, but has no evidence rule. Give it one.`;
			findings.push(reasons.finding('receipt.missing', message));
		}
		if (risk === 'high') {
			findings.push(reasons.finding('approval.required', 'A high risk call needs an approval.'));
		}
		return { ...evidence, call, findings, checks: parts.flatMap((part) => part.checks) };
	} catch (error) {
		return refusal(failure(error), reading);
	}
}

/** What a decision in the loop was about. `call` is the call as it was checked. */
export function loopSubject(callId: string, reading: Reading, call?: Call): RecordSubject {
	const counterPosition = reading.kind === 'call' ? reading.proposal.counterPosition : undefined;
	return { callId, callDigest: call && callDigest(call), counterPosition };
}

/** The record of a run in the loop. It has failed if it threw, or could not serve as evidence. */
export function loopOutcome(
	origin: RecordOrigin,
	callId: string,
	run: Run,
	policy: Policy,
): AuditRecord {
	const isError = run.isError || !runSucceeded(run, policy);
	return outcomeRecord(origin, callId, { ...run, isError });
}
