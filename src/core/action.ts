import type { Finding } from '../base/finding';
import type { JsonObject, JsonValue } from '../base/json/value';

/** From the mildest to the gravest. */
export const EFFECTS = ['read', 'write', 'destructive'] as const;
export type Effect = (typeof EFFECTS)[number];

export function gravest(effects: readonly Effect[]): Effect | undefined {
	return EFFECTS.findLast((effect) => effects.includes(effect));
}

/** What a parameter means to its node. `record` says which record is changed. */
export const ROLES = ['recipient', 'url', 'sql', 'command', 'path', 'record', 'text'] as const;
export type Role = (typeof ROLES)[number];

/** One parameter that has a role, with its whole resolved value. */
export interface RoleValue {
	role: Role;
	path: string;
	value: JsonValue;
	/** Of a query. */
	dialect?: 'postgres' | 'mysql' | 'sqlite' | 'mssql';
	/** Of a recipient: it is an email address, not a chat or a phone number. */
	isEmail?: boolean;
	/** The workflow's author typed all of it, so no model or item had a say. */
	fixed?: boolean;
	/** Of a URL that is not fixed: the author typed its host. */
	hasFixedHost?: boolean;
}

/** Why a node may do something other than what was checked. */
export interface Doubt extends Finding {
	/**
	 * With a role, it counts only under a guard of that role. With `effect`, it counts unless the
	 * policy states the tool's effect. Otherwise it always counts.
	 */
	about?: Role | 'effect';
}

/** How to read what a node returns. A record fits a pattern if it holds all of its values. */
export interface ResultShape {
	/** A record that fits one of these says that the call failed. */
	failed?: JsonObject[];
	/** A result whose records all fit one of these says that nothing was changed. */
	unchanged?: JsonObject[];
	/** The records are the user's own data, so a column named `Error` reports no failure. */
	holdsData?: boolean;
}

/** What a call will really do, or what a run did. The catalogue tells, and the checks only read it. */
export interface Action {
	effect: Effect;
	/** What tells the effect: the node and its parameters, a guess from the name or the arguments, or nothing. */
	basis: 'node' | 'name' | 'arguments' | 'none';
	/** The effect follows from a query, method or command that the author did not fix. */
	effectVaries?: boolean;
	/** Such as `send` and `email`. They say which claim a run can back. */
	verb?: string;
	object?: string;
	/** The node behind the call, with its parameters as n8n resolves them. */
	node?: { name: string; type: string; version: number; parameters: JsonObject };
	/** The parameters without what the author typed. `$json` holds an item that the node maps by itself. */
	supplied?: JsonObject;
	/** Undefined where the roles are not known, as for MCP, Code and workflow tools. */
	roles?: RoleValue[];
	/** Where `roles` are not known: those that the arguments' names suggest. There may be others. */
	likelyRoles?: RoleValue[];
	/** The JSON Schema that the tool itself gives for its arguments. Its formats can name roles. */
	schema?: JsonObject;
	doubts?: Doubt[];
	result?: ResultShape;
	/** Of a held tool call. It is released only if it resolves to the same one. */
	fingerprint?: string;
}
