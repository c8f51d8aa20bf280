import { reasons } from '../../core/evidence/reasons';
import type { Host } from '../../core/guards/kind';
import type { Policy } from '../../core/policy/policy';
import type { Proposal } from '../../core/proposal/types';
import { NO_EVIDENCE, type Case, type DecisionRequest, type Evidence } from '../request';
import type { Review } from './review';

/**
 * What a held call's rules read. The runs themselves are kept, since a limit's `max` is read at
 * release, when the stored ones may have expired or gained others.
 */
export interface HeldFacts extends Evidence {
	timeZone?: string;
}

/** Stands for runs that were not kept, so that a rule added during the wait does not read "no runs". */
const NOT_KEPT = reasons.finding(
	'evidence.no-source',
	'They were not kept with the held call, since no rule read them then.',
);

export function heldFactsOf({ request, source }: Case, policy: Policy): HeldFacts {
	const { timeZone } = request.host;
	if (!policy.reads('runs', 'trusted')) return { transcript: NOT_KEPT, timeZone };
	const { transcript, trusted } = source.evidence();
	return {
		transcript: policy.reads('runs') ? transcript : NOT_KEPT,
		trusted,
		timeZone,
	};
}

/** A request for a held call, or for an edit of it, as things stood when it was held. */
export function asHeld(
	{ callId, offer, offeredAt }: Review,
	proposal: Proposal,
	host: Host,
): DecisionRequest {
	const { timeZone = host.timeZone, ...evidence }: HeldFacts = offer.facts ?? NO_EVIDENCE;
	const reading = { kind: 'call', proposal } as const;
	return {
		callId,
		reading,
		source: { readings: [reading], evidence: () => evidence },
		host: { ...host, timeZone },
		now: offeredAt,
		seen: {},
		wired: offer.wired,
	};
}
