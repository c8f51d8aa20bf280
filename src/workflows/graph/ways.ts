import type { Wire, WorkflowNode } from '../export';
import { allowedWires, isNextNodeGate } from './gates';
import type { Graph } from './graph';
import { isNotification, isReplyToChat, runsRecordedCall } from './harmless';
import type { Read } from './reads';
import type { WorkflowScene } from './scene';
import type { Track } from './tracks';

/** A way in which a side effect runs on something that no gate released. */
export type Way =
	| { is: 'ungated'; track: Track; wires: Set<Wire> }
	| { is: 'stopped'; track: Track }
	| { is: 'raw'; model: WorkflowNode; read: Read };

const gatesByGraph = new WeakMap<Graph, Map<WorkflowNode, WorkflowNode[]>>();

/** The enabled gates that check this node as their next one. */
export function gatesBefore(graph: Graph, node: WorkflowNode): WorkflowNode[] {
	let gates = gatesByGraph.get(graph);
	if (!gates) {
		gatesByGraph.set(graph, (gates = new Map()));
		for (const gate of graph.gates.filter(isNextNodeGate))
			for (const { to } of allowedWires(gate)) gates.set(to, [...(gates.get(to) ?? []), gate]);
	}
	return gates.get(node) ?? [];
}

/** The gravest such way, if there is one. */
export function wayTo(scene: WorkflowScene, node: WorkflowNode): Way | undefined {
	if (node.inputs.length === 0 || !scene.needsGate(node) || isReplyToChat(scene, node))
		return undefined;
	const ungated = scene.fromModel.unchecked.get(node);
	if (ungated) return { is: 'ungated', ...ungated };

	const isChecked = gatesBefore(scene.graph, node).some(
		(gate) => scene.graph.role(gate) === 'enforceToolCall',
	);
	const stopped = scene.stopped.unchecked.get(node);
	// The node that a gate checks is the side effect itself, however much it looks like a notice.
	if (stopped && !isChecked && isNotification(scene, node)) return undefined;
	const audited = runsRecordedCall(scene, node) ? scene.audited.unchecked.get(node) : undefined;
	const { track } = stopped ?? audited ?? {};
	if (track) return { is: 'stopped', track };
	const raw = isChecked ? undefined : scene.rawRead(node);
	return raw && { is: 'raw', ...raw };
}

/** Each tool that a model calls with no Protect Tools between, and the agent or server that has it. */
export function exposedTools(graph: Graph): Map<WorkflowNode, WorkflowNode> {
	const exposed = new Map<WorkflowNode, WorkflowNode>();
	const expose = (holder: WorkflowNode, agent: WorkflowNode) => {
		for (const tool of holder.tools)
			if (!tool.disabled && !exposed.has(tool)) exposed.set(tool, agent);
	};
	for (const holder of graph.enabled)
		if (!graph.isHumanReview(holder) && graph.role(holder) !== 'protectTools')
			expose(holder, holder);
	// n8n's own human review applies no policy.
	for (const [tool, agent] of exposed) if (graph.isHumanReview(tool)) expose(tool, agent);
	for (const tool of exposed.keys()) if (graph.isHumanReview(tool)) exposed.delete(tool);
	return exposed;
}
