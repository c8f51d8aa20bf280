import { quote } from '../../base/text';
import type { Graph } from './graph';
import { describeEffect } from './paths';
import { baseType } from './roles';
import { scanFinding, type ScanFinding } from './rules';
import type { WorkflowNode } from './workflow';

/** n8n's own human review stands between an agent and its tools, and applies no policy. */
function isHumanReview({ type }: WorkflowNode): boolean {
	return type.endsWith('HitlTool');
}

function holdsN8nApi(tool: WorkflowNode): boolean {
	const { credentialTypes, parameters } = tool;
	return (
		baseType(tool) === 'n8n' ||
		[...credentialTypes, parameters.nodeCredentialType].includes('n8nApi')
	);
}

export function toolFindings(graph: Graph): ScanFinding[] {
	const enabled = (node: WorkflowNode) => !node.disabled;
	const holders = graph.nodes.filter((node) => enabled(node) && !isHumanReview(node));
	// Each tool that is reached without Protect Tools, with the agent that holds it.
	const exposed = new Map<WorkflowNode, WorkflowNode>();
	const expose = (holder: WorkflowNode, agent: WorkflowNode) => {
		for (const tool of holder.tools.filter(enabled))
			if (!exposed.has(tool)) exposed.set(tool, agent);
	};
	for (const holder of holders) if (graph.role(holder) !== 'protectTools') expose(holder, holder);
	for (const [tool, agent] of exposed) if (isHumanReview(tool)) expose(tool, agent);

	return [...new Set(graph.nodes.flatMap((node) => node.tools))].filter(enabled).flatMap((tool) => {
		const agent = exposed.get(tool);
		const path = [(agent ?? tool.parents[0]).name, tool.name];
		if (holdsN8nApi(tool)) {
			const message = `The tool ${quote(tool.name)} gives an agent n8n's API, and so its own workflow and gates.`;
			return scanFinding('scan.n8n-tool', tool, message, { path });
		}
		if (!agent || isHumanReview(tool) || !graph.acts(tool)) return [];
		const message = `${quote(agent.name)} can call ${describeEffect(graph, tool)}, which can write, and no policy checks the call.`;
		return scanFinding('scan.unprotected-tool', tool, message, { path });
	});
}
