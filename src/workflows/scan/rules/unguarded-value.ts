import { quote } from '../../../base/text';
import { isAttached, type WorkflowNode } from '../../export';
import { slotsOf, type Choice } from '../../graph/choices';
import { NOUNS, steers } from '../../graph/exposure';
import { isNextNodeGate, gateOf } from '../../graph/gates';
import type { WorkflowScene } from '../../graph/scene';
import { gatesBefore, wayTo } from '../../graph/ways';
import { listOf, objectOf } from '../../values';
import { checkedBy, type Checked } from '../checked';
import { coversArgument, coversRole, coversSlots, guardsIn } from '../cover';
import { describeEffect } from '../describe';
import { outlinedEntries, policyOf, possibleVerdicts, verdictFor } from '../outline';
import type { ScanRule } from '../rule';

/** What a model chooses in a node, and the gate that lets it. */
interface Opening {
	gate: WorkflowNode;
	node: WorkflowNode;
	what: string;
}

export const unguardedValue: ScanRule = {
	code: 'scan.unguarded-value',
	meaning:
		'A gate lets the model choose a recipient, URL, query, command or path, with no guard on it.',
	fix: 'Add a guard that lists what is permitted, or send these calls to review.',
	*find({ asCalled: scene }) {
		const { graph } = scene;
		const gated = graph.nodes.filter(
			(node) =>
				node.inputs.length > 0 && scene.needsGate(node) && wayTo(scene, node)?.is !== 'ungated',
		);
		const openings = [
			...inTools(scene),
			...inNextNodes(scene, gated),
			...inReleasedCalls(scene, gated),
		];
		for (const { gate, node, what } of openings) {
			const message = `The model chooses the ${what} of ${describeEffect(graph, node)}, and no guard of ${quote(gate.name)} limits it.`;
			yield { node, severity: 'high', message, path: [gate.name, node.name] };
		}
	},
};

function* inTools(scene: WorkflowScene): Iterable<Opening> {
	const { graph } = scene;
	for (const gate of graph.nodes.filter((node) => graph.role(node) === 'protectTools')) {
		// A person sees each call first.
		if (gate.parents.every((parent) => graph.isHumanReview(parent))) continue;
		for (const tool of checkedBy(graph, gate).filter(({ node }) => !node.disabled)) {
			const [what] = leftOpen(scene, gate, tool);
			if (what) yield { gate, node: tool.node, what };
		}
	}
}

/** Of several gates in a row, one that covers the value is enough. */
function* inNextNodes(scene: WorkflowScene, nodes: WorkflowNode[]): Iterable<Opening> {
	for (const node of nodes) {
		const gates = gatesBefore(scene.graph, node);
		const openAt = (gate: WorkflowNode) => leftOpen(scene, gate, { node, name: node.name });
		for (const gate of gates.filter((one) => gateOf(one) === 'enforceToolCall')) {
			const inRow = gates.filter((other) => other.wires.some(({ to }) => to === gate));
			const what = openAt(gate).find((one) => inRow.every((other) => openAt(other).includes(one)));
			if (what) yield { gate, node, what };
		}
	}
}

/** What the model chooses in a checked node, and the gate's policy does not limit. */
function leftOpen(scene: WorkflowScene, gate: WorkflowNode, { node, name }: Checked): string[] {
	const policy = policyOf(gate);
	const { effect } = scene.graph.profile(node);
	// A shared policy in a credential may hold the guard.
	if (gate.parameters.sharedPolicy === true) return [];
	if (!policy || verdictFor(gate, policy, name, effect) !== 'allow') return [];
	if (objectOf(policy.evidence).origin && gateOf(gate) !== 'enforceToolCall') return [];
	const layers = [policy, ...listOf(policy.shared).map(objectOf)];
	const parts = layers.flatMap((layer) => [layer, ...outlinedEntries(layer, name)]);

	const inner = scene.graph.callee(node)?.effect?.exposure.steers;
	// Which argument ends up where in a sub-workflow is not known, so any guard may be the one.
	if (inner) return scene.takesModelData(node) && guardsIn(parts).length === 0 ? [inner] : [];

	const onlyReads = effect === 'read';
	// A tool's arguments are what the model sends, and those of a next node are its parameters.
	const byArgument = (choice: Choice) =>
		isAttached(node)
			? coversSlots(parts, choice, onlyReads)
			: coversArgument(parts, choice.path, onlyReads);
	return scene
		.choices(node)
		.filter(
			(choice) => steers(choice) && !coversRole(parts, choice, onlyReads) && !byArgument(choice),
		)
		.map(nameOf);
}

/** Such a node takes its values from `gate.call.args`, and the wiring does not tell of which tool. */
function* inReleasedCalls(scene: WorkflowScene, nodes: WorkflowNode[]): Iterable<Opening> {
	const gates = scene.graph.gates.filter((one) => !isNextNodeGate(one));
	const policies = gates.map(policyOf).filter((policy) => policy !== undefined);
	if (policies.length < gates.length) return;
	const gate = gates.find(
		(one, at) =>
			gateOf(one) === 'enforceToolCall' && possibleVerdicts(one, policies[at]).includes('allow'),
	);
	if (!gate) return;

	const parts = policies.flatMap((policy) => [policy, ...outlinedEntries(policy)]);
	for (const node of nodes.filter((one) => gatesBefore(scene.graph, one).length === 0)) {
		const open = scene
			.choices(node)
			.filter(
				(choice) => steers(choice) && slotsOf(choice).some((slot) => slot.arguments.length > 0),
			)
			.find((choice) => !coversSlots(parts, choice, !scene.graph.acts(node)));
		if (open) yield { gate, node, what: nameOf(open) };
	}
}

function nameOf({ role, path }: Choice): string {
	return `${NOUNS[role]} (${path})`;
}
