import { isDeepStrictEqual } from 'node:util';
import type { IExecuteFunctions, INode, INodeExecutionData } from 'n8n-workflow';
import type { JsonObject } from '../../../src/base/json/value';
import type { Call } from '../../../src/core/proposal/types';
import { notesAt } from '../../shared/actions/notes';
import { checksNextNode } from '../../shared/actions/wiring';
import { nearestAncestors, workflowGraph, type Origin } from '../../shared/engine';
import type { GateField } from '../../shared/gate-field';
import { isOfType, nodeOf } from '../../shared/node';

const RELEASING = ['enforceToolCall', 'approvalCheckpoint'];

interface CallResults {
	callId: string;
	call: Call;
	/** The first item that came of the call. */
	itemIndex: number;
	results: JsonObject[];
	/** An item came of other calls too, so it is not known which part answers this one. */
	shared?: boolean;
}

/**
 * Groups the input by the released call that each item descends from. An item's own `gate` field
 * is not asked, since whatever answered the call could have written it.
 */
export function resultsByCall(context: IExecuteFunctions) {
	const gates = releasingNodes(context);
	const isFromGate = ({ source }: Origin) => gates.has(source.previousNode);

	const byCall = new Map<string, CallResults>();
	const strays: number[] = [];
	for (const [itemIndex, item] of context.getInputData().entries()) {
		const released = nearestAncestors(context, itemIndex, isFromGate).flatMap((origin) =>
			fieldsOn(context, origin, itemIndex).flatMap(({ callId, call }) =>
				call ? { callId, call, given: origin.item } : [],
			),
		);
		if (released.length === 0) strays.push(itemIndex);
		for (const { callId, call, given } of released) {
			const found: CallResults = byCall.get(callId) ?? { callId, call, itemIndex, results: [] };
			byCall.set(callId, found);
			found.results.push(resultIn(item, given));
			found.shared ||= released.length > 1;
		}
	}
	return { calls: [...byCall.values()], strays };
}

/** The gates and checkpoints before this node that can release a call. */
export function releasingNodes(context: IExecuteFunctions): Set<string> {
	const { nodes } = workflowGraph(context);
	const releases = (node: INode) =>
		checksNextNode(node) || RELEASING.some((type) => isOfType(node, type));
	const parents = context.getParentNodes(nodeOf(context).name).map(({ name }) => nodes[name]);
	return new Set(
		parents.filter((node) => !node.disabled && releases(node)).map(({ name }) => name),
	);
}

/** What a gate said of an item that it released. Of several next nodes, the one that led here counts. */
function fieldsOn(
	context: IExecuteFunctions,
	{ source, item, index }: Origin,
	itemIndex: number,
): GateField[] {
	if (source.previousNodeOutput) return [];
	const calls = notesAt(context, source)[index]?.calls;
	if (!calls) return [Object(item.json.gate)];
	const ledHere = (name?: string) =>
		nearestAncestors(context, itemIndex, (origin) => origin.source.previousNode === name).length >
		0;
	return calls.filter(({ name }) => ledHere(name)).map(({ field }) => field);
}

/** Some nodes pass their input's fields on. The agent wrote those, so they are no evidence. */
function resultIn(item: INodeExecutionData, given: INodeExecutionData): JsonObject {
	const keepsFields = given.json.gate
		? isDeepStrictEqual(item.json.gate, given.json.gate)
		: Object.keys(given.json).every((key) => key in item.json);
	const fields = Object.entries(item.json).filter(
		([key, value]) => !keepsFields || !isDeepStrictEqual(value, given.json[key]),
	);
	// As JSON, since a database node hands over dates, and a failed node an Error.
	return JSON.parse(JSON.stringify(Object.fromEntries(fields)));
}
