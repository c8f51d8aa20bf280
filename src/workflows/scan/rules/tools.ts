import { quote } from '../../../base/text';
import { holdsN8nApi } from '../../../catalogue/traits';
import { exposureOf } from '../../graph/exposure';
import { exposedTools } from '../../graph/ways';
import { describeEffect } from '../describe';
import type { ScanRule } from '../rule';

export const unprotectedTool: ScanRule = {
	code: 'scan.unprotected-tool',
	meaning: 'An agent or an MCP server has a tool that can write, outside Protect Tools.',
	fix: 'Attach the tool to Protect Tools, and Protect Tools to the agent, or run agent-gates protect.',
	*find({ graph, scene }) {
		for (const [tool, agent] of exposedTools(graph)) {
			if (!scene.needsGate(tool) || holdsN8nApi(tool)) continue;
			const { severity, why } = exposureOf(scene, tool);
			const can = graph.acts(tool) ? 'can write' : 'can read from anywhere';
			const message = `${quote(agent.name)} can call ${describeEffect(graph, tool)}, which ${can}, and no policy checks the call. ${why}`;
			yield { node: tool, severity, message, path: [agent.name, tool.name] };
		}
	},
};

export const n8nTool: ScanRule = {
	code: 'scan.n8n-tool',
	meaning: "A tool holds n8n's own API, with which an agent can read or edit its gates.",
	fix: 'Remove the tool.',
	*find({ graph }) {
		for (const tool of new Set(graph.nodes.flatMap((node) => node.tools))) {
			if (tool.disabled || !holdsN8nApi(tool)) continue;
			const message = `The tool ${quote(tool.name)} gives an agent n8n's API, and so its own workflow and gates.`;
			yield { node: tool, severity: 'high', message, path: [tool.parents[0].name, tool.name] };
		}
	},
};
