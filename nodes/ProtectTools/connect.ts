import { NodeConnectionTypes, NodeOperationError } from 'n8n-workflow';
import { messageOf } from '../../src/base/text';
import { policyFor } from '../shared/policy';
import type { LoopState } from '../shared/runner/state';
import { Loop, type LoopContext } from './loop';
import { ProtectedTool } from './protected-tool';
import { toolsIn } from './tool';

/** Every connected tool, behind the node's policy. A fault here leaves the agent with no tools. */
export async function connect(context: LoopContext, state: LoopState): Promise<ProtectedTool[]> {
	const fault = (message: string) => new NodeOperationError(context.getNode(), message);
	const policy = await policyFor(context).catch((error) => Promise.reject(fault(messageOf(error))));
	const loop = new Loop(context, policy, state);

	return toolsIn(await context.getInputConnectionData(NodeConnectionTypes.AiTool, 0)).map(
		(tool) => {
			if (tool.metadata?.gatedToolNodeName) {
				throw fault(
					"n8n's human review cannot work behind this node. Connect it between the agent and this node.",
				);
			}
			const guarded = new ProtectedTool(tool, loop);
			if (guarded.schema !== undefined) return guarded;
			throw fault(
				`The schema of "${tool.name}" has no place for a counter-position. Give the tool an object schema, or set its risk to low.`,
			);
		},
	);
}
