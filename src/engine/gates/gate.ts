import type { Assessment, GateName } from '../../core/decision';
import type { EvidenceContext } from '../../core/evidence';
import type { Finding } from '../../base/finding';
import type { Host } from '../../core/guards/kind';
import type { JsonObject } from '../../base/json/value';
import type { Policy } from '../../core/policy/policy';
import { reasons as proposalReasons } from '../../core/proposal/reasons';
import type { Call, Proposal, Reading, Reply } from '../../core/proposal/types';
import type { Receipt } from '../../core/receipt/receipt';
import { messageOf } from '../../base/text';
import { reasons } from '../reasons';

/** What a gate knows beside the reading. Each gate uses its own part. */
export interface GateContext {
	policy: Policy;
	host: Host;
	now: number;
	/** All that the item proposes, the reading included. */
	readings: readonly Reading[];
	/** Whether a reply has an output of its own to leave by. */
	routeReplies: boolean;
	/** Earlier gates' verified receipts, and whether a release has used them up. */
	receipts: readonly Receipt[];
	spent: boolean;
	/** The counter-positions of this execution. */
	seen: Record<string, string>;
	/** Called only where a rule needs it, since reading a transcript takes time. */
	evidence(): { transcript: EvidenceContext['transcript']; trusted?: JsonObject };
}

export interface GateAssessment extends Assessment {
	/** The call as it was checked, which is the only one that may be released. */
	call?: Call;
}

export interface Gate {
	name: GateName;
	assessCall(proposal: Proposal, context: GateContext): GateAssessment;
	assessReply(reply: Reply, context: GateContext): Assessment;
}

/** Runs a gate on one reading. It never throws: an error blocks. */
export function assess(gate: Gate, reading: Reading, context: GateContext): GateAssessment {
	try {
		if (reading.kind === 'call') return gate.assessCall(reading.proposal, context);
		if (reading.kind === 'reply') return gate.assessReply(reading, context);
		return refusal(reading.finding, reading);
	} catch (error) {
		return refusal(failure(error), reading);
	}
}

export function refusal(finding: Finding, reading?: Reading): GateAssessment {
	const call = reading?.kind === 'call' ? reading.proposal.call : undefined;
	return { findings: [finding], checks: [], call };
}

export function failure(error: unknown): Finding {
	return reasons.finding('gate.error', `The gate failed: ${messageOf(error)}`);
}

export function storeFault(error: unknown): Finding {
	return reasons.finding('store.unavailable', messageOf(error));
}

/** What a gate for calls makes of a reply. */
export function noCallFindings({ routeReplies }: GateContext): Finding[] {
	if (routeReplies) return [];
	const message =
		'The item proposes no call. If plain replies are expected, set On No Call to route them.';
	return [proposalReasons.finding('proposal.missing', message)];
}
