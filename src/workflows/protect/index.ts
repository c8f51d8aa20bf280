import type { JsonValue } from '../../base/json/value';
import { quote } from '../../base/text';
import { ExportError, readWorkflow, savedWorkflowsIn, type Workflow } from '../export';
import { Collection } from '../graph/collection';
import type { WorkflowScene } from '../graph/scene';
import { scanWorkflow } from '../scan';
import { modeOf, policyOf } from '../scan/outline';
import { listOf, parameterText } from '../values';
import { Canvas } from './canvas';
import { addGates } from './gates';
import type { ProtectJob, RewriteOptions } from './job';
import { policyParameters } from './nodes';
import { repair } from './repair';
import type { ProtectReport } from './report';
import { addProtectTools } from './tools';

/** Several times the largest canvas that the editor is usable with. */
const MAX_NODES = 2000;

type Step = (job: ProtectJob, scene: WorkflowScene, collection: Collection) => Promise<void> | void;

/** Each step sees what the one before it did, in every workflow of the file. */
const STEPS: Step[] = [
	// A gate inside a sub-workflow sees what really runs, so its caller is drafted after it.
	(job, scene, collection) =>
		addGates(job, scene, (node) => !collection.calleeOf(scene.graph.workflow, node)),
	(job, scene, collection) =>
		addGates(job, scene, (node) => !!collection.calleeOf(scene.graph.workflow, node)),
	addProtectTools,
	enforceDrafts,
	reportFindings,
];

/**
 * Puts gates into the workflows of an export, which it changes in place.
 * Rejects with an `ExportError` if one of them cannot be read.
 */
export async function protectWorkflow(
	exported: JsonValue,
	options: RewriteOptions = {},
): Promise<ProtectReport[]> {
	const saved = savedWorkflowsIn(exported).map((one) => one.saved);
	const jobs = saved.map((workflow): ProtectJob => {
		if (listOf(workflow.nodes).length > MAX_NODES) {
			const name = quote(parameterText(workflow.name));
			throw new ExportError(
				`The workflow ${name} has over ${MAX_NODES} nodes. Split it into sub-workflows.`,
			);
		}
		const done = repair(workflow);
		const report = { workflow: readWorkflow(workflow).name, done, left: [] };
		return { canvas: new Canvas(workflow), report, options };
	});
	for (const step of STEPS) {
		const workflows: Workflow[] = saved.map((workflow) => readWorkflow(workflow));
		const collection = await Collection.of(workflows);
		for (const [index, workflow] of workflows.entries()) {
			const scene = collection.sceneAsCalled(workflow) ?? collection.scene(workflow);
			await step(jobs[index], scene, collection);
		}
	}
	return jobs.map(({ report }) => ({ ...report, left: [...new Set(report.left)] }));
}

/** A trial in log-only mode ends with a second run that enforces. A person's own gates stay as set. */
function enforceDrafts({ canvas, report, options }: ProtectJob, { graph }: WorkflowScene): void {
	for (const gate of options.enforce ? graph.nodes : []) {
		const isTrial = canvas.isDrafted(gate.name) && modeOf(gate) === 'log-only';
		const policy = isTrial && gate.parameters.policySource === 'json' ? policyOf(gate) : undefined;
		if (!policy) continue;
		canvas.setParameters(gate.name, policyParameters(policy, options));
		report.done.push(`${quote(gate.name)} was in log-only mode, and enforces.`);
	}
}

/** What `scan` still finds is left to decide, but for the trial that was asked for. */
function reportFindings(
	{ report, options }: ProtectJob,
	{ graph }: WorkflowScene,
	collection: Collection,
): void {
	for (const { code, message, fix } of scanWorkflow(collection, graph.workflow))
		if (options.enforce || code !== 'scan.gate-log-only') report.left.push(`${message} ${fix}`);
}
