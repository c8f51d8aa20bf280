import type { IExecuteFunctions, INode, Workflow } from 'n8n-workflow';
import { engineData, workflowGraph } from '../engine';
import { isOfType, nodeOf } from '../node';

const GATES = ['enforceToolCall', 'requireCounterPosition', 'evidenceGate'];

export const isGate = (node: INode) => GATES.some((type) => isOfType(node, type));

/** n8n fills in the defaults, and version 1 has no such choice. */
export const checksNextNode = (node: INode) =>
	isGate(node) && node.parameters.proposalSource === 'nextNode';

/** It puts out exactly what it is given. */
export const passesThrough = (node: INode) =>
	node.disabled === true || node.type === 'n8n-nodes-base.noOp';

export const addsGate = (gate: INode) =>
	!checksNextNode(gate) || Object(gate.parameters.options).addGate === true;

/** What an item meets after it leaves a node by the first output. */
export interface WayAhead {
	/** The nodes that act on it. */
	nodes: INode[];
	/** The node itself, and those that the item only passes. */
	passed: Set<string>;
	/** Some gate on the way gives it the field `gate`. */
	addsGate: boolean;
}

/** Looks through further gates, and through nodes that do nothing. */
export function wayAhead(context: IExecuteFunctions): WayAhead {
	const workflow = workflowGraph(context);
	const start = workflow.nodes[nodeOf(context).name];
	const [nodes, open] = [new Set<INode>(), new Set([start])];
	for (const from of open) {
		for (const node of wiredTo(workflow, from.name, 0)) {
			(passesThrough(node) || isGate(node) ? open : nodes).add(node);
		}
	}
	return {
		nodes: [...nodes],
		passed: new Set([...open].map(({ name }) => name)),
		addsGate: [...open].some((node) => isGate(node) && !node.disabled && addsGate(node)),
	};
}

export function wiredTo(workflow: Workflow, name: string, output: number): INode[] {
	const wires = workflow.connectionsBySourceNode[name]?.main?.[output] ?? [];
	return wires.flatMap(({ node }) => workflow.nodes[node] ?? []);
}

/**
 * The nodes that may run after this one and before `target`. n8n follows each branch to its end,
 * so a branch that loops back runs the nodes before the gate again.
 */
export function mayRunBefore(
	context: IExecuteFunctions,
	way: WayAhead,
	target: INode,
): Set<string> {
	const workflow = workflowGraph(context);
	const isLoneItem = context.getInputData().length === 1;
	const found = new Set<string>();
	const add = (name: string, skipped: number[] = []) => {
		for (const output of (workflow.connectionsBySourceNode[name]?.main ?? []).keys()) {
			if (skipped.includes(output)) continue;
			for (const node of wiredTo(workflow, name, output)) {
				if (node !== target && !way.passed.has(node.name)) found.add(node.name);
			}
		}
	};
	// A lone item that reaches the target has not left a gate by Review or Blocked.
	for (const name of way.passed) {
		add(name, isLoneItem && isGate(workflow.nodes[name]) ? [1, 2] : []);
	}
	// In the old order of execution, whatever is queued goes first.
	if (workflow.settings.executionOrder !== 'v1') {
		for (const { node } of engineData(context).executionData.nodeExecutionStack) {
			found.add(node.name);
		}
	}
	for (const name of found) add(name);
	return found;
}
