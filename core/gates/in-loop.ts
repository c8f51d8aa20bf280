import { assessCounterPosition } from '../counter-position';
import type { Assessment } from '../decision';
import { assessCallEvidence, type EvidenceContext } from '../evidence';
import type { Host } from '../guards/kind';
import type { Reading } from '../proposal/types';
import { reasons } from '../receipt/reasons';
import { quote } from '../text';
import { assessToolCall } from '../tool-call';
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
