import { digest } from '../../base/digest';
import { isObject, type JsonObject } from '../../base/json/value';
import type { Policy } from '../../core/policy/policy';
import { loadPolicy } from '../load-policy';
import { checkEdit, type EditContext } from './edit';
import type { Offer } from './offer';
import { reasons } from './reasons';
import type { Ruling } from './ruling';

/**
 * Checks an approved call by today's shared policy, which then also sets its limits. What that
 * policy would only send to review has had its review, unless it asks for more people.
 */
export async function recheck(ruled: Ruling, shared: Policy, context: EditContext): Promise<void> {
	const { offer, call, progress, findings } = ruled;
	const policy = await loadPolicy(updated(offer, shared));
	const held = digest(offer.policy);
	if (policy.digest === held) return;

	const bases = offer.bases.map((basis) =>
		digest(basis.policy) === held ? { ...basis, policy: policy.source } : basis,
	);
	ruled.offer = { ...offer, policy: policy.source, bases };
	if (policy.mode === 'log-only') return;

	const { refusals, approvers = 1 } = await checkEdit(ruled, call.args, context);
	const votes = progress.votes?.length ?? 1;
	const choice = progress.amendment ? 'edit' : 'approve';
	const changed = (how: string) =>
		reasons.finding('approval.policy-changed', `The policy changed while the call waited, ${how}.`);
	if (refusals.length > 0) {
		findings.push(changed('and refuses it'));
		findings.push(...refusals.map((one) => ({ ...one, verdict: 'block' as const })));
	} else if (approvers > votes) findings.push(changed(`and asks for ${approvers} approvers`));
	else if (!policy.allowedDecisionsFor(call.name).includes(choice)) {
		findings.push(changed(`and lets nobody ${choice} it`));
	}
}

/** The policy that held the call, with the part that came from the credential as it is today. */
function updated({ policy: held, policyIsShared, gate }: Offer, shared: Policy): JsonObject {
	if (!policyIsShared) return { ...held, shared: [shared.source] };
	// Protect Tools decides by effect where its policy says nothing of unlisted tools.
	const { unlistedTools } = held;
	const byEffect = gate === 'protectTools' && isObject(unlistedTools) && { unlistedTools };
	return { ...byEffect, ...shared.source };
}
