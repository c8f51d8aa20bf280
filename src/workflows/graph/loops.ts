import type { WorkflowNode } from '../export';
import { liveWires } from './gates';
import type { Graph } from './graph';

const bodies = new WeakMap<WorkflowNode, Set<WorkflowNode>>();

/** The nodes that items only get to by way of a loop's output for each batch. */
export function bodyOf(graph: Graph, loop: WorkflowNode): Set<WorkflowNode> {
	const flow = graph.flow(loop);
	if (flow?.is !== 'loop') return new Set();
	const known = bodies.get(loop);
	if (known) return known;

	const isEach = (node: WorkflowNode, output: number) => node === loop && output === flow.each;
	const outside = new Set(graph.nodes.filter(({ inputs }) => inputs.length === 0)).add(loop);
	for (const node of outside)
		for (const { output, to } of liveWires(node)) if (!isEach(node, output)) outside.add(to);
	const body = new Set(graph.nodes.filter((node) => !outside.has(node)));
	bodies.set(loop, body);
	return body;
}

/** The nearest loop that only goes on when an item comes back from this node. */
export function loopWaitingFor(graph: Graph, start: WorkflowNode): WorkflowNode | undefined {
	const after = new Set([start]);
	for (const node of after) {
		if (bodyOf(graph, node).has(start)) return node;
		// A node that joins several inputs goes on without this one.
		for (const { to } of liveWires(node))
			if (to.inputs.every(({ input }) => input === 0)) after.add(to);
	}
	return undefined;
}
