import type { Run } from '../core/evidence/run';
import type { JsonObject } from '../core/json/value';
import type { Budgets } from '../core/limits/charge';
import type { AuditRecord } from '../core/record';

/** A run kept as evidence for the rest of its execution, and for later turns of its chat. */
export interface StoredRun extends Run {
	time: number;
	workflowId: string;
	executionId: string;
	sessionKey?: string;
}

export type ApprovalStatus = 'pending' | 'approved' | 'rejected' | 'expired';

/** A call that was offered for review. */
export interface Approval {
	callId: string;
	workflowId: string;
	executionId: string;
	createdAt: number;
	status: ApprovalStatus;
	/** The call, its policy and its evidence. Holds the call unredacted, so it is sealed at rest. */
	payload: JsonObject;
}

/** Written in one durable transaction: all of it, or none. */
export interface Commit {
	records: AuditRecord[];
	approvals?: Approval[];
	runs?: StoredRun[];
}

export interface Settlement {
	callId: string;
	status: Exclude<ApprovalStatus, 'pending'>;
}

export interface RecordFilter {
	workflowId?: string;
	executionId?: string;
	callId?: string;
	tool?: string;
	kind?: AuditRecord['kind'];
	verdict?: AuditRecord['verdict'];
	code?: string;
	since?: number;
	until?: number;
}

export interface Store extends Budgets {
	/** Keys that sign receipts and review links: the current one first, then retired ones. */
	readonly receiptKeys: readonly Buffer[];

	commit(commit: Commit): Promise<void>;

	/** The newest `limit` records that match, oldest first. */
	search(filter: RecordFilter, limit: number): Promise<AuditRecord[]>;

	/** The runs of this execution and, given a session key, of the workflow's earlier turns. */
	runs(of: { workflowId: string; executionId: string; sessionKey?: string }): Promise<StoredRun[]>;

	/** The approvals of an execution, in the order in which they were stored. */
	approvals(of: { workflowId: string; executionId: string }): Promise<Approval[]>;

	/**
	 * Settles approvals and appends their records in one transaction.
	 * Answers false, and writes nothing, unless every one of them was still pending.
	 */
	settle(settlements: Settlement[], records: AuditRecord[]): Promise<boolean>;

	close(): Promise<void>;
}
