import type { JsonObject } from '../../base/json/value';
import type { WorkflowNode } from '../export';
import { allowedWires, isNextNodeGate, gateOf } from '../graph/gates';
import type { Graph } from '../graph/graph';
import { listOf, objectOf } from '../values';
import { outlinedEntries, policyOf, possibleVerdicts, verdictFor } from './outline';

/** A node that a gate checks, under the name that a policy knows it by. */
export interface Checked {
	node: WorkflowNode;
	name: string;
}

/** The tools of Protect Tools, or the next nodes of a gate. None for a gate that reads a proposal. */
export function checkedBy(graph: Graph, gate: WorkflowNode): Checked[] {
	if (gateOf(gate) === 'protectTools')
		return gate.tools.map((node) => ({ node, name: graph.profile(node).toolName }));
	const next = isNextNodeGate(gate) ? allowedWires(gate).map(({ to }) => to) : [];
	return [...new Set(next)].map((node) => ({ node, name: node.name }));
}

/** The enabled gates whose policy the export shows. */
export function gatesWithPolicy(graph: Graph): Array<{ gate: WorkflowNode; policy: JsonObject }> {
	return graph.gates.flatMap((gate) => {
		const policy = policyOf(gate);
		return policy ? { gate, policy } : [];
	});
}

/** Whether the gate's policy can send any call to review. */
export function asksForReview(graph: Graph, gate: WorkflowNode, policy: JsonObject): boolean {
	const checked = checkedBy(graph, gate).filter(({ node }) => !node.disabled);
	const verdicts =
		checked.length > 0
			? checked.map(({ node, name }) => {
					const { kind, effect } = graph.profile(node);
					return verdictFor(gate, policy, name, kind === 'subAgent' ? 'read' : effect);
				})
			: possibleVerdicts(gate, policy);
	const checks = [policy, ...outlinedEntries(policy)].flatMap(({ guards, rules, limits }) =>
		[guards, rules, limits].flatMap(listOf),
	);
	return verdicts.includes('review') || checks.some((check) => objectOf(check).onFail === 'review');
}
