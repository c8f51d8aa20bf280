import type { LimitScope } from '../../core/limits';
import type { Policy } from '../../core/policy/policy';
import type { Approval, Commit } from '../../store/store';
import type { Outcome, Plan } from '../engine';
import type { DecisionRequest } from '../request';
import { Attachments } from './attachments';
import { allowedDecisionsOf, writeOffer, type EvidenceBasis } from './offer';

/** What to store of these decisions: their records, and each call that is offered to a person. */
export function holdCalls(
	outcomes: Outcome[],
	{ onReview, stages }: Plan,
	policy: Policy | undefined,
	scope: LimitScope,
): Commit {
	const commit = { records: [] as Commit['records'], approvals: [] as Approval[] };
	const attachments = new Attachments();
	for (const outcome of outcomes) {
		const { request, decision, record } = outcome;
		const { call } = decision;
		const fate = decision.verdict === 'review' && call ? onReview?.(outcome) : undefined;
		// Offering it twice could have it approved, and run, twice.
		if (fate !== 'repeat') commit.records.push(record);
		if (fate !== 'offer' || !call || !policy || request.reading?.kind !== 'call') continue;

		const { reason: premise, counterPosition } = request.reading.proposal;
		const bases = stages.includes('evidence') ? [basisOf(request, policy)] : earlierBases(request);
		const gate = record.gate ?? 'library';
		const held = { gate, decision: { ...decision, call }, premise, counterPosition, policy, bases };
		outcome.offer = { allowedDecisions: allowedDecisionsOf(held) };
		commit.approvals.push({
			callId: request.callId,
			workflowId: scope.workflowId,
			executionId: scope.executionId,
			sessionKey: bases?.find(({ conversation }) => conversation)?.conversation?.sessionKey,
			createdAt: Date.now(),
			status: 'pending',
			payload: writeOffer(held, attachments),
			attachments: attachments.byDigest,
		});
	}
	return commit;
}

/** What a request's evidence is judged by. Stored runs are only referred to. */
export function basisOf({ source }: DecisionRequest, policy: Policy): EvidenceBasis {
	return { policy: policy.source, ...source.evidence(), conversation: source.conversation };
}

/**
 * Null rules an edit out: if an earlier gate applied evidence rules and what it judged by is lost,
 * and for a wired node, whose parameters no edit could reach.
 */
function earlierBases({ earlier, wired }: DecisionRequest): EvidenceBasis[] | null {
	if (wired) return null;
	const hadRules = earlier?.receipts.some(
		({ gate, enforced, checks }) => gate === 'evidenceGate' && enforced && checks.length > 0,
	);
	return earlier?.bases ?? (hadRules ? null : []);
}
