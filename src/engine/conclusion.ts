import { callDigest } from '../base/digest';
import type { Reason } from '../base/finding';
import { decide, type Decision } from '../core/decision';
import type { Policy } from '../core/policy/policy';
import { decisionRecord, type AuditRecord, type RecordOrigin } from '../core/record';
import { approversFor } from './approval/approvers';
import type { Offer } from './approval/offer';
import type { Case, DecisionRequest, Evaluation, RequestSource } from './request';

/** What the outcomes of one batch share. */
export interface Conclusion {
	policy?: Policy;
	origin(): RecordOrigin;
	reword?(reason: Reason): Reason;
}

/** Turns the findings about each case into its decision. */
export function conclude<Request extends DecisionRequest>(
	cases: ReadonlyArray<Case<Request>>,
	batch: Conclusion,
) {
	return cases.map((one) => new Outcome(one, batch));
}

/** A decided request. */
export class Outcome<Request extends DecisionRequest = DecisionRequest> implements Case<Request> {
	readonly request: Request;
	readonly evaluation: Evaluation;
	readonly source: RequestSource;
	readonly decision: Decision;
	/** What was stored for a person to decide. */
	offer?: Pick<Offer, 'allowedDecisions'>;
	/** The id of the same call that already waits, for which this one was not offered. */
	repeats?: string;
	private made?: AuditRecord;

	constructor(
		{ request, evaluation, source }: Case<Request>,
		private readonly batch: Conclusion,
	) {
		this.request = request;
		this.evaluation = evaluation;
		this.source = source;
		this.decision = decisionFor(request, evaluation, batch);
	}

	/** Made on first use, since a ledger that keeps nothing needs no digest and no redaction. */
	get record(): AuditRecord {
		return (this.made ??= recordFor(this.request, this.decision, this.batch.origin()));
	}
}

/** Without a policy the mode is unknown, so the gate enforces. */
function decisionFor(
	{ earlier }: DecisionRequest,
	evaluation: Evaluation,
	{ policy, reword }: Conclusion,
): Decision {
	const mode = evaluation.isPaused ? 'enforce' : (policy?.mode ?? 'enforce');
	const decision = decide(evaluation, evaluation.call, mode);
	if (reword && decision.reasons.length > 0) decision.reasons = decision.reasons.map(reword);
	if (decision.verdict === 'review' && policy && decision.call) {
		const approvers = approversFor(evaluation.findings, policy, decision.call.name);
		if (approvers) decision.approvers = approvers;
	}
	if (earlier?.evidence) decision.evidence ??= earlier.evidence;
	return decision;
}

function recordFor(
	{ reading, callId, wired }: DecisionRequest,
	decision: Decision,
	origin: RecordOrigin,
): AuditRecord {
	const proposal = reading?.kind === 'call' ? reading.proposal : undefined;
	const subject = {
		callId,
		callDigest: decision.call && callDigest(decision.call),
		premise: proposal?.reason,
		counterPosition: proposal?.counterPosition,
		reply: reading?.kind === 'reply' ? reading.output : undefined,
	};
	const record = decisionRecord(origin, subject, decision);
	if (wired && proposal?.action?.node) record.wired = true;
	return record;
}
