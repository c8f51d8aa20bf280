import type { Action } from '../core/action';
import type { Circumstances } from '../core/tool-call/rule-context';
import { evidenceWithActions, proposalWithAction } from './actions';
import type { DecisionRequest } from './request';

/**
 * What a request's rules may read beside its call. A case's source has the stored runs too, and
 * whoever has the call's action already saves the guess.
 */
export function circumstancesOf(
	{ reading, now, host, source: own }: DecisionRequest,
	source = own,
	action?: Action,
): Circumstances {
	return {
		now,
		timeZone: host.timeZone,
		action: () =>
			action ??
			(reading?.kind === 'call' ? proposalWithAction(reading.proposal).action : undefined),
		evidence: () => evidenceWithActions(source.evidence()),
	};
}
