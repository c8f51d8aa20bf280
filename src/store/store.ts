import type { KeyObject } from 'node:crypto';
import type { Run } from '../core/run';
import type { JsonObject, JsonValue } from '../base/json/value';
import type { Budgets } from '../core/limits/charge';
import type { Approver, AuditRecord } from '../core/record';
import type { RecordFilter } from '../core/trail/filter';
import type { PublicKey } from '../core/trail/keys';
import type { Trust, Verification } from '../core/trail/verifier';
import type { History } from './history';
import type { TrailReader } from './trail-reader';

export type { RecordFilter, Verification };

/** A run kept as evidence for the rest of its execution, and for later turns of its chat. */
export interface StoredRun extends Run, RunOwner {
	time: number;
}

export type ApprovalStatus = 'pending' | 'approved' | 'rejected' | 'expired' | 'cancelled';

/** A call that was offered for review. */
export interface Approval {
	callId: string;
	workflowId: string;
	executionId: string;
	/** The conversation whose runs are kept for as long as the call waits. */
	sessionKey?: string;
	createdAt: number;
	status: ApprovalStatus;
	/** The call, its policy and its evidence. Holds the call unredacted, so it is sealed at rest. */
	payload: JsonObject;
	/** The values that the payload refers to, by digest. The calls of an execution share them. */
	attachments?: ReadonlyMap<string, JsonValue>;
	likeness?: Likeness;
	/** How far its review has come. The engine gives it its shape. */
	progress?: JsonObject;
	/** Its execution has yet to take a decision or to report an outcome. By default, it is pending. */
	unfinished?: boolean;
}

/** The digests that equal calls share. */
export interface Likeness {
	/** Within a workflow. */
	action: string;
	/** Within a conversation. Absent for a call that has none. */
	thread?: string;
}

export interface Commit {
	records: AuditRecord[];
	approvals?: Approval[];
	runs?: StoredRun[];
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

export interface RunQuery extends RunOwner {
	/** Leaves out the turns that were stored after this time. */
	until?: number;
	/** Words to search the older turns for. Without them, only the newest turns are read. */
	recall?: readonly string[];
	/** With `recall`: keeps the other runs too while there is room, and marks those that do not fit. */
	thorough?: boolean;
}

/** An order to release no write. */
export interface Pause {
	/** Absent for the whole store. */
	workflowId?: string;
	/** ISO 8601, in UTC. */
	time: string;
	by: Approver;
	reason?: string;
}

/** What can be written inside a transaction. */
export interface Books extends Budgets {
	/** The pauses in force: all of them, or those that bear on one workflow. */
	pauses(workflowId?: string): Promise<Pause[]>;

	/** Puts a pause in force or, given none, lifts it. */
	setPause(workflowId: string | undefined, pause?: Pause): Promise<void>;

	commit(commit: Commit): Promise<void>;

	/** The approvals of these calls that exist, without their attachments. */
	held(callIds: readonly string[]): Promise<Approval[]>;

	/** The unfinished approvals of each thread, and the last approved one of each action. */
	alike(likenesses: readonly Likeness[]): Promise<Approval[]>;

	/** Stores a later state of approvals that `held` gave. */
	revise(approvals: readonly Approval[]): Promise<void>;
}

/** The part of a store that decisions need. */
export interface Ledger {
	/** It drops every record and held call, so none need be made. */
	readonly keepsNothing?: boolean;

	/** Runs `work` while no other process writes. All that it wrote is durable, or none of it. */
	transaction<Result>(work: (books: Books) => Promise<Result>): Promise<Result>;

	/** The runs of this execution and, given a session key, of the workflow's earlier turns. */
	runs(of: RunQuery): Promise<StoredRun[]>;
}

/** Reads the trail in order, and keeps each reader's place. */
export interface Feed {
	/** The number of the newest record. */
	end(): Promise<number>;
	/** Up to `limit` of the records after this number. */
	after(seq: number, limit: number): Promise<Array<{ seq: number; record: AuditRecord }>>;
	placeOf(reader: string): Promise<JsonObject | undefined>;
	keepPlace(reader: string, place: JsonObject): Promise<void>;
}

export interface Store extends Ledger {
	/** Keys that sign receipts and review links: the current one first, then retired ones. */
	readonly receiptKeys: readonly KeyObject[];

	/** The keys that its trail may be signed with. */
	readonly publicKeys: readonly PublicKey[];

	/** Writes in a transaction of its own. */
	commit(commit: Commit): Promise<void>;

	/** The newest `limit` records that match, oldest first. */
	search(filter: RecordFilter, limit: number): Promise<AuditRecord[]>;

	/** The approvals of an execution, in the order in which they were stored. */
	approvals(of: { workflowId: string; executionId: string }): Promise<Approval[]>;

	/** The newest `limit` approvals of a conversation, oldest first, without their attachments. */
	approvalsOfSession(of: RunOwner, limit: number): Promise<Approval[]>;

	/** The approvals of these calls that exist, in any order. It takes no lock. */
	held(callIds: readonly string[], options?: { attachments: boolean }): Promise<Approval[]>;

	/** The calls that wait for a person, oldest first and without their attachments. */
	pending(limit: number, afterCall?: string): Promise<Approval[]>;

	/** Up to `limit` of the executions that have an unfinished approval, in the order of their ids. */
	unfinished(afterExecution: string, limit: number): Promise<Map<string, Approval[]>>;

	/** The trail as a feed, for readers that keep their place in it. */
	readonly feed: Feed;
	readonly trail: TrailReader;
	readonly history: History;

	/** Checks the whole trail, by default against the store's own keys, and answers its head. */
	verify(options?: Partial<VerifyOptions>): Promise<Verification>;

	/** Removes the records from before a time, and expired working data. Answers how many records. */
	prune(before: number): Promise<number>;

	/** Lets go of the connections. A later call opens them again. */
	close(): Promise<void>;
}
