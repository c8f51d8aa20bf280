import type { IExecuteFunctions, INode, INodeExecutionData, ITaskData } from 'n8n-workflow';
import type { JsonValue } from '../../src/base/json/value';
import { resultOf } from '../../src/engine/outcome';
import { profileOfNode } from '../shared/actions/profile';
import { notesAt } from '../shared/actions/notes';
import { isGate } from '../shared/actions/wiring';
import { ancestors, outputAt, workflowGraph, type Origin } from '../shared/engine';
import type { GateField } from '../shared/gate-field';
import { isOfType, nodeOf } from '../shared/node';

/** What a node did with one released call. */
export interface SideEffectSighting {
	callId: string;
	/** The node is the call, or reads its arguments. Otherwise it is only the first to write. */
	isCertain: boolean;
	/** `unknown`: the node failed as a whole, and may have done this item first. */
	state: 'returned' | 'failed' | 'unknown';
	result: JsonValue;
}

const READS_CALL = /gate\W+(?:call\W+args|idempotencyKey)|gate\W+call\W*\}\}/;
const TELLS_OF_REVIEW = /gate\W+(?:summary|approval)/;
const REACHES_OUT = ['step', 'subWorkflow', 'code'];

/** The calls that a run of a later node carried out, of those that this checkpoint released. */
export async function sightingsIn(
	context: IExecuteFunctions,
	node: INode,
	run: ITaskData,
): Promise<SideEffectSighting[]> {
	const [source] = run.source;
	if (!source || node.disabled || decides(node) || isOfType(node, 'auditTrail')) return [];
	const { kind, effect } = await profileOfNode(node);
	const saved = JSON.stringify(node.parameters);
	const readsCall = REACHES_OUT.includes(kind) && READS_CALL.test(saved);
	const writes = REACHES_OUT.includes(kind) && effect !== 'read' && !TELLS_OF_REVIEW.test(saved);
	const mayRunCall = kind === 'code' ? readsCall && writes : readsCall || writes;

	const { nodes } = workflowGraph(context);
	const isLast = ({ source: from }: Origin) => decides(nodes[from.previousNode]);
	const { items } = outputAt(context, source);
	const results = resultsByInput(node, run, items.length);
	return items.flatMap((_, index) => {
		const origins = [...ancestors(context, { source, index }, isLast)].filter(
			({ source: from }) => from.previousNode === nodeOf(context).name && !from.previousNodeOutput,
		);
		return origins.flatMap((origin): SideEffectSighting[] => {
			const noted = notesAt(context, origin.source)[origin.index]?.calls;
			const own = noted?.filter(({ name }) => name === node.name).map(({ field }) => field);
			const fields = own ?? (mayRunCall ? [origin.item.json.gate as GateField] : []);
			const isCertain = origins.length === 1 && (!!noted || readsCall);
			return fields.map(({ callId }) => ({ callId, isCertain, ...results(index) }));
		});
	});
}

const decides = (node: INode) =>
	!node.disabled && (isGate(node) || isOfType(node, 'approvalCheckpoint'));

function resultsByInput(node: INode, { error, data }: ITaskData, inputs: number) {
	const outputs = data?.main ?? [];
	const errorOutput = node.onError === 'continueErrorOutput' ? outputs.length - 1 : -1;
	const byInput = new Map<number, { items: INodeExecutionData[]; failed?: boolean }>();
	for (const [output, items] of outputs.entries()) {
		for (const item of items ?? []) {
			for (const link of [item.pairedItem ?? 0].flat()) {
				const input = typeof link === 'number' ? link : link.item;
				const found = byInput.get(input) ?? { items: [] };
				byInput.set(input, found);
				found.items.push(item);
				found.failed ||= output === errorOutput || !!item.error;
			}
		}
	}
	return (index: number): Pick<SideEffectSighting, 'state' | 'result'> => {
		if (error) {
			const isCause = inputs === 1 || Object(error).context?.itemIndex === index;
			return { state: isCause ? 'failed' : 'unknown', result: { error: error.message } };
		}
		if (node.executeOnce && index > 0) {
			return { state: 'failed', result: { error: 'Execute Once is on, so the node skipped it.' } };
		}
		const { items = [], failed } = byInput.get(index) ?? {};
		// Some nodes pass their input on, and `gate` is no part of what they did.
		const results = items.map(({ json }) => resultOf({ ...json, gate: undefined }));
		return {
			state: failed ? 'failed' : 'returned',
			result: results.length === 1 ? results[0] : results,
		};
	};
}
