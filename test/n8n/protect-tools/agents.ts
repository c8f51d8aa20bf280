import { aiNode, IS_N8N_1, node, workflow } from '../../support';
import { fromAi } from './loop';

/** The newest AI Agent Tool of the n8n under test. */
export const NEWEST_SUB_AGENT = IS_N8N_1 ? 2.2 : 3;

/** As the model knows a tool of an MCP Client Tool. */
export const mcpName = (client, tool) => (IS_N8N_1 ? tool : `${client}_${tool}`);

/** An AI Agent Tool, prompted with the `task` that its parent writes. */
export const subAgent = (version) =>
	aiNode('agentTool', version, {
		toolDescription: 'Does a task',
		text: fromAi('task'),
		options: {},
	});

export const chatTrigger = (options = {}) => aiNode('chatTrigger', 1.3, { public: true, options });

export const chatAgent = (version) => aiNode('agent', version, { promptType: 'auto', options: {} });

/** Saves a workflow, and gives the tool that calls it. `Start` gets the model's `argument` as `input`. */
export async function workflowTool(
	n8n,
	nodes,
	wires,
	{ input = 'prompt', argument = 'task' } = {},
) {
	const inputs = { values: [{ name: input }] };
	const Start = node('executeWorkflowTrigger', 1.1, { workflowInputs: inputs });
	const saved = await n8n.createWorkflow(workflow({ Start, ...nodes }, wires));
	// n8n 2 calls only published workflows, and n8n 1 cannot publish one that has no other trigger.
	if (!IS_N8N_1) await n8n.activate(saved);
	return aiNode('toolWorkflow', 2.2, {
		description: 'Runs a workflow',
		workflowId: { __rl: true, mode: 'id', value: saved.id },
		workflowInputs: {
			mappingMode: 'defineBelow',
			value: { [input]: fromAi(argument) },
			schema: [{ id: input, displayName: input, type: 'string', display: true }],
		},
	});
}
