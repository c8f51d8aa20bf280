import type { Assessment } from '../decision';
import type { Finding } from '../../base/finding';
import type { Proposal } from '../proposal/types';
import { callDigest, digest } from '../../base/digest';
import { hollowAlternative, hollowDoubt } from './hollow';
import { objectionOf, type Objection } from './objection';
import { missingHalf, unfilledParts } from './parts';
import { readCounterPosition } from './read';
import { reasons } from './reasons';

export const MAX_LENGTH = 20_000;

/**
 * Decides, without a model, whether a proposal argues against itself in earnest.
 * The caller keeps `seen` for one execution: it maps each accepted text to its call, by digests.
 */
export function assessCounterPosition(
	proposal: Proposal,
	seen: Record<string, string>,
): Assessment {
	return { findings: findingsOf(proposal, seen), checks: ['counter-position'] };
}

function findingsOf(proposal: Proposal, seen: Record<string, string>): Finding[] {
	const written = readCounterPosition(proposal.counterPosition);
	if (!written) {
		const message = 'The proposal has no counter-position. Ask for one in the prompt of the agent.';
		return [reasons.finding('counter-position.missing', message)];
	}
	if (Object.values(written).join('').length > MAX_LENGTH) {
		const message =
			'The counter-position has more than 20,000 characters. Ask for a few sentences.';
		return [reasons.finding('counter-position.too-long', message)];
	}
	const objection = objectionOf(written, proposal);
	const unfilled = unfilledParts(written, objection);
	if (unfilled.length > 0) return unfilled;
	// Asking for better wording here would teach the agent to withdraw its warning.
	if (advisesAgainst(objection)) {
		const message = "The agent's own counter-position says that the call should not go ahead.";
		return [reasons.finding('counter-position.advises-against', message)];
	}
	const hollow = [
		objection.doubt.words.length > 0 ? hollowDoubt(objection) : undefined,
		objection.assumption ? undefined : missingHalf(objection),
		hollowAlternative(objection),
	].filter((finding) => finding !== undefined);
	return hollow.length > 0 ? hollow : reuse(objection, proposal, seen);
}

/** "It should not go ahead unless the owner agrees" is a condition, and no verdict. */
function advisesAgainst({ whole, language }: Objection): boolean {
	return whole.sentences.some(
		(clauses) =>
			clauses.some((clause) => language.says('against', clause)) &&
			!clauses.some((clause) => language.says('condition', clause)),
	);
}

function reuse({ whole }: Objection, { call }: Proposal, seen: Record<string, string>): Finding[] {
	const thisCall = callDigest(call);
	const firstCall = (seen[digest(whole.words.join(' '))] ??= thisCall);
	if (firstCall === thisCall) return [];
	const message = 'The same counter-position came with a different call earlier in this execution.';
	return [reasons.finding('counter-position.reused', message)];
}
