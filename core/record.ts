import type { GateName, Judgement } from './decision';
import type { MissingEvidence, RunReference } from './evidence/run';
import type { Reason, Verdict } from './finding';
import type { JsonValue } from './json/value';
import type { Call } from './proposal/types';

export const RECORD_VERSION = 1;

export interface Approver {
	name: string;
	/** False where the name is only what the person typed. */
	authenticated: boolean;
}

/** One entry of the audit trail. Fields that do not apply are left out. */
export interface AuditRecord {
	version: typeof RECORD_VERSION;
	id: string;
	/** ISO 8601, in UTC. */
	time: string;
	kind: 'decision' | 'approval' | 'outcome';
	workflow?: { id: string; name: string };
	executionId?: string;
	node?: string;
	gate?: GateName;
	/** The same in every record about one proposed call. */
	callId?: string;
	call?: Pick<Call, 'name' | 'args'>;
	/** Of the call before its secrets were redacted. */
	callDigest?: string;
	policyDigest?: string;
	premise?: string;
	counterPosition?: JsonValue;
	/** The start of the output that was judged, where it proposed no call. */
	reply?: string;
	evidence?: RunReference[];
	missing?: MissingEvidence[];
	judge?: Judgement;
	verdict?: Verdict;
	enforced?: boolean;
	wouldBe?: Verdict;
	reasons?: Reason[];
	approver?: Approver;
	/** What the approver wrote for the agent. */
	comment?: string;
	outcome?: { status: 'succeeded' | 'failed'; result?: JsonValue };
}
