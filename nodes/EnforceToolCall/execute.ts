import type { IExecuteFunctions } from 'n8n-workflow';
import { enforceToolCall } from '../../core/gates/enforce-tool-call';
import { applyLimits } from '../../core/limits';
import { gatherEvidence } from '../shared/evidence';
import { runGate } from '../shared/runner';
import type { GateNode } from '../shared/runner/types';

const node: GateNode = {
	gate: enforceToolCall,
	// Only `mustCall` looks at runs here.
	gatherEvidence: async (batch) =>
		batch.policy.document.mustCall ? await gatherEvidence(batch) : undefined,
	async complete(cases, { policy, store, workflow, executionId, now }) {
		const assessments = cases.map(({ assessment }) => assessment);
		await applyLimits(assessments, policy, store, { workflowId: workflow.id, executionId }, now);
	},
};

export const execute = async (context: IExecuteFunctions) => await runGate(context, node);
