import type { JsonObject, JsonValue } from '../base/json/value';
import type { Action } from './action';

/** One execution of a tool, as the runtime recorded it. */
export interface Run {
	tool: string;
	args: JsonObject;
	result: JsonValue;
	/** The runtime itself marked the run as failed. Without it, the result tells. */
	isError?: boolean;
	id?: string;
	/** When it ended, in milliseconds since 1970, if the source knows. */
	time?: number;
	/** The user has spoken since. Without a `time`, such a run's age is unknown. */
	earlierTurn?: boolean;
	/** What it did, where the source knows its node. */
	action?: Action;
	/** An old run that may name a value of the call, and whose result was too much to read. */
	isUnread?: boolean;
}

/** What happened before the output under review, oldest first. */
export interface Transcript {
	runs: Run[];
	/** What the user typed. */
	userTexts: string[];
}

/**
 * An item that fed the model. A `trigger` brings a message or a record, and a `submitted` one holds
 * only what an outsider filled in. `records` come from a lookup, a `document` is all text, and a
 * `derived` item was reshaped from those. `typed` holds the user's messages of earlier turns.
 */
export interface FeedingItem {
	node: string;
	kind: 'trigger' | 'submitted' | 'records' | 'document' | 'derived' | 'typed';
	json: JsonValue;
}

/** What a workflow put before the model, beside the user's messages and the runs. */
export interface Surroundings {
	/** Oldest first. */
	inputs: FeedingItem[];
	/** The texts that the workflow's author typed into its nodes. */
	authored: string[];
}

/** A run that a decision relied on. */
export interface RunReference {
	tool: string;
	args: JsonObject;
	id?: string;
	/** The start of the result, or the part that mattered. */
	excerpt: string;
}

/** Something to fetch before a call or a reply can pass. */
export interface MissingEvidence {
	description: string;
	tool?: string;
	args?: JsonObject;
}
