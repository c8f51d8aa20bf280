import { quote } from '../../base/text';
import known from './data/nodes.json';
import { follow, pathOf, type Graph, type Trails } from './graph';
import { isNotification, isReplyToChat, runsRecordedCall } from './harmless';
import { isStopped, outputName } from './outputs';
import { rawReads } from './raw-output';
import { roleOf } from './roles';
import { scanFinding, type ScanFinding } from './rules';
import type { WorkflowNode } from './workflow';

/** Whether an item that no gate has released is still such an item when it leaves by this output. */
export function staysUnchecked(graph: Graph, node: WorkflowNode, output: number): boolean {
	const role = graph.role(node);
	const name = outputName(node, output);
	if (name) return name === 'No Call' || (name === 'Allowed' && role !== 'enforceToolCall');
	if (role === 'model') return isErrorOutput(node, output);
	return graph.callee(node)?.returnsInput ?? true;
}

function isErrorOutput(model: WorkflowNode, output: number): boolean {
	return model.hasErrorOutput && output > 0 && !known.branchingModels.includes(model.type);
}

/** Where the output of a model gets to without being released. */
export function modelTrails(graph: Graph): Trails {
	return follow(
		graph,
		(node, output) => graph.isModel(node) && !isErrorOutput(node, output),
		(node, output) => staysUnchecked(graph, node, output),
	);
}

/** The gravest way, if any, in which each side effect runs on something other than a released call. */
export function pathFindings(graph: Graph, fromModel: Trails): ScanFinding[] {
	const from = (picks: typeof isStopped) =>
		follow(
			graph,
			(node, output) => picks(outputName(node, output)),
			(node, output) => staysUnchecked(graph, node, output),
		);
	const stopped = from(isStopped);
	const audited = from((name) => name === 'Audit');
	const raw = rawReads(graph);

	return graph.nodes.flatMap((node) => {
		if (!graph.acts(node) || !node.hasInput || isReplyToChat(graph, node, fromModel)) return [];
		const effect = describeEffect(graph, node);
		const ungated = fromModel.get(node);
		if (ungated) {
			const message = `The output of ${quote(ungated.origin.name)} reaches ${effect} without passing Enforce Tool Call.`;
			return scanFinding('scan.ungated-path', node, message, { path: pathOf(ungated) });
		}
		if (stopped.has(node) && isNotification(graph, node)) return [];
		const trail =
			stopped.get(node) ?? (runsRecordedCall(graph, node) ? audited.get(node) : undefined);
		if (trail) {
			const message = `The ${outputName(trail.origin, trail.output)} output of ${quote(trail.origin.name)} leads to ${effect}, so it runs for a call that was not released.`;
			return scanFinding('scan.gate-miswired', node, message, { path: pathOf(trail) });
		}
		const { model, read } = raw.get(node) ?? {};
		if (!model || !read) return [];
		const message = `${quote(node.name)} reads ${read.path ? quote(read.path) : 'the whole item'}, which comes from ${quote(model.name)} and is not the checked call.`;
		return scanFinding('scan.raw-output', node, message, { path: [model.name, node.name] });
	});
}

export function describeEffect(graph: Graph, node: WorkflowNode): string {
	const inner = graph.callee(node)?.effect?.node;
	if (inner) return `${quote(node.name)} (whose sub-workflow runs ${quote(inner.name)})`;
	const note = roleOf(node) === 'subWorkflow' ? ' (whose sub-workflow was not scanned)' : '';
	return quote(node.name) + note;
}
