import type { Role } from './roles';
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

const OUTPUTS: Partial<Record<Role, OutputName[]>> = {
	enforceToolCall: ['Allowed', 'Review', 'Blocked', 'Audit'],
	requireCounterPosition: ['Allowed', 'Review', 'Blocked', 'Audit'],
	evidenceGate: ['Allowed', 'Abstain', 'Blocked', 'Audit'],
	approvalCheckpoint: ['Approved', 'Not Approved', 'Audit'],
};

/** The name of an output of one of our nodes. Undefined for any other node. */
export function outputName(node: WorkflowNode, output: number): OutputName | undefined {
	if (node.vendor !== 'gates' || node.disabled) return undefined;
	const names = OUTPUTS[node.type as Role];
	if (!names) return undefined;
	const isNoCall = output === names.length && node.parameters.onNoCall === 'route';
	return isNoCall ? 'No Call' : (names[output] ?? 'Error');
}

export function isStopped(name: OutputName | undefined): boolean {
	return name !== undefined && !['Allowed', 'Approved', 'No Call', 'Audit'].includes(name);
}

/** The Review of Require Counter-Position has no link, and stores nothing for a checkpoint. */
export function offersReview(node: WorkflowNode, output: number): boolean {
	return outputName(node, output) === 'Review' && node.type !== 'requireCounterPosition';
}
