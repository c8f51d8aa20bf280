import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import type { JsonObject } from '../../../src/base/json/value';
import { readRemarks, type Remarks } from '../../../src/core/proposal/remarks';
import { nearestAncestors, workflowGraph, type Origin } from '../engine';
import { profileOfNode } from './profile';
import { nodeOf } from '../node';

/**
 * Reads the model's reason and counter-position for each item. Where a node between the two has
 * dropped them, they are taken from the model's own item.
 */
export async function remarksReader(
	context: IExecuteFunctions,
	items: INodeExecutionData[],
	maxBytes: number,
): Promise<(itemIndex: number) => Remarks> {
	const { nodes } = workflowGraph(context);
	const models = new Set<string>();
	for (const { name } of context.getParentNodes(nodeOf(context).name)) {
		if ((await profileOfNode(nodes[name])).kind === 'model') models.add(name);
	}
	const isModels = ({ source }: Origin) => models.has(source.previousNode);
	const known = new Map<INodeExecutionData, Remarks>();
	const read = (item: INodeExecutionData) => {
		const remarks = known.get(item) ?? readRemarks(item.json as JsonObject, maxBytes);
		known.set(item, remarks);
		return remarks;
	};

	return (itemIndex) => {
		const own = read(items[itemIndex]);
		if (own.counterPosition !== undefined || models.size === 0) return own;
		const outputs = nearestAncestors(context, itemIndex, isModels);
		const original = outputs.length === 1 ? read(outputs[0].item) : {};
		return { ...original, reason: own.reason ?? original.reason };
	};
}
