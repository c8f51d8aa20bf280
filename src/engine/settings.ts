import type { Finding, Reason } from '../base/finding';
import type { LimitScope } from '../core/limits';
import type { Policy } from '../core/policy/policy';
import type { AuditRecord, RecordOrigin } from '../core/record';
import type { Approval, Ledger } from '../store/store';
import type { Case, Stage } from './request';

export interface EngineSettings {
	/** A finding says why there is none, and is the reason of every decision. */
	policy?: Policy | Finding;
	ledger: Ledger;
	/** Where the records are made. */
	origin: Omit<RecordOrigin, 'time' | 'policyDigest'>;
	/** Whose limits, runs and held calls these are. */
	scope: LimitScope;
	/** Puts a reason in the terms that the policy was written in, such as the editor's labels. */
	reword?(reason: Reason): Reason;
	holder?: Holder;
	/** Gets each record before it is stored. If it fails, so has the record. */
	witness?(record: AuditRecord): unknown;
}

/** What a surface that holds calls knows about them. */
export interface Holder {
	/** Names the installation. */
	instance: string;
	/** The policy comes from a credential. */
	policyIsShared?: boolean;
	/** Closes those of these waiting calls whose execution is gone, before a repeat yields to one. */
	closeDead(waiting: Approval[]): Promise<void>;
	/** Is told that calls were stored for review. */
	onHeld(): void;
}

/** What sets one surface's decisions apart from another's. */
export interface Plan {
	stages: readonly Stage[];
	/** Checks that must wait, such as a judge. They add their findings before limits are counted. */
	furtherChecks?(cases: Case[]): Promise<void>;
	/**
	 * What becomes of a call that needs review. `offer` stores it for a person, unless the same call
	 * already waits in its conversation. A finding refuses it. By default it is only recorded.
	 */
	onReview?(one: Case): 'offer' | Finding | undefined;
}
