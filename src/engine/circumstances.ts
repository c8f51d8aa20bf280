import type { Circumstances } from '../core/tool-call/rule-context';
import { evidenceWithActions, proposalWithAction } from './actions';
import type { DecisionRequest } from './request';

/** What a request's rules may read beside its call. A case's source has the stored runs too. */
export function circumstancesOf(request: DecisionRequest, source = request.source): Circumstances {
	const { reading, now, host } = request;
	return {
		now,
		timeZone: host.timeZone,
		action: () =>
			reading?.kind === 'call' ? proposalWithAction(reading.proposal).action : undefined,
		evidence: () => evidenceWithActions(source.evidence()),
	};
}
