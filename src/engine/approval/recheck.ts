import { digest } from '../../base/digest';
import { isObject, type JsonObject } from '../../base/json/value';
import type { Policy } from '../../core/policy/policy';
import { loadPolicy } from '../load-policy';
import { checkEdit, type EditContext } from './edit';
import type { Offer } from './offer';
import { reasons } from './reasons';
import type { Ruling } from './ruling';

/**
 * Checks an approved call by today's credentials, which then also set its limits. What they
 * would only send to review has had its review, unless they ask for more people.
 */
export async function recheck(
	ruled: Ruling,
	own: Policy | undefined,
	shared: readonly Policy[],
	context: EditContext,
): Promise<void> {
	const { offer, call, progress, findings } = ruled;
	const policy = await loadPolicy(updated(offer, own, shared));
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

/** The policy that held the call, with its credential as it is today. No shared policy is dropped. */
function updated(offer: Offer, own: Policy | undefined, shared: readonly Policy[]): JsonObject {
	const { policy: held, policyIsShared, gate } = offer;
	const replacement = policyIsShared ? own : undefined;
	const beside = [
		...(Array.isArray(held.shared) ? held.shared : []),
		...(replacement?.document.shared ?? (own && !replacement ? [own.source] : [])),
		...shared.map(({ source }) => source),
	];
	const distinct = [...new Map(beside.map((source) => [digest(source), source])).values()];
	const layers = distinct.length > 0 && { shared: distinct };
	if (!replacement) return { ...held, ...layers };
	// Protect Tools decides by effect where its policy says nothing of unlisted tools.
	const { unlistedTools } = held;
	const byEffect = gate === 'protectTools' && isObject(unlistedTools) && { unlistedTools };
	return { ...byEffect, ...replacement.source, ...layers };
}
