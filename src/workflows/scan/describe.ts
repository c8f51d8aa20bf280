import { quote } from '../../base/text';
import type { WorkflowNode } from '../export';
import type { Graph } from '../graph/graph';

/** A side effect's name, with what is known of the workflow that it calls. */
export function describeEffect(graph: Graph, node: WorkflowNode): string {
	const inner = graph.callee(node)?.effect?.node;
	if (inner) return `${quote(node.name)} (whose sub-workflow runs ${quote(inner.name)})`;
	const note = graph.flow(node)?.is === 'call' ? ' (whose sub-workflow was not scanned)' : '';
	return quote(node.name) + note;
}
