import type { WorkflowNode } from '../export';
import { offersReview, outputName } from './gates';
import type { Graph } from './graph';
import { isWithin, touches } from './reads';
import { follow, type Tracks } from './tracks';

const LINK = 'gate.review';

export function namesLink(graph: Graph, node: WorkflowNode): boolean {
	return graph.reads(node).some((read) => isWithin(read, LINK));
}

/** A message's response may repeat the link, so only a gate, a model or a Set node ends its way. */
export function handsOnLink(graph: Graph, node: WorkflowNode): boolean {
	if (outputName(node, 0) || graph.role(node) === 'model') return false;
	const flow = graph.flow(node);
	return (
		flow?.is !== 'fields' ||
		flow.keepsOthers ||
		graph.reads(node).some((read) => touches(read, LINK))
	);
}

/** Where an item that holds a review link gets to. */
export function linkTracks(graph: Graph): Tracks {
	return follow(
		graph,
		(node, output) =>
			offersReview(node, output) ||
			(namesLink(graph, node) && handsOnLink(graph, node)) ||
			graph.callee(node)?.returnsReviewLink === true,
		(node) => handsOnLink(graph, node),
	);
}
