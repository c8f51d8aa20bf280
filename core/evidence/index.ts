import type { Assessment } from '../decision';
import type { Proposal, Reply } from '../proposal/types';
import { checkAssumption, checkMustCall } from './called';
import { checkGrounded } from './grounding';
import { Inquiry, type EvidenceContext } from './inquiry';
import { checkRequirement } from './requires';

export type { EvidenceContext };
export { runSucceeded } from './outcome';

/** Applies the `evidence` rules of the proposed tool to the recorded runs. */
export function assessCallEvidence(proposal: Proposal, context: EvidenceContext): Assessment {
	const inquiry = new Inquiry(context);
	const { name, args } = proposal.call;
	for (const { evidence } of context.policy.entriesFor(name)) {
		for (const rule of evidence?.requires ?? []) checkRequirement(inquiry, args, rule);
		if (evidence?.grounded) checkGrounded(inquiry, args, evidence.grounded);
	}
	checkAssumption(inquiry, proposal.counterPosition);
	return inquiry.conclude();
}

/** Checks a reply against the recorded runs. */
export function assessReplyEvidence(_reply: Reply, context: EvidenceContext): Assessment {
	const inquiry = new Inquiry(context);
	checkMustCall(inquiry, context.policy.document.mustCall ?? []);
	return inquiry.conclude();
}
