import { readsOf, type Read } from './reads';
import { roleOf, type Role } from './roles';
import type { Wire, Workflow, WorkflowNode } from './workflow';

/** What a caller needs to know of a sub-workflow. */
export interface GraphSummary {
	/** A side effect that its input reaches without Enforce Tool Call. */
	effect?: { node: WorkflowNode; role: Role };
	/** What its last node may hand back. */
	returnsInput: boolean;
	returnsModelOutput: boolean;
	returnsReviewLink: boolean;
}

/** A workflow with what is known of each node, worked out once. */
export class Graph {
	readonly nodes: WorkflowNode[];
	readonly types: Set<string>;
	private readonly facts = new Map<
		WorkflowNode,
		{ role: Role; reads: Read[]; callee?: GraphSummary }
	>();

	constructor(
		readonly workflow: Workflow,
		calleeOf: (caller: WorkflowNode) => GraphSummary | undefined,
	) {
		this.nodes = [...workflow.nodes.values()];
		this.types = new Set(this.nodes.map(({ type }) => type));
		for (const node of this.nodes) {
			const role = roleOf(node);
			const callee = role === 'subWorkflow' ? calleeOf(node) : undefined;
			this.facts.set(node, { role, reads: node.disabled ? [] : readsOf(node), callee });
		}
	}

	/** A call of a sub-workflow does what that does. One that was not exported may do anything. */
	role(node: WorkflowNode): Role {
		const { role, callee } = this.facts.get(node)!;
		if (role !== 'subWorkflow') return role;
		return callee ? (callee.effect?.role ?? 'reader') : 'effect';
	}

	isModel(node: WorkflowNode): boolean {
		return this.role(node) === 'model' || this.callee(node)?.returnsModelOutput === true;
	}

	acts(node: WorkflowNode): boolean {
		return this.role(node) === 'effect' || this.role(node) === 'message';
	}

	reads(node: WorkflowNode): Read[] {
		return this.facts.get(node)!.reads;
	}

	callee(node: WorkflowNode): GraphSummary | undefined {
		return this.facts.get(node)!.callee;
	}

	/** The node whose output a read names. */
	source({ node }: Read): WorkflowNode | undefined {
		return node === undefined ? undefined : this.workflow.nodes.get(node);
	}
}

/** A disabled node hands its input to its first output, and to no other. */
export function liveWires(node: WorkflowNode): Wire[] {
	return node.disabled ? node.wires.filter(({ output }) => output === 0) : node.wires;
}

/** How an item came to a node. */
export interface Trail {
	node: WorkflowNode;
	origin: WorkflowNode;
	/** The output by which it left `origin`. */
	output: number;
	previous?: Trail;
}

export type Trails = Map<WorkflowNode, Trail>;

/** Follows items from the wires that `starts` picks. It visits each node once, by a shortest path. */
export function follow(
	graph: Graph,
	starts: (node: WorkflowNode, output: number) => boolean,
	passes: (node: WorkflowNode, output: number) => boolean,
): Trails {
	const trails: Trails = new Map();
	for (const origin of graph.nodes) {
		for (const wire of liveWires(origin)) {
			if (trails.has(wire.to) || !starts(origin, wire.output)) continue;
			trails.set(wire.to, { node: wire.to, origin, output: wire.output });
		}
	}
	// A Map's iterator also yields what is added on the way.
	for (const [node, trail] of trails) {
		for (const wire of liveWires(node)) {
			if (trails.has(wire.to) || !passes(node, wire.output)) continue;
			trails.set(wire.to, { ...trail, node: wire.to, previous: trail });
		}
	}
	return trails;
}

const MAX_PATH = 12;

/** The names along a trail. A long one keeps its origin and its end. */
export function pathOf(trail: Trail): string[] {
	const names: string[] = [];
	let step: Trail | undefined = trail;
	for (; step && names.length < MAX_PATH; step = step.previous) names.unshift(step.node.name);
	return [trail.origin.name, ...(step ? ['…'] : []), ...names];
}
