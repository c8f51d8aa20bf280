import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { decide, type GateName } from '../../core/decision';
import { reasons } from '../../core/gates/reasons';
import { messageOf } from '../../core/text';

/**
 * Runs a node so that n8n itself puts nothing on output 0. It would add an empty item there for
 * Always Output Data, and the whole input if the node threw while On Error is set to continue.
 */
export async function failClosed(
	context: IExecuteFunctions,
	{ by, stoppedOutput }: { by: GateName; stoppedOutput: number },
	execute: () => Promise<INodeExecutionData[][]>,
): Promise<INodeExecutionData[][]> {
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
		context.logger.error(`"${node.name}" stopped every item: ${messageOf(error)}`);
		const findings = [reasons.finding('gate.error', `The gate failed: ${messageOf(error)}`)];
		const decision = decide({ findings, checks: [] }, undefined, 'enforce');
		const gate = { ...decision, by, summary: 'Blocked: the gate failed.', retry: false };
		const stopped = context
			.getInputData()
			.map(({ json, binary }, item) => ({ json: { ...json, gate }, binary, pairedItem: { item } }));
		return [...Array.from({ length: stoppedOutput }, () => []), stopped];
	}
}
