import type { JsonObject } from '../../../base/json/value';
import { quote } from '../../../base/text';
import type { WorkflowNode } from '../../export';
import { slotsOf, type Choice } from '../../graph/choices';
import { NOUNS, steers } from '../../graph/exposure';
import { checksNextNode, gateOf } from '../../graph/gates';
import type { Scene } from '../../graph/scene';
import { gatesBefore, wayTo } from '../../graph/ways';
import { objectOf } from '../../values';
import { checkedBy } from '../checked';
import { coversArgument, coversRole, guardsIn } from '../cover';
import { describeEffect } from '../describe';
import { entriesOf, entryVerdict, policyOf, unlistedVerdict, verdictFor } from '../outline';
import type { Hit, ScanRule } from '../rule';

export const unguardedValue: ScanRule = {
	code: 'scan.unguarded-value',
	meaning:
		'A gate lets the model choose a recipient, URL, query, command or path, with no guard on it.',
	fix: 'Add a guard that lists what is permitted, or send these calls to review.',
	*find({ asCalled: scene }) {
		for (const node of scene.graph.nodes) {
			if (scene.graph.role(node) === 'protectTools') yield* inTools(scene, node);
			if (
				node.inputs.length === 0 ||
				!scene.needsGate(node) ||
				wayTo(scene, node)?.is === 'ungated'
			)
				continue;
			yield* gatesBefore(scene.graph, node).length > 0
				? inNextNode(scene, node)
				: inCall(scene, node);
		}
	},
};

function* inTools(scene: Scene, gate: WorkflowNode): Iterable<Hit> {
	const { graph } = scene;
	// A person sees each call first.
	if (gate.parents.every((parent) => graph.flow(parent)?.is === 'humanReview')) return;
	for (const { node, name } of checkedBy(graph, gate)) {
		if (node.disabled) continue;
		const byArguments = (parts: JsonObject[], choice: Choice) =>
			hasGuardedArguments(scene, node, parts, choice);
		const open = openIn(scene, node, gate, name, byArguments);
		if (open.length > 0) yield hit(scene, gate, node, open[0]);
	}
}

function* inNextNode(scene: Scene, node: WorkflowNode): Iterable<Hit> {
	const gates = gatesBefore(scene.graph, node);
	const byPath = (parts: JsonObject[], { path }: Choice) =>
		coversArgument(parts, path, !scene.graph.acts(node));
	const enforcing = gates.filter((gate) => gateOf(gate) === 'enforceToolCall');
	const others = gates.filter((gate) => !enforcing.includes(gate));
	for (const gate of enforcing) {
		const lists = [gate, ...others].map((one) => openIn(scene, node, one, node.name, byPath));
		const open = lists[0].find((what) => lists.every((list) => list.includes(what)));
		if (open) yield hit(scene, gate, node, open);
	}
}

/** What the model chooses in a node, and one gate leaves open. */
function openIn(
	scene: Scene,
	node: WorkflowNode,
	gate: WorkflowNode,
	name: string,
	isCovered: (parts: JsonObject[], choice: Choice) => boolean,
): string[] {
	const policy = policyOf(gate);
	const profile = scene.graph.profile(node);
	if (!policy || verdictFor(gate, policy, name, profile.effect) !== 'allow') return [];
	if (objectOf(policy.evidence).origin && gateOf(gate) !== 'enforceToolCall') return [];
	const parts = [policy, ...entriesOf(policy, name)];
	const inner = scene.graph.callee(node)?.effect?.exposure.steers;
	// Which argument ends up where in a sub-workflow is not known, so any guard may be the one.
	if (inner) return scene.takesModelData(node) && guardsIn(parts).length === 0 ? [inner] : [];
	const hasRoleGuard = ({ role, isEmail }: Choice) =>
		(role !== 'recipient' || isEmail) && coversRole(parts, role, profile.effect === 'read');
	return scene
		.choices(node)
		.filter((choice) => steers(choice) && !hasRoleGuard(choice) && !isCovered(parts, choice))
		.map(nameOf);
}

/** After version 1, a node takes its values from `gate.call.args`, and may run any tool's call. */
function* inCall(scene: Scene, node: WorkflowNode): Iterable<Hit> {
	const gates = scene.graph.nodes.filter(
		(one) => gateOf(one) && !one.disabled && !checksNextNode(one),
	);
	const enforcing = gates.filter((gate) => gateOf(gate) === 'enforceToolCall');
	const policies = gates.map(policyOf).filter((policy) => policy !== undefined);
	const allowsAny = (gate: WorkflowNode) =>
		entriesOf(policyOf(gate)!).some((entry) => entryVerdict(entry) === 'allow') ||
		unlistedVerdict(gate, policyOf(gate)!, 'write') === 'allow';
	const gate = policies.length === gates.length ? enforcing.find(allowsAny) : undefined;
	if (!gate) return;
	const parts = policies.flatMap((policy) => [policy, ...entriesOf(policy)]);
	const open = scene.choices(node).find((choice) => {
		const isFromCall = slotsOf(choice).some((slot) => slot.arguments.length > 0);
		return steers(choice) && isFromCall && !hasGuardedArguments(scene, node, parts, choice);
	});
	if (open) yield hit(scene, gate, node, nameOf(open));
}

function hasGuardedArguments(
	scene: Scene,
	node: WorkflowNode,
	parts: JsonObject[],
	choice: Choice,
) {
	const isGuarded = (argument: string) => coversArgument(parts, argument, !scene.graph.acts(node));
	return slotsOf(choice)
		.filter(({ chosen }) => chosen)
		.every(
			(slot) =>
				slot.sole === 'other' || (slot.arguments.length > 0 && slot.arguments.every(isGuarded)),
		);
}

function nameOf({ role, path }: Choice): string {
	return `${NOUNS[role]} (${path})`;
}

function hit({ graph }: Scene, gate: WorkflowNode, node: WorkflowNode, what: string): Hit {
	const message = `The model chooses the ${what} of ${describeEffect(graph, node)}, and no guard of ${quote(gate.name)} limits it.`;
	return { node, severity: 'high', message, path: [gate.name, node.name] };
}
