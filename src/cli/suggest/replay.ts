import { decide } from '../../core/decision';
import { assessCallEvidence } from '../../core/evidence';
import type { Reason, Verdict } from '../../base/finding';
import type { Host } from '../../core/guards/kind';
import { GUARD_KINDS } from '../../core/guards/registry';
import { REDACTED } from '../../base/secrets/redact';
import type { Policy } from '../../core/policy/policy';
import { receiptFindings } from '../../core/receipt/tiers';
import { assessToolCall } from '../../core/tool-call';
import { before, type PastCall } from './history';

export interface Replayed {
	/** What enforcing gave, or would have given. A call in a transcript ran, so it was allowed. */
	was: Verdict;
	verdict: Verdict;
	reasons: Reason[];
	/** The record lacks some of the call's values, so the verdict may be wrong. */
	redacted?: true;
}

const RULE_AREAS = new Set(
	['tool', 'schema', 'argument', 'guard', 'approval'].concat(GUARD_KINDS.map(({ kind }) => kind)),
);

/** Whether a reason follows from the call alone, and so would be found again in its record. */
function isReplayable({ code }: Reason): boolean {
	const needsOriginal = code === 'tool.not-called' || code.startsWith('secrets.');
	return !needsOriginal && RULE_AREAS.has(code.split('.')[0]);
}

/**
 * Decides a past call under another policy, as if that enforced. Undefined if the old decision
 * rested on something that its record does not hold, such as a receipt or a budget.
 */
export function replay(past: PastCall, policy: Policy, host: Host): Replayed | undefined {
	const record = 'record' in past ? past.record : undefined;
	if (record?.reasons?.every(isReplayable) === false) return undefined;

	const { call, findings } = assessToolCall(past.call, policy, host);
	// The earlier gates are taken to pass the call, which leaves the approval that a tier asks for.
	const tier = receiptFindings(policy.riskOf(call.name), [], false);
	findings.push(...tier.filter(({ verdict }) => verdict === 'review'));
	if ('transcript' in past) {
		const transcript = before(past.transcript, past.position);
		const now = past.transcript.runs[past.position].time ?? transcript.runs.at(-1)?.time ?? 0;
		findings.push(...assessCallEvidence({ call }, { policy, transcript, now }).findings);
	}
	const { verdict, reasons } = decide({ findings, checks: [] }, call, 'enforce');
	const redacted = record && JSON.stringify(call.args).includes(REDACTED);
	const was = record?.wouldBe ?? record?.verdict ?? 'allow';
	return { was, verdict, reasons, ...(redacted && { redacted }) };
}
