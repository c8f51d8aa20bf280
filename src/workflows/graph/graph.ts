import type { NodeProfile } from '../../catalogue';
import { flowOf, type Flow } from '../../catalogue/flow';
import { callsModelApi, managesMemory, showsOnlyReads } from '../../catalogue/traits';
import type { Workflow, WorkflowNode } from '../export';
import { stringsIn } from '../values';
import type { Exposure } from './exposure';
import { gateOf, ownType, type GateType } from './gates';
import { readsIn, readsInCode, type Read } from './reads';

/**
 * What a node does with an item. A `router` hands it on as it is, a `transform` reshapes it, and a
 * `reader` replaces it. A `reply` answers whoever asked. A `message` is an `effect` that tells people.
 */
export type NodeRole =
	| GateType
	| 'model'
	| 'router'
	| 'transform'
	| 'reader'
	| 'reply'
	| 'message'
	| 'effect';

/** What a caller needs to know of a sub-workflow. */
export interface GraphSummary {
	/** The gravest side effect that its input reaches without Enforce Tool Call. */
	effect?: { node: WorkflowNode; role: NodeRole; exposure: Exposure };
	/** Whether it has any side effect, gated or not. */
	acts: boolean;
	/** What its last node may hand back. */
	returnsInput: boolean;
	returnsModelOutput: boolean;
	returnsReviewLink: boolean;
}

/** What a graph is told from outside its workflow. */
export interface GraphContext {
	profileOf(node: WorkflowNode): NodeProfile;
	/** Undefined for a workflow that was not exported. */
	calleeOf(caller: WorkflowNode): GraphSummary | undefined;
	/** Given if a model calls the workflow: whether it wrote this field of the input. */
	modelWrites?: (path: string) => boolean;
}

interface Facts {
	role: NodeRole;
	flow?: Flow;
	reads: Read[];
	callee?: GraphSummary;
}

/** A workflow with what is known of each node, worked out once. */
export class Graph {
	readonly nodes: WorkflowNode[];
	/** Those that are not disabled, and the gates and checkpoints among them. */
	readonly enabled: WorkflowNode[];
	readonly gates: WorkflowNode[];
	readonly types: Set<string>;
	private readonly facts = new Map<WorkflowNode, Facts>();

	constructor(
		readonly workflow: Workflow,
		readonly context: GraphContext,
	) {
		this.nodes = [...workflow.nodes.values()];
		this.enabled = this.nodes.filter(({ disabled }) => !disabled);
		this.gates = this.enabled.filter(gateOf);
		this.types = new Set(this.nodes.map(({ type }) => type));
		for (const node of this.nodes) {
			const facts: Facts = node.disabled ? { role: 'router', reads: [] } : this.factsOf(node);
			this.facts.set(node, facts);
		}
	}

	profile(node: WorkflowNode): NodeProfile {
		return this.context.profileOf(node);
	}

	role(node: WorkflowNode): NodeRole {
		return this.facts.get(node)!.role;
	}

	flow(node: WorkflowNode): Flow | undefined {
		return this.facts.get(node)!.flow;
	}

	reads(node: WorkflowNode): Read[] {
		return this.facts.get(node)!.reads;
	}

	callee(node: WorkflowNode): GraphSummary | undefined {
		return this.facts.get(node)!.callee;
	}

	/** Whether a model has a say in what leaves the node. */
	isModel(node: WorkflowNode): boolean {
		if (this.flow(node)?.is === 'input') return this.context.modelWrites !== undefined;
		return this.role(node) === 'model' || this.callee(node)?.returnsModelOutput === true;
	}

	/** A model's error output carries its input. A classifier's outputs cannot be told from it. */
	isErrorOutput(model: WorkflowNode, output: number): boolean {
		return model.hasErrorOutput && output > 0 && this.flow(model)?.is !== 'classifier';
	}

	/** Whether it is n8n's own node that has a person approve a tool's calls. */
	isHumanReview(node: WorkflowNode): boolean {
		return this.flow(node)?.is === 'humanReview';
	}

	acts(node: WorkflowNode): boolean {
		return this.role(node) === 'effect' || this.role(node) === 'message';
	}

	/** The node whose output a read names. */
	source({ node }: Read): WorkflowNode | undefined {
		return node === undefined ? undefined : this.workflow.nodes.get(node);
	}

	/** A call of a sub-workflow does what that does. One that was not exported may do anything. */
	private factsOf(node: WorkflowNode): Facts {
		const flow = flowOf(node);
		const profile = this.profile(node);
		// Code takes items apart in ways that a pattern cannot follow, so only its named fields count.
		const inCode = (profile.kind === 'code' ? stringsIn(node.parameters) : [])
			.flatMap(readsInCode)
			.filter((read) => read.node ?? read.path);
		const whole = profile.mapsInput ? [{ path: '' }] : [];
		const reads = [...readsIn(node.parameters), ...inCode, ...whole];
		if (flow?.is !== 'call') return { role: roleOf(node, profile), flow, reads };
		const callee = this.context.calleeOf(node);
		return { role: callee ? (callee.effect?.role ?? 'reader') : 'effect', flow, reads, callee };
	}
}

/** What is not known to be harmless is a side effect. */
function roleOf(node: WorkflowNode, profile: NodeProfile): NodeRole {
	const { kind, effect, verb, object } = profile;
	const { operation = 'recordOutcome' } = node.parameters;
	const handsOn = ownType(node) === 'auditTrail' && operation === 'recordOutcome';
	if (ownType(node)) return gateOf(node) ?? (handsOn ? 'router' : 'reader');
	if (kind === 'model' || kind === 'router' || kind === 'transform' || kind === 'reply')
		return kind;
	if (kind === 'subAgent' || showsOnlyReads(node) || managesMemory(node)) return 'reader';
	if (node.hasLanguageModel || callsModelApi(node)) return 'model';
	if (kind === 'trigger' || kind === 'part') return 'reader';
	if (effect === 'read') return kind === 'code' ? 'transform' : 'reader';
	return verb === 'send' && object !== undefined ? 'message' : 'effect';
}
