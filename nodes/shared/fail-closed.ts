import { NodeOperationError, type IExecuteFunctions, type INodeExecutionData } from 'n8n-workflow';
import { decide, type GateName } from '../../src/core/decision';
import type { Finding } from '../../src/base/finding';
import { reasons } from '../../src/engine/reasons';
import { messageOf } from '../../src/base/text';

/** Where a node puts the items that it cannot decide. */
export interface Exit {
	by: GateName;
	stoppedOutput: number;
	dropFields?: boolean;
}

/** A mistake that the editor should show in red. It ends the execution, where that is safe. */
export class SetUpError extends NodeOperationError {}

/**
 * Runs a node so that n8n itself puts nothing on output 0. It would add an empty item there for
 * Always Output Data, and the whole input if the node threw while On Error is set to continue.
 */
export async function failClosed(
	context: IExecuteFunctions,
	exit: Exit,
	execute: () => Promise<INodeExecutionData[][] | null>,
): Promise<INodeExecutionData[][] | null> {
	const { node } = context.getExecuteData();
	if (node.alwaysOutputData) {
		node.alwaysOutputData = false;
		context.addExecutionHints({
			type: 'warning',
			location: 'outputPane',
			message:
				'<b>Always Output Data</b> was ignored, because its empty item would run the side effect.',
		});
	}
	try {
		return await execute();
	} catch (error) {
		// eslint-disable-next-line @n8n/community-nodes/require-node-api-error -- it is n8n's own kind
		if (error instanceof SetUpError && !context.continueOnFail()) throw error;
		context.logger.error(`"${node.name}" stopped every item: ${messageOf(error)}`);
		const finding = reasons.finding('gate.error', `The gate failed: ${messageOf(error)}`);
		return refuseInput(context, exit, finding, 'Blocked: the gate failed.');
	}
}

/** Sends every input item to the stopped output, for one reason. */
export function refuseInput(
	context: IExecuteFunctions,
	{ by, stoppedOutput, dropFields }: Exit,
	finding: Finding,
	summary: string,
): INodeExecutionData[][] {
	const decision = decide({ findings: [finding], checks: [] }, undefined, 'enforce');
	const gate = { ...decision, by, summary, retry: false };
	const stopped = context.getInputData().map(({ json, binary }, item) => ({
		...(dropFields ? { json: { gate } } : { json: { ...json, gate }, binary }),
		pairedItem: { item },
	}));
	return [...Array.from({ length: stoppedOutput }, () => []), stopped];
}
