import type { Finding } from '../../base/finding';
import type { JsonObject, JsonValue } from '../../base/json/value';
import type { Action } from '../action';

export interface Call {
	name: string;
	args: JsonObject;
	/** The id that the model's API gave it. */
	id?: string;
}

export interface Proposal {
	call: Call;
	/** Why the agent wants the call. Records name it the premise. */
	reason?: string;
	/** As the agent wrote it, in any shape. */
	counterPosition?: JsonValue;
	/** It stood in the text in the model's own markup, which its server should have taken out. */
	markup?: true;
	/** What the call will do, where the source knows its node. */
	action?: Action;
	/** The texts of a message that the call sends. They are checked as a reply is. */
	message?: Array<Reply & { path: string }>;
}

/** Output that proposes no call. */
export interface Reply {
	/** Prose, or an object such as `{ answer, citations }`. Null if the item has no output. */
	output: JsonValue;
}

/** One thing to decide. An item gives one reading per call, or else a single one. */
export type Reading =
	| { kind: 'call'; proposal: Proposal }
	| ({ kind: 'reply' } & Reply)
	| { kind: 'unreadable'; finding: Finding };
