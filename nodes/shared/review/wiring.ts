import type { IExecuteFunctions } from 'n8n-workflow';
import { isOfType, nodeOf } from '../node';

type Wiring = Pick<IExecuteFunctions, 'getNode' | 'getParentNodes' | 'getChildNodes'>;

/**
 * The nodes whose calls a checkpoint may take. The search ends at a gate or another checkpoint,
 * or a call that the nearer one has refused could still be approved.
 */
export function nodesFeeding(context: Wiring, checkpoint: string): Set<string> {
	const found = new Set<string>();
	const open = [checkpoint];
	for (const name of open) {
		for (const parent of context.getParentNodes(name, { depth: 1 })) {
			if (found.has(parent.name)) continue;
			found.add(parent.name);
			const decides = isOfType(parent, 'enforceToolCall') || isOfType(parent, 'approvalCheckpoint');
			if (!decides || parent.disabled) open.push(parent.name);
		}
	}
	return found;
}

/** Whether a checkpoint can take the calls that this node offers. */
export function feedsCheckpoint(context: Wiring): boolean {
	const { name } = nodeOf(context);
	return context
		.getChildNodes(name)
		.filter((child) => isOfType(child, 'approvalCheckpoint') && !child.disabled)
		.some((checkpoint) => nodesFeeding(context, checkpoint.name).has(name));
}
