import { NodeConnectionTypes, type INode } from 'n8n-workflow';
import { workflowGraph } from '../engine';

type Typed = Pick<INode, 'type'>;

const AI = '@n8n/n8n-nodes-langchain';

export const isSubAgent = ({ type }: Typed) => type === `${AI}.agentTool`;

export const isWorkflowTool = ({ type }: Typed) => type === `${AI}.toolWorkflow`;

export const isMcpClient = ({ type }: Typed) =>
	type === `${AI}.mcpClientTool` || type.startsWith('@n8n/mcp-registry.');

export const isChatTrigger = ({ type }: Typed) =>
	type === `${AI}.chatTrigger` || type === `${AI}.manualChatTrigger`;

/** By its ending, since a package that is linked in has another prefix. */
export const isProtectTools = ({ type }: Typed) => type.endsWith('.protectTools');

/** The enabled nodes at a node's Tool connector. */
export function toolNodesOf(context: object, name: string): INode[] {
	const workflow = workflowGraph(context);
	return workflow
		.getParentNodes(name, NodeConnectionTypes.AiTool, 1)
		.flatMap((tool) => workflow.getNode(tool) ?? [])
		.filter(({ disabled }) => !disabled);
}

/** An AI Agent, or another node that lets a model call tools. */
export function isAgent(context: object, node: INode): boolean {
	if (node.disabled) return false;
	return node.type === `${AI}.agent` || toolNodesOf(context, node.name).length > 0;
}
