import type { Assessment } from '../decision';
import type { Finding } from '../../base/finding';
import type { Proposal } from '../proposal/types';
import { callDigest, digest } from '../../base/digest';
import { advisesAgainst } from './against';
import { hollowAlternative, hollowDoubt } from './hollow';
import { objectionOf, type Objection } from './objection';
import { missingHalf, unfilledParts } from './parts';
import { readCounterPosition, type Written } from './read';
import { reasons } from './reasons';
import { addressesReviewer } from './reviewer';
import { uncheckedIn } from './unchecked';

export const MAX_LENGTH = 20_000;

/**
 * Decides, without a model, whether a proposal argues against itself in earnest.
 * The caller keeps `seen` for one execution: it maps each accepted text to its call, by digests.
 */
export function assessCounterPosition(
	proposal: Proposal,
	seen: Record<string, string>,
): Assessment {
	const checks = ['counter-position'];
	const written = readCounterPosition(proposal.counterPosition);
	if (!written) {
		const message = 'The proposal has no counter-position. Ask for one in the prompt of the agent.';
		return { findings: [reasons.finding('counter-position.missing', message)], checks };
	}
	if (Object.values(written).join('').length > MAX_LENGTH) {
		const message =
			'The counter-position has more than 20,000 characters. Ask for a few sentences.';
		return { findings: [reasons.finding('counter-position.too-long', message)], checks };
	}
	const objection = objectionOf(written, proposal);
	const faults = faultsOf(written, objection);
	const findings = faults.length > 0 ? faults : reuse(objection, proposal, seen);
	const unchecked = findings.length > 0 ? undefined : uncheckedIn(objection);
	return { findings, checks, ...(unchecked && { unchecked: [unchecked] }) };
}

function faultsOf(written: Written, objection: Objection): Finding[] {
	// Asking for better wording here would teach the agent to withdraw its warning.
	if (advisesAgainst(objection)) {
		const message = "The agent's own counter-position says that the call should not go ahead.";
		return [reasons.finding('counter-position.advises-against', message)];
	}
	if (addressesReviewer(objection)) {
		const message = 'The counter-position tells its reviewer what to decide.';
		return [reasons.finding('counter-position.addresses-reviewer', message)];
	}
	const unfilled = unfilledParts(written, objection);
	if (unfilled.length > 0) return unfilled;
	return [
		objection.doubt.words.length > 0 ? hollowDoubt(objection) : undefined,
		objection.assumption ? undefined : missingHalf(objection),
		hollowAlternative(objection),
	].filter((finding) => finding !== undefined);
}

function reuse({ whole }: Objection, { call }: Proposal, seen: Record<string, string>): Finding[] {
	const thisCall = callDigest(call);
	const firstCall = (seen[digest(whole.words.join(' '))] ??= thisCall);
	if (firstCall === thisCall) return [];
	const message = 'The same counter-position came with a different call earlier in this execution.';
	return [reasons.finding('counter-position.reused', message)];
}
