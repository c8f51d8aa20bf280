import type { JsonObject } from '../base/json/value';
import type { Call } from '../core/proposal/types';
import type { AuditRecord } from '../core/record';
import type { StoreOptions } from '../store/open';

/** A rule as code. Only `true` lets the call pass; a text blocks it, and is told to the agent. */
export type Predicate = (call: Call) => boolean | string | Promise<boolean | string>;

export interface ProtectOptions {
	/** A policy, as an object or as JSON text. */
	policy: object | string;
	/** A policy that applies beside it, such as a company's. The stricter verdict wins. */
	sharedPolicy?: object | string;
	/** Further rules, by a name that the record shows. They see calls that the policy allows. */
	predicates?: Record<string, Predicate>;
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
