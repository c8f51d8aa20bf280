import type { IExecuteFunctions, INode } from 'n8n-workflow';
import { textHint } from '../hints/policy';
import type { AgentTurn } from './lineage';
import { isMcpClient, toolNodesOf } from './node-kinds';
import type { AgentRuns } from './run-data';
import { hidesExecution } from './run-data/tool-task';

/** Tells the editor, once for each agent, what a gate after it cannot prevent or know. */
export function warnAbout(context: IExecuteFunctions, recorded: AgentRuns) {
	const told = new Set<string>();
	return (turn: AgentTurn): void => {
		const { node } = turn.agent;
		if (told.has(node.name)) return;
		told.add(node.name);
		const { byItem, isPartial } = recorded.tasksOf(turn);
		const hidden = byItem.flat().find(hidesExecution)?.node;
		const warnings = [
			streams(context, node) &&
				`"${node.name}" streams its reply, so the client has it before this gate. Switch off Enable Streaming in the agent's options, or choose another response mode in the trigger.`,
			isPartial &&
				`"${node.name}" had several items, and n8n did not keep which one some of its tool calls were for. Those count for none. Put Loop Over Items before the agent.`,
			hidden &&
				`This n8n does not tell what ran inside "${hidden.name}", so a model's words in its answer may count as a result. Connect it through Protect Tools, or update to n8n 2.`,
			...toolNodesOf(context, node.name).map(
				(tool) =>
					losesErrors(node, tool) &&
					`"${tool.name}" passes an MCP server's error on as if it were a result. Replace it with a new MCP Client Tool, or connect it through Protect Tools.`,
			),
		];
		for (const text of warnings) if (text) context.addExecutionHints(textHint('warning', text));
	};
}

function streams(context: IExecuteFunctions, agent: INode): boolean {
	const { enableStreaming = true } = Object(agent.parameters.options);
	return agent.typeVersion >= 2.1 && enableStreaming !== false && context.isStreaming();
}

const losesErrors = (agent: INode, tool: INode) =>
	agent.typeVersion >= 3 &&
	isMcpClient(tool) &&
	tool.type.endsWith('Tool') &&
	tool.typeVersion < 1.3;
