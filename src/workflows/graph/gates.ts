import { flowOf } from '../../catalogue/flow';
import type { Wire, WorkflowNode } from '../export';

export type OutputName =
	| 'Allowed'
	| 'Review'
	| 'Abstain'
	| 'Blocked'
	| 'Audit'
	| 'No Call'
	| 'Approved'
	| 'Not Approved'
	| 'Done'
	| 'Not Done'
	| 'Error';

/** `CUSTOM` is what `n8n-node dev` and the custom folder call any package. */
const OURS = /^(?:n8n-nodes-agent-gates|CUSTOM)\.(\w+)$/;
const ON_A_WIRE = ['enforceToolCall', 'requireCounterPosition', 'evidenceGate'] as const;
const GATES = [...ON_A_WIRE, 'approvalCheckpoint', 'protectTools'] as const;

export type GateType = (typeof GATES)[number];

const OUTPUTS = new Map<string | undefined, OutputName[]>([
	['enforceToolCall', ['Allowed', 'Review', 'Blocked', 'Audit']],
	['requireCounterPosition', ['Allowed', 'Review', 'Blocked', 'Audit']],
	['evidenceGate', ['Allowed', 'Abstain', 'Blocked', 'Audit']],
	['approvalCheckpoint', ['Approved', 'Not Approved', 'Audit']],
	['auditTrail.getDecisions', ['Review', 'Blocked', 'Audit']],
	['auditTrail.waitForOutcomes', ['Done', 'Not Done']],
]);

/** The type of one of our nodes, without the package. */
export function ownType({ type }: WorkflowNode): string | undefined {
	return OURS.exec(type)?.[1];
}

export function gateOf(node: WorkflowNode): GateType | undefined {
	const type = ownType(node);
	return GATES.find((gate) => gate === type);
}

/** Whether it is a gate of version 2 that checks the node after it, and hands the item on as it is. */
export function isNextNodeGate(node: WorkflowNode): boolean {
	const { proposalSource = 'nextNode' } = node.parameters;
	return isOnWire(node) && isVersion2(node) && proposalSource === 'nextNode';
}

export function isVersion2({ typeVersion }: WorkflowNode): boolean {
	return Math.floor(typeVersion) === 2;
}

export function isProtectTools2(node: WorkflowNode): boolean {
	return gateOf(node) === 'protectTools' && isVersion2(node);
}

function isOnWire(node: WorkflowNode): boolean {
	return ON_A_WIRE.some((gate) => gate === ownType(node));
}

/** The wires by which a gate's first output gets past further gates, and nodes that do nothing. */
export function allowedWires(gate: WorkflowNode): Wire[] {
	const gates = new Set([gate]);
	const exits: Wire[] = [];
	for (const { wires } of gates) {
		for (const wire of wires.filter(({ output }) => output === 0)) {
			const { to } = wire;
			if (isOnWire(to) || to.disabled || flowOf(to)?.is === 'wire') gates.add(to);
			else exits.push(wire);
		}
	}
	return exits;
}

/** The nodes on the way from a gate's Review output, up to the gates and checkpoints that end it. */
export function afterReview(gate: WorkflowNode): WorkflowNode[] {
	const first = gate.wires.filter(({ output }) => offersReview(gate, output));
	const nodes = new Set(first.map(({ to }) => to));
	for (const node of nodes) {
		if (!outputName(node, 0)) for (const { to } of liveWires(node)) nodes.add(to);
	}
	return [...nodes];
}

export function isCheckpoint(node: WorkflowNode): boolean {
	return gateOf(node) === 'approvalCheckpoint' && !node.disabled;
}

/** A disabled node hands its input to its first output, and to no other. */
export function liveWires(node: WorkflowNode): Wire[] {
	return node.disabled ? node.wires.filter(({ output }) => output === 0) : node.wires;
}

/** The name of an output that tells a verdict. Undefined for a node that has none. */
export function outputName(node: WorkflowNode, output: number): OutputName | undefined {
	const type = ownType(node);
	const key = type === 'auditTrail' ? `${type}.${String(node.parameters.operation)}` : type;
	const names = node.disabled ? undefined : OUTPUTS.get(key);
	if (!names) return undefined;
	const isNoCall = output === names.length && node.parameters.onNoCall === 'route';
	return isNoCall ? 'No Call' : (names[output] ?? 'Error');
}

export function isStopped(name: OutputName | undefined): boolean {
	return name !== undefined && !['Allowed', 'Approved', 'Done', 'No Call', 'Audit'].includes(name);
}

/** The Review of Require Counter-Position has no link, and stores nothing for a checkpoint. */
export function offersReview(node: WorkflowNode, output: number): boolean {
	return outputName(node, output) === 'Review' && gateOf(node) !== 'requireCounterPosition';
}
