import { quote } from '../../../base/text';
import type { WorkflowNode } from '../../export';
import { exposureOf } from '../../graph/exposure';
import {
	allowedWires,
	isNextNodeGate,
	isVersion2,
	offersReview,
	outputName,
} from '../../graph/gates';
import type { Graph } from '../../graph/graph';
import { follow, pathOf } from '../../graph/tracks';
import { gatesBefore, wayTo } from '../../graph/ways';
import { describeEffect } from '../describe';
import type { ScanRule } from '../rule';

export const gateMiswired: ScanRule = {
	code: 'scan.gate-miswired',
	meaning: 'A gate is wired so that it does not decide what runs.',
	fix: 'Wire side effects to Allowed or Approved. On other outputs, only post gate.summary.',
	*find({ graph, scene }) {
		for (const node of graph.nodes) {
			const way = wayTo(scene, node);
			if (way?.is !== 'stopped') continue;
			const { origin, output } = way.track;
			// A stopped item of version 1 has no call to run. One of version 2 runs as it is.
			const isGrave =
				isVersion2(origin) ||
				gatesBefore(graph, node).length > 0 ||
				exposureOf(scene, node).severity === 'high';
			const message = `The ${outputName(origin, output)} output of ${quote(origin.name)} leads to ${describeEffect(graph, node)}, so it runs for a call that was not released.`;
			yield { node, severity: isGrave ? 'high' : 'medium', message, path: pathOf(way.track) };
		}

		const afterReview = follow(graph, offersReview);
		for (const gate of graph.gates) {
			const [fault, fix] = faultOf(graph, gate, afterReview.has(gate)) ?? [];
			if (fault)
				yield { node: gate, severity: 'medium', message: `${quote(gate.name)} ${fault}.`, fix };
		}
	},
};

function faultOf(
	graph: Graph,
	gate: WorkflowNode,
	followsReview: boolean,
): [string, string] | undefined {
	const role = graph.role(gate);
	if (role === 'protectTools') {
		if (gate.tools.length > 0 && gate.parents.length > 0) return undefined;
		return [
			'does not stand between an agent and a tool',
			'Attach tools to it, and it to the agent.',
		];
	}
	if (gate.inputs.length === 0)
		return ['has no input, so nothing passes through it', 'Put it on the wire to the side effect.'];
	if (role === 'approvalCheckpoint' && !followsReview) {
		return [
			'does not follow a Review output that offers calls for approval',
			'Wire the Review output of Enforce Tool Call to it, through a message node.',
		];
	}
	if (role !== 'enforceToolCall') return undefined;
	const later = gate.wires.find(
		({ output, to }) =>
			output === 0 && ['requireCounterPosition', 'evidenceGate'].includes(graph.role(to)),
	);
	if (later) {
		return [
			`comes before ${quote(later.to.name)}, so it cannot see that gate's receipt`,
			'Put Enforce Tool Call last.',
		];
	}
	const inert = allowedWires(gate).find(({ to }) =>
		['router', 'transform'].includes(graph.profile(to).kind),
	);
	if (!inert || !isNextNodeGate(gate)) return undefined;
	return [
		`checks ${quote(inert.to.name)}, which only routes or reshapes, so it blocks every item`,
		'Move the gate to just before the side effect.',
	];
}
