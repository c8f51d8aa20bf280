import type { INode } from 'n8n-workflow';
import { gravest, type Action, type Effect } from '../../src/core/action';
import { profileOfNode } from '../shared/actions/profile';
import { isProtectTools, isSubAgent, toolNodesOf } from '../shared/evidence/node-kinds';

/** Asking a sub-agent does what its gravest tool can do, leaving out those that are checked. */
export async function subAgentAction(context: object, node: INode): Promise<Action> {
	const effect = await uncheckedEffect(context, node);
	return { effect, basis: 'node', object: 'agent', ...(effect === 'read' && { roles: [] }) };
}

async function uncheckedEffect(context: object, agent: INode): Promise<Effect> {
	const effects = toolNodesOf(context, agent.name).map(async (tool): Promise<Effect> => {
		if (isProtectTools(tool)) return 'read';
		if (isSubAgent(tool)) return await uncheckedEffect(context, tool);
		const { effect, isToolkit } = await profileOfNode(tool);
		return isToolkit ? 'write' : effect;
	});
	return gravest(await Promise.all(effects)) ?? 'read';
}
