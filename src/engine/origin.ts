import type { Assessment } from '../core/decision';
import { assessOrigin } from '../core/evidence/origin';
import type { Policy } from '../core/policy/policy';
import type { Proposal } from '../core/proposal/types';
import { rolesOfCall } from '../core/tool-call/roles';
import { evidenceWithActions } from './actions';
import type { DecisionRequest } from './request';

/** The origin check of the evidence stage, if the policy asks for it. */
export function originOfCall(
	proposal: Proposal,
	policy: Policy,
	{ source, now, inLoop }: DecisionRequest,
): Assessment | undefined {
	if (!policy.document.evidence.origin) return undefined;
	return assessOrigin(proposal, {
		...evidenceWithActions(source.evidence()),
		roles: rolesOfCall(proposal.call, policy, proposal.action),
		surroundings: source.surroundings,
		policy,
		now,
		inLoop,
	});
}
