import type { Reason } from '../base/finding';
import type { JsonObject, JsonValue } from '../base/json/value';
import type { Call } from '../core/proposal/types';
import type { Approver, AuditRecord } from '../core/record';
import type { RunReference } from '../core/run';
import type { StoreOptions } from '../store/open';

/** A rule as code. Only `true` lets the call pass; a text blocks it, and is told to the agent. */
export type Predicate = (call: Call) => boolean | string | Promise<boolean | string>;

/** A call that needs review, as a person should see it. */
export interface ReviewRequest {
	call: Call;
	reasons: Reason[];
	evidence?: RunReference[];
	counterPosition?: JsonValue;
	allowedDecisions: Array<ReviewAnswer['decision']>;
	/** How many different people must approve, and who has so far. */
	approvers: number;
	approvedBy: Approver[];
}

export interface ReviewAnswer {
	decision: 'approve' | 'edit' | 'reject';
	/** For an edit: all the arguments, as they should be. */
	args?: object;
	/** Goes into the record. On a rejection the agent is told it. */
	comment?: string;
	approver?: string;
	/** Your program has proved who the approver is. Only such people count as two approvers. */
	authenticated?: boolean;
}

export type Reviewer = (request: ReviewRequest) => ReviewAnswer | Promise<ReviewAnswer>;

export interface ProtectOptions {
	/** A policy, as an object or as JSON text. */
	policy: object | string;
	/** A policy that applies beside it, such as a company's. The stricter verdict wins. */
	sharedPolicy?: object | string;
	/** Further rules, by a name that the record shows. They see calls that the policy allows. */
	predicates?: Record<string, Predicate>;
	/** Decides each call that needs review. Without it, such a call is refused. */
	onReview?: Reviewer;
	/** Gets each record. A decision's record is awaited first, and a failure blocks the call. */
	onRecord?(record: AuditRecord): unknown;
	/** Keeps a signed trail, and shares limits between processes. `{}` is the embedded store. */
	store?: StoreOptions;
	/** Names the program in its records. Programs of one name share their limits in a store. */
	workflow?: string;
	/** The values that a rule may name as `trusted`, such as the signed-in customer. */
	trusted?: JsonObject;
	/** In which rules read the clock, such as `Europe/Berlin`. UTC by default. */
	timeZone?: string;
	/** What the user typed, for a policy that accepts values from it. Read at each call. */
	userMessages?: readonly string[];
	/** Files that the `path` and `shell` guards must refuse, such as the policy's own. */
	protectedPaths?: string[];
}
