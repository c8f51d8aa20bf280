import type { IExecuteFunctions } from 'n8n-workflow';
import type { Policy } from '../../src/core/policy/policy';
import { basisOf } from '../../src/engine/approval/hold';
import { STAGES, type Case } from '../../src/engine/request';
import { gatherEvidence } from '../shared/evidence';
import { consultJudge } from '../shared/judge';
import { runGate } from '../shared/runner';
import type { Batch, GateNode } from '../shared/runner/types';

const gate: GateNode = {
	name: 'evidenceGate',
	stages: STAGES.evidence,
	gatherEvidence,
	async furtherChecks(cases, batch, policy) {
		await consultJudge('evidenceGate', cases, batch.context, policy);
		keepBases(cases, batch, policy);
	},
};

/** A reviewer may edit the call later, and the edit must meet the same evidence rules. */
function keepBases(cases: Case[], { state }: Batch, policy: Policy): void {
	if (policy.mode !== 'enforce') return;
	for (const { request, evaluation } of cases) {
		if (!evaluation.call || evaluation.findings.some(({ verdict }) => verdict === 'block'))
			continue;
		// A rule that found nothing to check still applies to an argument that an edit adds.
		const hasRules = policy
			.decidingEntriesFor(evaluation.call.name)
			.some((entry) => entry.evidence);
		if (!hasRules && evaluation.checks.length === 0) continue;
		(state.evidence[request.callId] ??= []).push(basisOf(request, policy));
	}
}

export const execute = async (context: IExecuteFunctions) => await runGate(context, gate);
