import type { WorkflowNode } from '../export';
import type { Severity } from '../graph/exposure';
import type { Graph } from '../graph/graph';
import type { WorkflowScene } from '../graph/scene';

export interface ScanFinding {
	code: string;
	severity: Severity;
	/** The node to change. */
	node: string;
	/** The nodes that are involved, in the order of the flow. */
	path: string[];
	message: string;
	fix: string;
}

/** What a rule looks at. */
export interface Scanned {
	graph: Graph;
	scene: WorkflowScene;
	/** The same, but a model that calls the workflow counts as the writer of its input. */
	asCalled: WorkflowScene;
}

/** One finding of a rule. `path` is the node alone, and `fix` the rule's own, if left out. */
export interface Hit {
	node: WorkflowNode;
	severity: Severity;
	message: string;
	path?: string[];
	fix?: string;
}

export interface ScanRule {
	code: `scan.${string}`;
	meaning: string;
	fix: string;
	find(scanned: Scanned): Iterable<Hit>;
}
