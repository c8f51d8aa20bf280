import type { JsonObject } from '../../base/json/value';
import type { Action } from '../../core/action';
import type { OperationEntry } from '../entries';

/** The node whose parameters a reader reads. */
export interface ReadNode {
	/** As in `StockNode`: without its package, and without `Tool` at its end. */
	type: string;
	version: number;
	isTool: boolean;
	toolName: string;
	saved: JsonObject;
	operation: OperationEntry;
}

/** Tells what the table cannot: what follows from a node's parameters. */
export interface ParameterReader {
	/** The paths of the parameters that the effect follows from. */
	decidedBy?: string[];
	/** Fills in what the node itself takes from its input. */
	complete?(parameters: JsonObject, input: JsonObject): JsonObject;
	/** Without `input`, the parameters are the saved ones. */
	read(parameters: JsonObject, input?: JsonObject, tool?: string): Partial<Action>;
}
