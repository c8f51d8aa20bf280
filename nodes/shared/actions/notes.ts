import type {
	IExecuteFunctions,
	INodeExecutionData,
	ISourceData,
	ITaskMetadata,
} from 'n8n-workflow';
import type { JsonValue } from '../../../src/base/json/value';
import { outputAt, workflowGraph } from '../engine';
import type { GateField } from '../gate-field';
import { passesThrough } from './wiring';

const NOTES_VERSION = 1;

/** What a gate says about one call of an item. */
interface NotedCall {
	/** Of the node. */
	name?: string;
	field: GateField;
	/** Of the action, without what differs by itself each time, such as the clock. */
	fingerprint?: string;
}

/**
 * What a gate would have written on an item that must stay unchanged. It is kept with the node's
 * run, so no item can reach it, and it is still there when the editor executes a later step.
 */
export interface Note {
	/** One for each next node. */
	calls: NotedCall[];
	/** The item was given the field `gate`, as a stopped one is. */
	stamped: boolean;
	/** What the item had in that field before. */
	displaced?: JsonValue;
}

type NotedRun = ITaskMetadata & { agentGates?: { version: number; outputs: Note[][] } };

/** Keeps a note for each item of each output, in their order. */
export function leaveNotes(context: IExecuteFunctions, outputs: Note[][]): void {
	const run = context.getExecuteData();
	const metadata: NotedRun = { ...run.metadata, agentGates: { version: NOTES_VERSION, outputs } };
	run.metadata = metadata;
}

/** The notes that this run has left on the items of one output. */
export function ownNotes(context: IExecuteFunctions, output: number): Note[] {
	return notesIn(context.getExecuteData().metadata, output);
}

/** The notes on the items of one output of an earlier run. */
export function notesAt(context: object, source: ISourceData): Note[] {
	return notesIn(outputAt(context, source).run?.metadata, source.previousNodeOutput);
}

function notesIn({ agentGates }: NotedRun = {}, output = 0): Note[] {
	return agentGates?.version === NOTES_VERSION ? (agentGates.outputs[output] ?? []) : [];
}

/** The notes on a node's input items, if they come straight from a gate. */
export function incomingNotes(context: IExecuteFunctions): Note[] {
	const { nodes } = workflowGraph(context);
	let source = context.getExecuteData().source?.main?.[0];
	while (source && nodes[source.previousNode] && passesThrough(nodes[source.previousNode])) {
		source = outputAt(context, source).run?.source[0];
	}
	return source ? notesAt(context, source) : [];
}

/** An item as it came to the gate that left a note on it. */
export function originalOf(item: INodeExecutionData, note: Note | undefined): INodeExecutionData {
	if (!note?.stamped) return item;
	const json = { ...item.json };
	if (note.displaced === undefined) delete json.gate;
	else json.gate = note.displaced;
	return { ...item, json };
}
