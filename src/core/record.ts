import type { Change } from '../base/json/changes';
import type { Decision, GateName, Judgement, Unchecked } from './decision';
import type { MissingEvidence, RunReference } from './run';
import type { Reason, Verdict } from '../base/finding';
import { redactSecrets, redactText } from '../base/secrets/redact';
import { newId } from '../base/id';
import type { JsonValue } from '../base/json/value';
import type { Call } from './proposal/types';
import { clip } from '../base/text';

export const RECORD_VERSION = 1;
const MAX_REPLY_LENGTH = 2000;

export interface Approver {
	name: string;
	/** False where the name is only what the person typed. */
	authenticated: boolean;
}

/** A reason, without what it says of one call. */
export type Cause = Pick<Reason, 'code' | 'rule'>;

/** One entry of the audit trail. Fields that do not apply are left out. */
export interface AuditRecord {
	version: typeof RECORD_VERSION;
	id: string;
	/** ISO 8601, in UTC. */
	time: string;
	kind: 'decision' | 'approval' | 'outcome' | 'pause' | 'resume';
	workflow?: { id: string; name: string };
	executionId?: string;
	node?: string;
	gate?: GateName;
	/** Agent Gates Trigger started the execution, so the record starts no other. */
	triggered?: true;
	/** The same in every record about one proposed call. */
	callId?: string;
	call?: Pick<Call, 'name' | 'args'>;
	/** The call is a node wired after the gate, and its arguments are that node's parameters. */
	wired?: true;
	/** Of the call before its secrets were redacted. */
	callDigest?: string;
	policyDigest?: string;
	premise?: string;
	counterPosition?: JsonValue;
	/** The start of the output that was judged, where it proposed no call. */
	reply?: string;
	evidence?: RunReference[];
	missing?: MissingEvidence[];
	unchecked?: Unchecked[];
	judge?: Judgement;
	verdict?: Verdict;
	enforced?: boolean;
	wouldBe?: Verdict;
	reasons?: Reason[];
	/** How many people must approve the call, where that is more than one. */
	approvers?: number;
	/** In an approval, the reasons that its call was held for. */
	heldFor?: Cause[];
	/** Who decided, paused or resumed. */
	approver?: Approver;
	/** All who have approved, where the call needs several. */
	approvedBy?: Approver[];
	/** What the approver wrote for the agent. */
	comment?: string;
	/** What the approver edited. `call` is the edited call. */
	changes?: Change[];
	outcome?: { status: 'succeeded' | 'failed' | 'unknown'; result?: JsonValue };
}

/** Where and when records are made. */
export type RecordOrigin = Pick<
	AuditRecord,
	'time' | 'workflow' | 'executionId' | 'node' | 'gate' | 'triggered' | 'policyDigest'
>;

/** What a decision was about. */
export interface RecordSubject {
	callId: string;
	callDigest?: string;
	premise?: string;
	counterPosition?: JsonValue;
	reply?: JsonValue;
}

/** The record of a decision, with its secrets redacted. The decision itself is left as it is. */
export function decisionRecord(
	origin: RecordOrigin,
	{ callId, callDigest, premise, counterPosition, reply }: RecordSubject,
	decision: Decision,
): AuditRecord {
	const { call, verdict, enforced, wouldBe, reasons, evidence, missing, unchecked, judge } =
		decision;
	// The usual fields at once, since growing an object key by key is slow. JSON leaves out undefined.
	const record: AuditRecord = {
		version: RECORD_VERSION,
		id: newId(),
		time: origin.time,
		kind: 'decision',
		workflow: origin.workflow,
		executionId: origin.executionId,
		node: origin.node,
		gate: origin.gate,
		callId,
		call: call && { name: redactText(call.name), args: redactSecrets(call.args) },
		callDigest,
		policyDigest: origin.policyDigest,
		verdict,
		enforced,
		reasons: reasons.length > 0 ? redactSecrets(reasons) : reasons,
	};
	if (origin.triggered) record.triggered = true;
	if (premise) record.premise = redactText(premise);
	if (counterPosition !== undefined) record.counterPosition = redactSecrets(counterPosition);
	if (reply !== undefined && reply !== null) record.reply = excerptOf(redactSecrets(reply));
	if (evidence) record.evidence = redactSecrets(evidence);
	if (missing) record.missing = redactSecrets(missing);
	if (unchecked) record.unchecked = redactSecrets(unchecked);
	if (judge) record.judge = { ...judge, reasoning: redactText(judge.reasoning) };
	if (wouldBe) record.wouldBe = wouldBe;
	if (decision.approvers) record.approvers = decision.approvers;
	return record;
}

function excerptOf(reply: JsonValue): string {
	return clip(typeof reply === 'string' ? reply : JSON.stringify(reply), MAX_REPLY_LENGTH);
}
