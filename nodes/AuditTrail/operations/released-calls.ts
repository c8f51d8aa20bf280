import { isDeepStrictEqual } from 'node:util';
import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import type { JsonObject } from '../../../src/base/json/value';
import type { Call } from '../../../src/core/proposal/types';
import { nearestAncestors, type Origin } from '../../shared/engine';
import type { GateField } from '../../shared/gate-field';
import { isOfType } from '../../shared/review/names';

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
	const gates = new Set(
		context
			.getParentNodes(context.getNode().name)
			.filter((node) => !node.disabled && RELEASING.some((type) => isOfType(node, type)))
			.map(({ name }) => name),
	);
	const isFromGate = ({ source }: Origin) => gates.has(source.previousNode);

	const byCall = new Map<string, CallResults>();
	const strays: number[] = [];
	for (const [itemIndex, item] of context.getInputData().entries()) {
		const released = nearestAncestors(context, itemIndex, isFromGate).flatMap((origin) => {
			const { callId, call } = Object(origin.item.json.gate) as GateField;
			return call && !origin.source.previousNodeOutput ? { callId, call, given: origin.item } : [];
		});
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

/** Some nodes pass their input's fields on. The agent wrote those, so they are no evidence. */
function resultIn(item: INodeExecutionData, given: INodeExecutionData): JsonObject {
	const keepsFields = isDeepStrictEqual(item.json.gate, given.json.gate);
	const fields = Object.entries(item.json).filter(
		([key, value]) => !keepsFields || !isDeepStrictEqual(value, given.json[key]),
	);
	// As JSON, since a database node hands over dates, and a failed node an Error.
	return JSON.parse(JSON.stringify(Object.fromEntries(fields)));
}
