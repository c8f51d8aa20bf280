import type { IExecuteFunctions } from 'n8n-workflow';
import { evidenceGate } from '../../src/engine/gates/evidence-gate';
import { gatherEvidence } from '../shared/evidence';
import { consultJudge } from '../shared/judge';
import { runGate } from '../shared/runner';
import type { Case, GateNode, ReadyBatch } from '../shared/runner/types';

const node: GateNode = {
	gate: evidenceGate,
	gatherEvidence,
	async complete(cases, batch) {
		await consultJudge('evidenceGate', cases, batch);
		keepBases(cases, batch);
	},
};

/** A reviewer may edit the call later, and the edit must meet the same evidence rules. */
function keepBases(cases: Case[], { policy, state }: ReadyBatch): void {
	if (policy.mode !== 'enforce') return;
	for (const { callId, assessment, evidence } of cases) {
		if (!assessment.call || !evidence) continue;
		// A rule that found nothing to check still applies to an argument that an edit adds.
		const hasRules = policy.entriesFor(assessment.call.name).some((entry) => entry.evidence);
		if (!hasRules && assessment.checks.length === 0) continue;
		(state.evidence[callId] ??= []).push({ policy: policy.source, ...evidence() });
	}
}

export const execute = async (context: IExecuteFunctions) => await runGate(context, node);
