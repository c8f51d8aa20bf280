import { quote } from '../../base/text';
import { follow, pathOf, type Graph, type Trails } from './graph';
import { offersReview, outputName } from './outputs';
import { keepsOtherFields } from './raw-output';
import { isWithin, touches } from './reads';
import { scanFinding, type ScanFinding } from './rules';
import type { WorkflowNode } from './workflow';

const LINK = 'gate.review';

function namesLink(graph: Graph, node: WorkflowNode): boolean {
	return graph.reads(node).some((read) => isWithin(read, LINK));
}

/** A message's response may repeat the link, so only a gate, a model or a Set node ends its way. */
export function handsOnLink(graph: Graph, node: WorkflowNode): boolean {
	if (node.disabled) return true;
	if (outputName(node, 0) || graph.role(node) === 'model') return false;
	return (
		node.type !== 'set' ||
		keepsOtherFields(node) ||
		graph.reads(node).some((read) => touches(read, LINK))
	);
}

/** Where an item that holds a review link gets to. */
export function linkTrails(graph: Graph): Trails {
	return follow(
		graph,
		(node, output) =>
			offersReview(node, output) ||
			(namesLink(graph, node) && handsOnLink(graph, node)) ||
			graph.callee(node)?.returnsReviewLink === true,
		(node) => handsOnLink(graph, node),
	);
}

export function linkFindings(graph: Graph, trails: Trails): ScanFinding[] {
	return graph.nodes.flatMap((node) => {
		const model = [node, ...node.parents].find((one) => graph.role(one) === 'model');
		if (!model) return [];
		const trail = trails.get(node);
		if (trail) {
			const message = `An item with the review link goes from ${quote(trail.origin.name)} to the model ${quote(node.name)}.`;
			return scanFinding('scan.review-link', node, message, { path: pathOf(trail) });
		}
		if (!namesLink(graph, node) && !graph.callee(node)?.returnsReviewLink) return [];
		const message = `${quote(node.name)} gives the review link to a model.`;
		return scanFinding('scan.review-link', node, message, {
			path: [...new Set([node.name, model.name])],
		});
	});
}
