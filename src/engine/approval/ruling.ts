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
import type { Answer, Pending } from './form';
import type { Offer } from './offer';
import { reasons } from './reasons';

const STOPPED = { approved: 'Blocked', rejected: 'Rejected', expired: 'Expired' };

/** How a review ended. It becomes `gate.approval`. */
export interface ReviewResult {
	status: 'approved' | 'rejected' | 'expired';
	approver?: Approver;
	comment?: string;
	changes?: Change[];
}

/** The end of one call's review, as an assessment to which limits may still add a finding. */
export interface Ruling extends Pending, Pick<Offer['decision'], 'call' | 'evidence'> {
	result?: ReviewResult;
	findings: Finding[];
	checks: string[];
}

export function ruleOn(answer: Answer, approver: Approver): Ruling & { result: ReviewResult } {
	const { choice, comment, edit } = answer;
	const signed = comment ? { approver, comment } : { approver };
	if (choice === 'approve' || choice === 'edit') {
		const result: ReviewResult = { status: 'approved', ...signed };
		const approved = { ...ruling(answer, []), result, checks: ['approval'] };
		if (!edit) return approved;
		const { call, evidence, changes, checks } = edit;
		result.changes = changes;
		return { ...approved, call, evidence, checks: [...approved.checks, ...checks] };
	}
	const message = `${approver.name} rejected the call${comment ? `: ${comment}` : '.'}`;
	const details = comment ? { feedback: `A person rejected it, and wrote: ${comment}` } : {};
	const rejected = reasons.finding('approval.rejected', message, details);
	return { ...ruling(answer, [rejected]), result: { status: 'rejected', ...signed } };
}

export function expire(pending: Pending, deadline: number): Ruling {
	return { ...ruling(pending, [expiry(deadline)]), result: { status: 'expired' } };
}

export function expiry(deadline: number): Finding {
	const message = `Nobody decided before ${new Date(deadline).toISOString()}.`;
	return reasons.finding('approval.expired', message);
}

export function interrupt(pending: Pending): Ruling {
	const message =
		'A decision was recorded, but n8n stopped before it could resume, so the call was not run.';
	return ruling(pending, [reasons.finding('approval.interrupted', message)]);
}

/** For a call that a person has approved, and that must not run after all. */
export function withhold(pending: Pending, why: Finding): Ruling {
	return ruling(pending, [why]);
}

function ruling({ callId, offer, offeredAt }: Pending, findings: Finding[]): Ruling {
	const { call, evidence } = offer.decision;
	return { callId, offer, offeredAt, call, evidence, findings, checks: [] };
}

export function decisionOf(ruled: Ruling): Decision {
	return decide(ruled, ruled.call, 'enforce');
}

/** One line about a ruling, safe to post to chat. */
export function summaryOf(ruled: Ruling): string {
	const { result, findings } = ruled;
	if (findings.length > 0) return summarize(decisionOf(ruled), result && STOPPED[result.status]);
	const by = chatSafe(result?.approver?.name ?? '', 80);
	return `${summarize(decisionOf(ruled), 'Approved')}, by ${by}${result?.changes ? ', after an edit' : ''}`;
}

/** The record of how a review ended. */
export function approvalRecord(origin: RecordOrigin, ruled: Ruling): AuditRecord {
	const { offer, call, result } = ruled;
	const record: AuditRecord = { ...releaseRecord(origin, ruled), kind: 'approval' };
	if (result?.approver) record.approver = result.approver;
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
