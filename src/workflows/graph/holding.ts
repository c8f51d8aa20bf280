import { responseModeOf } from '../../catalogue/traits';
import { stockType } from '../../catalogue/flow';
import type { WorkflowNode } from '../export';
import { holdingFor, type Holding } from '../holding';

/**
 * How Protect Tools would hold a call, where it is attached to these nodes. Undefined behind an MCP
 * server, where no call can be held.
 */
export function holdingUnder(holders: WorkflowNode[], chosen: unknown): Holding | undefined {
	const above = new Set(holders);
	for (const { parents } of above) for (const parent of parents) above.add(parent);
	if ([...above].some((node) => stockType(node) === 'mcpTrigger')) return undefined;

	const agents = [...above].filter((node) => ['agent', 'agentTool'].includes(stockType(node)));
	const canWait = agents.length > 0 && agents.every(({ typeVersion }) => typeVersion >= 3);
	for (const { inputs } of above) for (const { from } of inputs) above.add(from);
	const triggers = [...above].filter((node) => !node.disabled && responseModeOf(node));
	return holdingFor(chosen, triggers, canWait);
}
