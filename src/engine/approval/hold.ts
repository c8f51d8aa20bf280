import type { Finding } from '../../base/finding';
import { newId } from '../../base/id';
import { verdictOf } from '../../core/decision';
import type { LimitScope } from '../../core/limits';
import type { Policy } from '../../core/policy/policy';
import type { Approval, Books, Commit } from '../../store/store';
import type { Outcome } from '../conclusion';
import type { EngineSettings, Plan } from '../settings';
import type { Case, DecisionRequest } from '../request';
import { Attachments } from './attachments';
import { heldFactsOf } from './held-facts';
import { allowedDecisionsOf, writeOffer, type EvidenceBasis, type HeldCall } from './offer';
import { reasons } from './reasons';
import { findRepeats, likenessOf } from './repeats';
import { advanced } from './review';

/** What becomes of a call that needs review: it is offered, or it repeats the one with this id. */
type Fate = 'offer' | { repeats: string; isRecorded: boolean };
export type Fates = ReadonlyMap<DecisionRequest, Fate>;

/** For `onReview`, where nothing could bring the call before a person. */
export function unreachable(message: string): Finding {
	return reasons.finding('approval.unreachable', message);
}

export function needsReview({ evaluation }: Case, policy: Policy | undefined): boolean {
	const { call, findings } = evaluation;
	return policy?.mode === 'enforce' && !!call && verdictOf(findings) === 'review';
}

/** Settles which of the calls that need review are offered. The others may gain a finding. */
export async function fatesOf(
	cases: readonly Case[],
	{ onReview }: Plan,
	books: Books,
	scope: LimitScope,
): Promise<Fates> {
	const offered = cases.filter((one) => {
		const wish = onReview?.(one);
		if (typeof wish === 'object') one.evaluation.findings.push(wish);
		return wish === 'offer';
	});
	await renameReviewed(offered, books);
	const repeats = await findRepeats(offered, books, scope);
	return new Map(
		offered.map((one): [DecisionRequest, Fate] => {
			const first = repeats.get(one);
			if (!first) return [one.request, 'offer'];
			// An agent that insists within one turn gets the answer that it had, and fills no trail.
			const isRecorded = !one.request.inLoop || first.executionId !== scope.executionId;
			const message = `The same call, ${first.callId}, already waits for review in this conversation.`;
			if (isRecorded) one.evaluation.findings.push(reasons.finding('approval.duplicate', message));
			return [one.request, { repeats: first.callId, isRecorded }];
		}),
	);
}

/** A call that comes from a review has used up its id, and with it its link. */
async function renameReviewed(cases: readonly Case[], books: Books): Promise<void> {
	const carried = cases.map(({ request }) => request).filter(({ earlier }) => earlier);
	const held = await books.held(carried.map(({ callId }) => callId));
	const used = new Set(held.filter((one) => one.status !== 'pending').map((one) => one.callId));
	for (const request of carried) if (used.has(request.callId)) request.callId = newId();
}

/** What to store of these decisions: their records, and each call that is offered to a person. */
export function holdCalls(
	outcomes: Outcome[],
	fates: Fates | undefined,
	{ stages }: Plan,
	policy: Policy | undefined,
	{ scope, origin, holder }: EngineSettings,
): Commit {
	const commit = { records: [] as Commit['records'], approvals: [] as Approval[] };
	const attachments = new Attachments();
	for (const outcome of outcomes) {
		const { request, decision, record } = outcome;
		const { call, verdict } = decision;
		const fate = fates?.get(request);
		if (typeof fate === 'object') outcome.repeats = fate.repeats;
		if (typeof fate !== 'object' || fate.isRecorded) commit.records.push(record);
		if (fate !== 'offer' || verdict !== 'review') continue;
		if (!call || !policy || request.reading?.kind !== 'call') continue;

		const { reason: premise, counterPosition, action } = request.reading.proposal;
		const bases = stages.includes('evidence') ? [basisOf(request, policy)] : earlierBases(request);
		const held: HeldCall = {
			gate: record.gate ?? 'library',
			decision: { ...decision, call },
			premise,
			counterPosition,
			action,
			wired: request.wired,
			policy,
			policyIsShared: holder?.policyIsShared,
			facts: heldFactsOf(outcome, policy),
			bases,
		};
		outcome.offer = { allowedDecisions: allowedDecisionsOf(held) };
		const approval: Approval = {
			callId: request.callId,
			workflowId: scope.workflowId,
			executionId: scope.executionId,
			sessionKey: bases?.find(({ conversation }) => conversation)?.conversation?.sessionKey,
			createdAt: Date.now(),
			status: 'pending',
			payload: writeOffer(held, attachments),
			attachments: attachments.byDigest,
			likeness: likenessOf(outcome, scope),
		};
		commit.approvals.push(advanced(approval, { home: { origin, instance: holder?.instance } }));
	}
	return commit;
}

/** What a request's evidence is judged by. Stored runs are only referred to. */
export function basisOf({ source }: DecisionRequest, policy: Policy): EvidenceBasis {
	const basis = { policy: policy.source, ...source.evidence(), conversation: source.conversation };
	const surroundings = policy.tracesOrigin ? source.surroundings?.() : undefined;
	return surroundings ? { ...basis, surroundings } : basis;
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
