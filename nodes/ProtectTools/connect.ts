import { NodeOperationError } from 'n8n-workflow';
import { isSubAgent } from '../shared/evidence/node-kinds';
import { toolReader, type ToolReader } from '../shared/evidence/tool-action';
import { nameHints, policyWarnings } from '../shared/hints/policy';
import { ToolConnection } from './connection';
import type { Loop } from './loop';
import { ProtectedTool } from './protected-tool';
import { subAgentAction } from './sub-agent';
import { argumentNames, argumentsSchema } from './tool';
import { nodeOf } from '../shared/node';

/** Every connected tool, behind the node's policy. A fault here leaves the agent with no tools. */
export async function connect(loop: Loop): Promise<ProtectedTool[]> {
	const { context, policy } = loop;
	const fault = (message: string) => new NodeOperationError(nodeOf(context), message);
	const connections = await ToolConnection.all(context);

	const names = connections.map(
		({ tool }) => [tool.name, argumentNames(argumentsSchema(tool))] as const,
	);
	const known = new Map(names);
	context.addExecutionHints(...policyWarnings(context, policy, known, true));
	// A production run of version 1 has hints only where something is wrong.
	if (context.getMode() === 'manual' || nodeOf(context).typeVersion >= 2)
		context.addExecutionHints(...nameHints(known));

	return connections.map((connection) => {
		const { tool, node } = connection;
		if (tool.metadata?.gatedToolNodeName) {
			throw fault(
				"n8n's human review cannot work behind this node. Connect it between the agent and this node.",
			);
		}
		const read = async (): Promise<ToolReader['actionOf']> => {
			if (!isSubAgent(node)) return (await toolReader(context, node)).actionOf;
			const action = await subAgentAction(context, node);
			return () => action;
		};
		const guarded = new ProtectedTool(connection, read, loop);
		if (guarded.schema !== undefined) return guarded;
		throw fault(
			`The schema of "${tool.name}" has no place for a counter-position. Give the tool an object schema, or set its risk to low.`,
		);
	});
}
