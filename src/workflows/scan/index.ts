import type { Workflow } from '../export';
import type { Collection } from '../graph/collection';
import type { ScanFinding } from './rule';
import { RULES } from './rules';

/** What the rules find in one workflow of a collection, and in those that are written into it. */
export function scanWorkflow(collection: Collection, workflow: Workflow): ScanFinding[] {
	const scene = collection.scene(workflow);
	const asCalled = collection.sceneAsCalled(workflow) ?? scene;
	const { graph } = scene;

	const inner = graph.nodes.flatMap((caller) => {
		const written = caller.disabled ? undefined : collection.writtenInto(caller);
		return (written ? scanWorkflow(collection, written) : []).map((finding) => ({
			...finding,
			node: caller.name,
			path: [caller.name, ...finding.path],
		}));
	});
	return RULES.flatMap(({ code, fix, find }) => [
		...Array.from(find({ graph, scene, asCalled }), ({ node, ...hit }) => ({
			code,
			severity: hit.severity,
			node: node.name,
			path: hit.path ?? [node.name],
			message: hit.message,
			fix: hit.fix ?? fix,
		})),
		...inner.filter((finding) => finding.code === code),
	]);
}
