import type { KeyObject } from 'node:crypto';
import type { Run } from '../core/run';
import type { JsonObject } from '../base/json/value';
import type { Budgets } from '../core/limits/charge';
import type { AuditRecord } from '../core/record';
import type { RecordFilter } from '../core/trail/filter';
import type { Trust, Verification } from '../core/trail/verifier';

export type { RecordFilter, Verification };

/** A run kept as evidence for the rest of its execution, and for later turns of its chat. */
export interface StoredRun extends Run, RunOwner {
	time: number;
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

/** Whose runs are meant. */
export interface RunOwner {
	workflowId: string;
	executionId: string;
	sessionKey?: string;
}

export interface VerifyOptions extends Trust {
	onProgress?(done: number, total: number): void;
}

export interface Store extends Budgets {
	/** Keys that sign receipts and review links: the current one first, then retired ones. */
	readonly receiptKeys: readonly KeyObject[];

	commit(commit: Commit): Promise<void>;

	/** The newest `limit` records that match, oldest first. */
	search(filter: RecordFilter, limit: number): Promise<AuditRecord[]>;

	/** The runs of this execution and, given a session key, of the workflow's earlier turns. */
	runs(of: RunOwner): Promise<StoredRun[]>;

	/** The approvals of an execution, in the order in which they were stored. */
	approvals(of: { workflowId: string; executionId: string }): Promise<Approval[]>;

	/**
	 * Settles approvals and appends their records in one transaction.
	 * Answers false, and writes nothing, unless every one of them was still pending.
	 */
	settle(settlements: Settlement[], records: AuditRecord[]): Promise<boolean>;

	/** Checks the whole trail, by default against the store's own keys, and answers its head. */
	verify(options?: Partial<VerifyOptions>): Promise<Verification>;

	/** Removes the records from before a time, and expired working data. Answers how many records. */
	prune(before: number): Promise<number>;

	/** Lets go of the connections. A later call opens them again. */
	close(): Promise<void>;
}
