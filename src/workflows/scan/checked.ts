import type { JsonObject } from '../../base/json/value';
import type { WorkflowNode } from '../export';
import { allowedWires, checksNextNode, gateOf } from '../graph/gates';
import type { Graph } from '../graph/graph';
import { policyOf } from './outline';

/** A node that a gate checks, under the name that a policy knows it by. */
export interface Checked {
	node: WorkflowNode;
	name: string;
}

/** The tools of Protect Tools, or the next nodes of a gate. None for a gate that reads a proposal. */
export function checkedBy(graph: Graph, gate: WorkflowNode): Checked[] {
	if (gateOf(gate) === 'protectTools')
		return gate.tools.map((node) => ({ node, name: graph.profile(node).toolName }));
	const next = checksNextNode(gate) ? allowedWires(gate).map(({ to }) => to) : [];
	return [...new Set(next)].map((node) => ({ node, name: node.name }));
}

/** The enabled gates whose policy the export shows. */
export function gatesWithPolicy(graph: Graph): Array<{ gate: WorkflowNode; policy: JsonObject }> {
	return graph.nodes.flatMap((gate) => {
		const policy = gateOf(gate) && !gate.disabled ? policyOf(gate) : undefined;
		return policy ? { gate, policy } : [];
	});
}
