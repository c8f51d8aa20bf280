import type { IExecuteFunctions, NodeTypeAndVersion } from 'n8n-workflow';
import type { JsonObject } from '../../../src/base/json/value';

const AGENT = '@n8n/n8n-nodes-langchain.agent';

/** The item that an AI Agent node put out, from which an input item descends. */
export type AgentOutput = { agent: string; json: JsonObject; returnsSteps: boolean } | undefined;

/**
 * Follows n8n's own item linking back to the nearest agent. The item at hand is not trusted,
 * since a chain with an output parser lets the model write any key of it.
 */
export function agentOutputs(context: IExecuteFunctions): (itemIndex: number) => AgentOutput {
	const agents = agentsByDistance(context);
	const items = context.getInputData();
	const previous = context.getExecuteData().source?.main?.[0]?.previousNode;

	const outputOf = (agent: string, itemIndex: number): unknown => {
		if (agent === previous) return items[itemIndex].json;
		try {
			return context.getWorkflowDataProxy(itemIndex).$(agent).itemMatching(itemIndex).json;
		} catch {
			// The item came by another branch.
			return undefined;
		}
	};

	return (itemIndex) => {
		for (const { name, parameters } of agents) {
			const json = outputOf(name, itemIndex) as JsonObject | undefined;
			const returnsSteps = Boolean(Object(parameters?.options).returnIntermediateSteps);
			if (json) return { agent: name, json, returnsSteps };
		}
		return undefined;
	};
}

function agentsByDistance(context: IExecuteFunctions): NodeTypeAndVersion[] {
	const { name } = context.getNode();
	const within = (depth?: number) =>
		context
			.getParentNodes(name, { includeNodeParameters: true, depth })
			.filter(({ type, disabled }) => type === AGENT && !disabled);

	const all = within();
	if (all.length < 2) return all;
	const found = new Map<string, NodeTypeAndVersion>();
	for (let depth = 1; found.size < all.length; depth++) {
		for (const agent of within(depth)) if (!found.has(agent.name)) found.set(agent.name, agent);
	}
	return [...found.values()];
}
