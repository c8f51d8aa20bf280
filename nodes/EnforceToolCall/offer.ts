import { allowedDecisionsOf, type HeldCall } from '../../src/engine/approval/offer';
import { decide, verdictOf } from '../../src/core/decision';
import { feedsCheckpoint, pendingApproval, reviewLinks } from '../shared/review';
import type { Case, ReadyBatch } from '../shared/runner/types';

/** Gives each call that needs review an approval and a link, if a checkpoint can take it. */
export function offerForReview(cases: Case[], batch: ReadyBatch): void {
	const { context, policy, store, state } = batch;
	if (policy.mode !== 'enforce') return;
	const toReview = cases.filter(({ assessment }) => verdictOf(assessment.findings) === 'review');
	if (toReview.length > 0 && feedsCheckpoint(context)) {
		const linkTo = reviewLinks(context, store);
		for (const one of toReview) {
			const held = heldCall(one, batch);
			if (!held) continue;
			one.approval = pendingApproval(one.callId, held, batch);
			one.review = { url: linkTo(one.callId), allowedDecisions: allowedDecisionsOf(held) };
		}
	}
	// n8n saves the state with the execution, and a transcript can be large.
	for (const { carried } of cases) if (carried) delete state.evidence[carried.callId];
}

function heldCall(
	{ assessment, reading, carried }: Case,
	{ policy, state }: ReadyBatch,
): HeldCall | undefined {
	const { call } = assessment;
	if (!call || reading?.kind !== 'call') return undefined;
	const hadEvidenceRules = carried?.receipts.some(
		({ gate, enforced, checks }) => gate === 'evidenceGate' && enforced && checks.length > 0,
	);
	return {
		gate: 'enforceToolCall',
		decision: { evidence: carried?.evidence, ...decide(assessment, call, 'enforce'), call },
		premise: reading.proposal.reason,
		counterPosition: reading.proposal.counterPosition,
		policy,
		bases: (carried && state.evidence[carried.callId]) ?? (hadEvidenceRules ? null : []),
	};
}
