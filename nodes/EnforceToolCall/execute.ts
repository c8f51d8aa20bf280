import type { IExecuteFunctions } from 'n8n-workflow';
import { enforceToolCall } from '../../src/engine/gates/enforce-tool-call';
import { applyLimits } from '../../src/core/limits';
import { gatherEvidence } from '../shared/evidence';
import { handOver } from '../shared/review';
import { runGate } from '../shared/runner';
import { OUTPUT } from '../shared/runner/outputs';
import type { GateNode } from '../shared/runner/types';
import { offerForReview } from './offer';

const node: GateNode = {
	gate: enforceToolCall,
	// Only `mustCall` looks at runs here.
	gatherEvidence: async (batch) =>
		batch.policy.document.mustCall ? await gatherEvidence(batch) : undefined,
	async complete(cases, batch) {
		const { policy, store, workflow, executionId, now } = batch;
		const assessments = cases.map(({ assessment }) => assessment);
		await applyLimits(assessments, policy, store, { workflowId: workflow.id, executionId }, now);
		offerForReview(cases, batch);
	},
};

export async function execute(context: IExecuteFunctions) {
	const outputs = await runGate(context, node);
	handOver(context, OUTPUT.held, outputs[OUTPUT.held]);
	return outputs;
}
