import { NodeConnectionTypes, SEND_AND_WAIT_OPERATION, type INode } from 'n8n-workflow';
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

/** A Send and Wait tool, or the Chat tool, which waits even when it only sends. */
export const waitsForPerson = ({ type, parameters }: INode) =>
	parameters.operation === SEND_AND_WAIT_OPERATION || type === `${AI}.chatTool`;

/** The tools that a node lets a model call. One that carries the review link is never among them. */
export function toolNodesOf(context: object, name: string): INode[] {
	const messengers = messengersOf(context, name);
	return toolSuppliersOf(context, name).filter((node) => !messengers.includes(node));
}

/** The enabled nodes at the Reviewer input of Protect Tools. */
export function messengersOf(context: object, name: string): INode[] {
	const { nodes, connectionsByDestinationNode } = workflowGraph(context);
	const wires = connectionsByDestinationNode[name]?.[NodeConnectionTypes.AiTool]?.[1];
	if (!wires || !isProtectTools(nodes[name])) return [];
	return toolSuppliersOf(context, name).filter((one) =>
		wires.some(({ node }) => node === one.name),
	);
}

/** The enabled nodes at all of a node's tool inputs, in the order in which n8n supplies them. */
export function toolSuppliersOf(context: object, name: string): INode[] {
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
