import type { Wire, WorkflowNode } from '../export';
import {
	afterReview,
	allowedWires,
	isNextNodeGate,
	isCheckpoint,
	liveWires,
	outputName,
} from './gates';
import type { Graph } from './graph';

/** How an item came to a node. */
export interface Track {
	node: WorkflowNode;
	origin: WorkflowNode;
	/** The output by which it left `origin`. */
	output: number;
	previous?: Track;
}

export type Tracks = Map<WorkflowNode, Track>;
type Picks = (node: WorkflowNode, output: number) => boolean;

/** One step of an item. `checked` says that a gate has checked the node at its end. */
interface Hop {
	wire: Wire;
	checked?: boolean;
}

/** Where items get to. */
export interface TrackReach {
	all: Tracks;
	/** The nodes that get one although no gate checks them, and the wires that bring it. */
	unchecked: Map<WorkflowNode, { track: Track; wires: Set<Wire> }>;
}

/** Follows items from the wires that `starts` picks. It visits each node once, by a shortest path. */
export function follow(graph: Graph, starts: Picks, passes: Picks = () => true): Tracks {
	return walk(graph, starts, (node) => hopsFrom(node, passes)).all;
}

/** Follows items until a gate has replaced them with a checked call. */
export function reachFrom(graph: Graph, starts: Picks): TrackReach {
	return walk(graph, starts, (node) =>
		graph.role(node) === 'enforceToolCall' && isNextNodeGate(node)
			? hopsOverGate(node)
			: hopsFrom(node, (one, output) => staysUnchecked(graph, one, output)),
	);
}

function hopsFrom(node: WorkflowNode, passes: Picks): Hop[] {
	return liveWires(node).flatMap((wire) => (passes(node, wire.output) ? { wire } : []));
}

/** Such a gate vouches for the nodes after Allowed alone, and the item goes on beyond them. */
function hopsOverGate(gate: WorkflowNode): Hop[] {
	const allowed = allowedWires(gate);
	const next = new Set(allowed.map(({ to }) => to));
	const approved = afterReview(gate).filter(isCheckpoint).flatMap(allowedWires);
	return [...allowed, ...approved].map((wire) => ({ wire, checked: next.has(wire.to) }));
}

function walk(graph: Graph, starts: Picks, hopsOf: (node: WorkflowNode) => Hop[]): TrackReach {
	const reach: TrackReach = { all: new Map(), unchecked: new Map() };
	const arrive = ({ wire, checked }: Hop, track: Track) => {
		if (!reach.all.has(wire.to)) reach.all.set(wire.to, track);
		if (checked) return;
		const arrival = reach.unchecked.get(wire.to) ?? { track, wires: new Set<Wire>() };
		reach.unchecked.set(wire.to, arrival);
		arrival.wires.add(wire);
	};
	for (const origin of graph.nodes) {
		for (const hop of hopsFrom(origin, starts))
			arrive(hop, { node: hop.wire.to, origin, output: hop.wire.output });
	}
	// A Map's iterator also yields what is added on the way.
	for (const [node, track] of reach.all)
		for (const hop of hopsOf(node)) arrive(hop, { ...track, node: hop.wire.to, previous: track });
	return reach;
}

/** Whether an item that no gate has released is still such an item when it leaves by this output. */
export function staysUnchecked(graph: Graph, node: WorkflowNode, output: number): boolean {
	const name = outputName(node, output);
	if (name === 'Allowed') return graph.role(node) !== 'enforceToolCall' || isNextNodeGate(node);
	if (name) return name === 'No Call';
	if (graph.role(node) === 'model') return graph.isErrorOutput(node, output);
	return graph.callee(node)?.returnsInput ?? true;
}

const MAX_PATH = 12;

/** The names along a track. A long one keeps its origin and its end. */
export function pathOf(track: Track): string[] {
	const names: string[] = [];
	let step: Track | undefined = track;
	for (; step && names.length < MAX_PATH; step = step.previous) names.unshift(step.node.name);
	return [track.origin.name, ...(step ? ['…'] : []), ...names];
}
