import { selector } from '../../base/json/path';
import type { JsonValue } from '../../base/json/value';
import { isAttached, type WorkflowNode } from '../export';
import { stringsIn } from '../values';
import { modelArgumentsOf, choicesOf, isChosen, choiceParts, type Choice } from './choices';
import { steers } from './exposure';
import { isStopped, outputName } from './gates';
import type { Graph } from './graph';
import { ProvenanceTracer } from './provenance';
import { isWithin, type Read } from './reads';
import { reachFrom, type TrackReach } from './tracks';

/** Where the models of one workflow have a say. `scan` and `protect` both go by it. */
export class WorkflowScene {
	/** Where the output of a model gets to without being released. */
	readonly fromModel: TrackReach;
	/** Where the items get to that a gate stopped, and its records. */
	readonly stopped: TrackReach;
	readonly audited: TrackReach;
	private readonly cautious: ProvenanceTracer;
	private readonly certain: ProvenanceTracer;
	private readonly knownChoices = new Map<WorkflowNode, Choice[]>();

	constructor(readonly graph: Graph) {
		this.cautious = new ProvenanceTracer(graph, true);
		this.certain = new ProvenanceTracer(graph, false);
		this.fromModel = reachFrom(
			graph,
			(node, output) => graph.isModel(node) && !graph.isErrorOutput(node, output),
		);
		this.stopped = reachFrom(graph, (node, output) => isStopped(outputName(node, output)));
		this.audited = reachFrom(graph, (node, output) => outputName(node, output) === 'Audit');
	}

	/** The node's parameters that have a role. */
	choices(node: WorkflowNode): Choice[] {
		const choices = this.knownChoices.get(node) ?? choicesOf(this.graph, this.cautious, node);
		this.knownChoices.set(node, choices);
		return choices;
	}

	/** A text of one of the node's parameters, taken apart. */
	parts(node: WorkflowNode, text: string): Choice['parts'] {
		return choiceParts(this.graph, this.cautious, node, text);
	}

	/** Whether a model may have written a part of any text in this parameter. */
	private hasChosenText(node: WorkflowNode, value: JsonValue | undefined): boolean {
		return stringsIn(value).some((text) => isChosen({ parts: this.parts(node, text) }));
	}

	/** It writes, or it reads from a place that a model chooses. */
	needsGate(node: WorkflowNode): boolean {
		const { graph } = this;
		return graph.acts(node) || (graph.role(node) === 'reader' && this.choices(node).some(steers));
	}

	/** Whether a model may choose the method, the operation or the workflow to call. */
	choosesOperation(node: WorkflowNode): boolean {
		const { effectParameters, roles = [] } = this.graph.profile(node);
		const flow = this.graph.flow(node);
		const values = effectParameters
			.filter(
				(path) => !roles.some((one) => one.path === path && ['sql', 'command'].includes(one.role)),
			)
			.flatMap((path) => selector(path)(node.parameters).map(({ value }) => value ?? null));
		const called = flow?.is === 'call' ? [flow.id ?? null, flow.written ?? null] : [];
		return this.hasChosenText(node, [...values, ...(this.graph.callee(node) ? [] : called)]);
	}

	/** Whether anything that a model wrote may go into the node. */
	takesModelData(node: WorkflowNode): boolean {
		const { graph } = this;
		const isOpaque = !graph.profile(node).roles;
		if (isAttached(node) && isOpaque) return true;
		if (modelArgumentsOf(graph, node).length > 0) return true;
		// Code, a sub-workflow and a node that loads documents get the whole item.
		const getsAll =
			graph.flow(node)?.is === 'call' ||
			graph.profile(node).kind === 'code' ||
			node.parts.length > 0;
		const reads = [...graph.reads(node), ...(getsAll ? [{ path: '' }] : [])];
		const { model, argument } = this.cautious.trace(node, reads);
		return model !== undefined || argument !== undefined;
	}

	/** Whether a model may write this field of what a node hands to its sub-workflow. */
	writesInput(caller: WorkflowNode, path: string): boolean {
		const flow = this.graph.flow(caller);
		const fields = flow?.is === 'call' ? flow.fields : [];
		const field = fields.find(({ name }) => name && isWithin({ path }, name));
		if (field) return this.hasChosenText(caller, field.value);
		const reads = [{ path }, ...(path === '' ? this.graph.reads(caller) : [])];
		return isAttached(caller) || this.cautious.trace(caller, reads).model !== undefined;
	}

	/** A read that gets a model's own output, be it directly, by a node's name, or from a copy. */
	rawRead(node: WorkflowNode): { model: WorkflowNode; read: Read } | undefined {
		for (const read of this.graph.reads(node)) {
			const { model } = this.certain.trace(node, [read]);
			if (model) return { model, read };
		}
		return undefined;
	}
}
