import { quote } from '../../base/text';
import type { Wire, WorkflowNode } from '../export';
import { isNextNodeGate, gateOf, isStopped, outputName } from '../graph/gates';
import { loopWaitingFor } from '../graph/loops';
import type { WorkflowScene } from '../graph/scene';
import { wayTo } from '../graph/ways';
import { draftFor, mayHold } from './draft';
import type { ProtectJob } from './job';
import { checkpointNode, gateNode } from './nodes';
import { describeDraft, leftToDecide } from './report';
import { obstacleIn } from './steady';

const [ALLOWED, REVIEW, BLOCKED] = [0, 1, 2];
const [APPROVED, NOT_APPROVED] = [0, 1];

/** Puts a gate before each side effect that `picks` picks and a model's output reaches. */
export async function addGates(
	job: ProtectJob,
	scene: WorkflowScene,
	picks: (node: WorkflowNode) => boolean,
) {
	for (const node of job.canvas.layout.fromLeft(scene.graph.nodes.filter(picks))) {
		const wires = openWires(scene, node);
		if (wires.length === 0) continue;
		const obstacle = obstacleIn(node);
		if (obstacle) {
			job.report.left.push(
				`${quote(node.name)} has no gate, because it ${obstacle}. Move that expression into an Edit Fields node, and run this again.`,
			);
			continue;
		}
		for (const input of new Set(wires.map((wire) => wire.input)))
			await addGate(
				job,
				scene,
				node,
				wires.filter((wire) => wire.input === input),
			);
	}
}

/** The wires that bring a model's output. A node that fetches it by name needs all of its own gated. */
function openWires(scene: WorkflowScene, node: WorkflowNode): Wire[] {
	// The gates of a sub-workflow can be taken out without a look at its callers.
	if (scene.graph.callee(node)?.acts)
		return [...(scene.fromModel.unchecked.get(node)?.wires ?? [])];
	const way = wayTo(scene, node);
	if (way?.is === 'ungated') return [...way.wires];
	// After a gate that releases a proposal, the node should read that instead.
	const releasesProposals = (one: WorkflowNode) =>
		gateOf(one) === 'enforceToolCall' && !isNextNodeGate(one);
	if (way?.is !== 'raw' || scene.graph.nodes.some(releasesProposals)) return [];
	return node.inputs.filter(({ from, output }) => !isStopped(outputName(from, output)));
}

async function addGate(
	job: ProtectJob,
	scene: WorkflowScene,
	node: WorkflowNode,
	wires: Wire[],
): Promise<void> {
	const { canvas, report } = job;
	const [{ input }] = wires;
	const draft = await draftFor(scene, node);
	const rules = {
		...(draft.hold && { unlistedTools: 'review' }),
		...(draft.guards.length > 0 && { guards: draft.guards }),
		...(draft.schema && { tools: [{ name: node.name, schema: draft.schema }] }),
	};
	const gate = canvas.add(gateNode(node, rules, job.options));
	for (const wire of wires) canvas.redirect(wire, gate);
	canvas.connect(gate, ALLOWED, node.name, 'main', input);
	const parents = wires.map(({ from }) => from.name);
	canvas.layout.placeBefore(gate, node.name, parents, mayHold(draft) ? 2 : 1);
	report.done.push(
		`${quote(gate)} stands before ${quote(node.name)}, and ${describeDraft(draft)}.`,
	);
	report.left.push(...leftToDecide(node, draft));

	const loop = draft.permits.length > 0 || draft.hold ? loopToResume(job, scene, node) : undefined;
	if (loop) canvas.connect(gate, BLOCKED, loop);
	if (!mayHold(draft)) return;

	const checkpoint = canvas.add(checkpointNode(node.name));
	canvas.connect(gate, REVIEW, checkpoint);
	canvas.connect(checkpoint, APPROVED, node.name, 'main', input);
	if (loop) canvas.connect(checkpoint, NOT_APPROVED, loop);
	canvas.layout.placeBelow(checkpoint, gate, node.name);
	report.done.push(`${quote(checkpoint)} holds those calls until a person decides.`);
	report.left.push(
		`Nobody is told when ${quote(checkpoint)} waits. Put a message node before it, with the text {{ $json.gate.summary }} {{ $json.gate.review.url }}.`,
	);
}

/** A loop ends when no item comes back, so a stopped item must come back too. */
function loopToResume(
	{ report }: ProtectJob,
	{ graph }: WorkflowScene,
	node: WorkflowNode,
): string | undefined {
	const loop = loopWaitingFor(graph, node);
	const flow = loop && graph.flow(loop);
	if (!loop || flow?.is !== 'loop') return undefined;
	if (flow.batchSize === 1) return loop.name;
	// Half a batch would come back by itself, and start the next one twice.
	report.left.push(
		`${quote(loop.name)} ends early if every item of a batch is stopped before ${quote(node.name)}. Set its Batch Size to 1 and wire Blocked back to it, or join both outputs with Merge.`,
	);
	return undefined;
}
