import { decide, type Decision } from '../../core/decision';
import type { Finding } from '../../base/finding';
import { redactSecrets, redactText } from '../../base/secrets/redact';
import { callDigest, digest } from '../../base/digest';
import {
	decisionRecord,
	type Approver,
	type AuditRecord,
	type RecordOrigin,
} from '../../core/record';
import { chatSafe, summarize } from '../../core/summary';
import { changesBetween, type Change } from '../../base/json/changes';
import type { Offer } from './offer';
import { reasons } from './reasons';
import type { Review } from './review';

const STOPPED = {
	approved: 'Blocked',
	rejected: 'Rejected',
	expired: 'Expired',
	cancelled: 'Cancelled',
};

/** How a review ended. It becomes `gate.approval`. */
export interface ReviewResult {
	status: Exclude<Review['status'], 'pending'>;
	/** Who had the last word. */
	approver?: Approver;
	/** All who approved, where the call needed several. */
	approvedBy?: Approver[];
	comment?: string;
	changes?: Change[];
}

/** The end of one call's review, as an assessment to which limits may still add a finding. */
export interface Ruling extends Review, Pick<Offer['decision'], 'call' | 'evidence'> {
	result?: ReviewResult;
	findings: Finding[];
	checks: string[];
	/** Calls with the same number are released together or not at all. */
	together?: number;
}

/** How a review that is no longer pending has ended. */
export function rulingOf(review: Review): Ruling {
	const { end, amendment } = review.progress;
	const { call, evidence } = amendment ?? review.offer.decision;
	const findings = end ? [...end.findings] : [interruption()];
	const checks = findings.length === 0 ? ['approval', ...(amendment?.checks ?? [])] : [];
	return { ...review, call, evidence, result: end?.result, findings, checks };
}

export function expiry(deadline: number): Finding {
	const message = `Nobody decided before ${new Date(deadline).toISOString()}.`;
	return reasons.finding('approval.expired', message);
}

/** For a decided call without an `end`: 0.1.0 kept a decision's details in the execution alone. */
function interruption(): Finding {
	const message =
		'A decision was recorded, but n8n stopped before it could resume, so the call was not run.';
	return reasons.finding('approval.interrupted', message);
}

export function decisionOf(ruled: Ruling): Decision {
	return decide(ruled, ruled.call, 'enforce');
}

/** One line about a ruling, safe to post to chat. */
export function summaryOf(ruled: Ruling): string {
	const { result, findings } = ruled;
	if (findings.length > 0) return summarize(decisionOf(ruled), result && STOPPED[result.status]);
	const people = result?.approvedBy ?? [result?.approver];
	const by = people.map((one) => chatSafe(one?.name ?? '', 80)).join(' and ');
	return `${summarize(decisionOf(ruled), 'Approved')}, by ${by}${result?.changes ? ', after an edit' : ''}`;
}

/** The record of how a review ended. */
export function approvalRecord(origin: RecordOrigin, ruled: Ruling): AuditRecord {
	const { offer, call, result } = ruled;
	const record: AuditRecord = { ...releaseRecord(origin, ruled), kind: 'approval' };
	const causes = offer.decision.reasons.filter(({ logOnly }) => !logOnly);
	record.heldFor = causes.map(({ code, rule }) => (rule === undefined ? { code } : { code, rule }));
	if (result?.approver) record.approver = result.approver;
	if (result?.approvedBy) record.approvedBy = result.approvedBy;
	if (result?.comment) record.comment = redactText(result.comment);
	if (result?.changes) {
		// Redacted first, since a secret is often known by its key alone.
		const [before, after] = redactSecrets([offer.decision.call.args, call.args]);
		record.changes = changesBetween(before, after);
	}
	return record;
}

/** The record of the checkpoint's own decision, for a call that it stops whatever a person said. */
export function releaseRecord(origin: RecordOrigin, ruled: Ruling): AuditRecord {
	const { callId, call, offer } = ruled;
	const { premise, counterPosition, policy } = offer;
	return decisionRecord(
		{ ...origin, policyDigest: digest(policy) },
		{ callId, callDigest: callDigest(call), premise, counterPosition },
		decisionOf(ruled),
	);
}
