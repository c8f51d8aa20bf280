import type { IExecuteFunctions } from 'n8n-workflow';
import { STAGES } from '../../src/engine/request';
import { gatherEvidence } from '../shared/evidence';
import { handOver, renewLinks } from '../shared/review';
import { runGate } from '../shared/runner';
import { OUTPUT } from '../shared/runner/outputs';
import { executionState } from '../shared/runner/state';
import type { GateNode } from '../shared/runner/types';

const gate: GateNode = {
	name: 'enforceToolCall',
	stages: STAGES['tool-call'],
	gatherEvidence(context, policy) {
		const mustCall = policy.layers.some(({ document }) => document.mustCall);
		return mustCall || policy.reads('runs', 'trusted') ? gatherEvidence(context) : undefined;
	},
};

export async function execute(context: IExecuteFunctions) {
	if (executionState(context).renewals?.length) return renewLinks(context);
	const outputs = await runGate(context, gate);
	handOver(context, OUTPUT.held, outputs[OUTPUT.held]);
	return outputs;
}
