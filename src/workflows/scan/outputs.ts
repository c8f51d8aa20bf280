import type { WorkflowNode } from './workflow';

export type OutputName =
	| 'Allowed'
	| 'Review'
	| 'Abstain'
	| 'Blocked'
	| 'Audit'
	| 'No Call'
	| 'Approved'
	| 'Not Approved'
	| 'Error';

const OUTPUTS = new Map<string, OutputName[]>([
	['enforceToolCall', ['Allowed', 'Review', 'Blocked', 'Audit']],
	['requireCounterPosition', ['Allowed', 'Review', 'Blocked', 'Audit']],
	['evidenceGate', ['Allowed', 'Abstain', 'Blocked', 'Audit']],
	['approvalCheckpoint', ['Approved', 'Not Approved', 'Audit']],
	// The editor calls the third Records. It holds what Audit does.
	['auditTrail', ['Review', 'Blocked', 'Audit']],
]);

/** The name of an output that tells a verdict. Undefined for a node that has none. */
export function outputName(node: WorkflowNode, output: number): OutputName | undefined {
	const { type, parameters } = node;
	const names = node.vendor === 'gates' && !node.disabled ? OUTPUTS.get(type) : undefined;
	if (!names || (type === 'auditTrail' && parameters.operation !== 'getDecisions'))
		return undefined;
	const isNoCall = output === names.length && parameters.onNoCall === 'route';
	return isNoCall ? 'No Call' : (names[output] ?? 'Error');
}

export function isStopped(name: OutputName | undefined): boolean {
	return name !== undefined && !['Allowed', 'Approved', 'No Call', 'Audit'].includes(name);
}

/** The Review of Require Counter-Position has no link, and stores nothing for a checkpoint. */
export function offersReview(node: WorkflowNode, output: number): boolean {
	return outputName(node, output) === 'Review' && node.type !== 'requireCounterPosition';
}
