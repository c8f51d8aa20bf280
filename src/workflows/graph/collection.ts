import { parseJson } from '../../base/json/parse';
import { profileOf, type NodeProfile } from '../../catalogue';
import { flowOf } from '../../catalogue/flow';
import {
	isAttached,
	MAX_EXPORT_DEPTH,
	workflowsIn,
	type Workflow,
	type WorkflowNode,
} from '../export';
import { parameterText } from '../values';
import { Graph, type GraphSummary, type GraphContext } from './graph';
import { WorkflowScene } from './scene';
import { summarizeWorkflow } from './summary';

/** A sub-workflow that lies deeper counts as one that was not exported. */
const MAX_CALL_DEPTH = 64;
const OWN_ID = /^=\s*\{\{\s*\$workflow\.id\s*\}\}\s*$/;
/** A model is taken to have written every field of the input. */
const ALL = () => true;

/** Workflows that may call one another. Each is summed up once, however often it is called. */
export class Collection {
	private readonly profiles = new Map<WorkflowNode, NodeProfile>();
	private readonly written = new Map<WorkflowNode, Workflow>();
	private readonly byId = new Map<string | undefined, Workflow>();
	private readonly summaries = new Map<Workflow, GraphSummary>();
	private readonly underWay = new Set<Workflow>();
	private readonly calledByModels = new Map<Workflow, Map<WorkflowNode, WorkflowScene>>();

	static async of(workflows: Workflow[]): Promise<Collection> {
		const collection = new Collection();
		const all = [...workflows];
		for (const workflow of all) {
			for (const node of workflow.nodes.values()) {
				collection.profiles.set(node, await profileOf(node));
				const inner = writtenInto(node);
				if (inner) collection.written.set(node, inner);
				if (inner) all.push(inner);
			}
		}
		for (const workflow of workflows) if (workflow.id) collection.byId.set(workflow.id, workflow);
		collection.findCallsByModels(all);
		return collection;
	}

	/** The workflow by itself, whoever calls it. */
	scene(workflow: Workflow, modelWrites?: GraphContext['modelWrites']): WorkflowScene {
		const graph = new Graph(workflow, {
			modelWrites,
			profileOf: (node) => this.profiles.get(node)!,
			calleeOf: (caller) => this.summaryOf(this.calleeOf(workflow, caller)),
		});
		return new WorkflowScene(graph);
	}

	/** The workflow as an agent's tool, or as called with a model's output. Undefined if it is neither. */
	sceneAsCalled(workflow: Workflow): WorkflowScene | undefined {
		const callers = [...(this.calledByModels.get(workflow) ?? [])];
		if (callers.length === 0) return undefined;
		return this.scene(workflow, (path) =>
			callers.some(([caller, scene]) => scene.writesInput(caller, path)),
		);
	}

	/** A workflow that is written into the caller has no file of its own. */
	writtenInto(caller: WorkflowNode): Workflow | undefined {
		return this.written.get(caller);
	}

	calleeOf(workflow: Workflow, caller: WorkflowNode): Workflow | undefined {
		const flow = caller.disabled ? undefined : flowOf(caller);
		if (flow?.is !== 'call') return undefined;
		const id = parameterText(flow.id);
		return OWN_ID.test(id) ? workflow : (this.written.get(caller) ?? this.byId.get(id));
	}

	private summaryOf(workflow: Workflow | undefined): GraphSummary | undefined {
		if (!workflow || this.underWay.has(workflow) || this.underWay.size > MAX_CALL_DEPTH)
			return undefined;
		if (!this.summaries.has(workflow)) {
			this.underWay.add(workflow);
			this.summaries.set(
				workflow,
				summarizeWorkflow(this.scene(workflow), this.scene(workflow, ALL)),
			);
			this.underWay.delete(workflow);
		}
		return this.summaries.get(workflow);
	}

	private findCallsByModels(workflows: Workflow[]): void {
		const open = [...workflows];
		for (const workflow of open) {
			const callers = [...workflow.nodes.values()].filter((node) => this.calleeOf(workflow, node));
			if (callers.length === 0) continue;
			const scene = this.scene(workflow, this.calledByModels.has(workflow) ? ALL : undefined);
			for (const caller of callers) {
				if (!isAttached(caller) && !scene.fromModel.all.has(caller)) continue;
				const callee = this.calleeOf(workflow, caller)!;
				const known = this.calledByModels.get(callee);
				this.calledByModels.set(
					callee,
					(known ?? new Map<WorkflowNode, WorkflowScene>()).set(caller, scene),
				);
				if (!known) open.push(callee);
			}
		}
	}
}

function writtenInto(node: WorkflowNode): Workflow | undefined {
	const flow = flowOf(node);
	if (flow?.is !== 'call' || flow.written === undefined) return undefined;
	const parsed = parseJson(parameterText(flow.written), MAX_EXPORT_DEPTH);
	return 'value' in parsed ? workflowsIn(parsed.value)[0] : undefined;
}
