import type { Finding } from '../base/finding';
import type { JsonObject, JsonValue } from '../base/json/value';

export type Effect = 'read' | 'write' | 'destructive';

/** What a parameter means to its node. `record` says which record is changed. */
export type Role = 'recipient' | 'url' | 'sql' | 'command' | 'path' | 'record' | 'text';

/** One parameter that has a role, with its whole resolved value. */
export interface RoleValue {
	role: Role;
	path: string;
	value: JsonValue;
	/** Of a query. */
	dialect?: 'postgres' | 'mysql' | 'sqlite' | 'mssql';
	/** The workflow's author typed all of it, so no model or item had a say. */
	fixed?: boolean;
}

/** What a call will really do, or what a run did. The catalogue tells, and the checks only read it. */
export interface Action {
	effect: Effect;
	/** What tells the effect: the node and its parameters, a guess from the name, or nothing. */
	basis: 'node' | 'name' | 'none';
	/** Such as `send` and `email`. They say which claim a run can back. */
	verb?: string;
	object?: string;
	/** The node behind the call, with its parameters as n8n resolves them. */
	node?: { name: string; type: string; version: number; parameters: JsonObject };
	/** Undefined where the roles are not known, as for MCP, Code and workflow tools. */
	roles?: RoleValue[];
	/** Why the node may do something other than what was checked. */
	doubts?: Finding[];
}
