import type { JsonObject } from '../base/json/value';
import type { Action, Effect, RoleValue } from '../core/action';

/** A node as a workflow holds it. Expressions are unresolved, and defaults may be left out. */
export interface SavedNode {
	name: string;
	/** In full, such as `n8n-nodes-base.gmailTool`. */
	type: string;
	typeVersion: number;
	parameters: JsonObject;
}

/**
 * A `router` hands items on as they are, and a `transform` reshapes them. A `reply` answers whoever
 * started the execution. A `part` is a note, or a sub-node that is no tool. A `step` reaches outside
 * the workflow, to read or to write.
 */
export type NodeKind =
	| 'trigger'
	| 'model'
	| 'subAgent'
	| 'subWorkflow'
	| 'router'
	| 'transform'
	| 'code'
	| 'reply'
	| 'part'
	| 'step';

/** What is known of a node before it runs. */
export interface NodeProfile {
	kind: NodeKind;
	/** Whether the catalogue has this type, in this version. */
	known: boolean;
	/** The name under which an agent sees it. Of a toolkit, how the names of its tools start. */
	toolName: string;
	/** It gives an agent several tools, as an MCP client does. */
	isToolkit: boolean;
	/** As saved, with the default resource and operation, and `=` before a query that holds `{{ }}`. */
	parameters: JsonObject;
	/** As far as it is known. Unless it is fixed, it is at least `write`. */
	effect: Effect;
	basis: Action['basis'];
	/** The paths of the parameters that the effect follows from. */
	effectParameters: string[];
	/** None of them holds an expression. */
	effectIsFixed: boolean;
	verb?: string;
	object?: string;
	/** With the values as saved. Undefined where the roles are not known. */
	roles?: RoleValue[];
	/** It writes every field of its input item, which no parameter shows. */
	mapsInput: boolean;
	/**
	 * What one call will do.
	 * @param resolved the parameters, with their expressions resolved
	 * @param input what the node is handed: the model's arguments for a tool, else the item's JSON
	 * @param tool which tool of a toolkit is called, with or without the prefix
	 */
	actionOf(resolved: JsonObject, input?: JsonObject, tool?: string): Action;
}
