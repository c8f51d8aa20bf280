import type { Finding } from '../base/finding';
import { matchesName } from '../base/name-pattern';
import { quote } from '../base/text';
import type { Assessment } from '../core/decision';
import { ORIGIN_CHECK } from '../core/evidence/origin';
import { runFailed } from '../core/evidence/outcome';
import type { Policy } from '../core/policy/policy';
import type { Proposal } from '../core/proposal/types';
import {
	carriedDoubts,
	passOf,
	reuseFindings,
	tierFindings,
	type Pass,
} from '../core/receipt/tiers';
import { reasons } from '../core/tool-call/reasons';
import { runWithAction } from './actions';
import type { DecisionRequest, RequestSource, Stage } from './request';

/**
 * What must have happened before a call is released: the checks of its risk tier, and the runs
 * that `mustCall` asks for. `made` holds the stages that have just run.
 */
export function assessPrerequisites(
	proposal: Proposal,
	policy: Policy,
	request: DecisionRequest,
	made: Partial<Record<Stage, Assessment>>,
): Assessment {
	const { earlier, source, presumed } = request;
	const tool = proposal.call.name;
	const risk = policy.riskOf(tool);
	const receipts = earlier?.receipts ?? [];
	const findings = carriedDoubts(receipts);
	if (risk !== 'low') {
		const passes = receipts.flatMap((one) => passOf({ ...one, checks: byRules(one.checks) }));
		for (const stage of ['counter-position', 'evidence'] as const) {
			if (made[stage]) passes.push({ stage, checked: byRules(made[stage].checks).length > 0 });
			else if (presumed?.includes(stage)) passes.push(presumedPass(stage, tool, policy));
		}
		findings.push(...reuseFindings(receipts, earlier?.spent), ...tierFindings(tool, risk, passes));
	}
	const asksForRuns = policy.document.mustCall && !presumed?.includes('evidence');
	if (asksForRuns && !(request.inLoop && leadsToAnswer(proposal, policy))) {
		findings.push(...uncalledTools(policy, source));
	}
	return { findings, checks: risk === 'low' ? [] : ['receipts'] };
}

/** Origin is traced for every tool, and so is not the evidence rule that a risk tier asks for. */
function byRules(checks: string[]): string[] {
	return checks.filter((check) => check !== ORIGIN_CHECK);
}

/** Evidence that no rule asks for was never checked, in the past either. */
function presumedPass(stage: Pass['stage'], tool: string, policy: Policy): Pass {
	const checked = stage !== 'evidence' || policy.entriesFor(tool).some((entry) => entry.evidence);
	return { stage, checked };
}

/** In a loop the agent must be able to look things up, and to call the required tools one by one. */
function leadsToAnswer({ call, action }: Proposal, policy: Policy): boolean {
	if (policy.document.mustCall?.some((tool) => matchesName(tool, call.name))) return true;
	return policy.effectOf(call.name, action) === 'read';
}

/** The tools of `mustCall` that the output neither proposes nor has a successful run of. */
export function uncalledTools(policy: Policy, source: RequestSource): Finding[] {
	const findings: Finding[] = [];
	for (const tool of policy.document.mustCall ?? []) {
		const proposed = source.readings.some(
			(reading) => reading.kind === 'call' && matchesName(tool, reading.proposal.call.name),
		);
		if (proposed) continue;
		const { transcript } = source.evidence();
		const runs = 'runs' in transcript ? transcript.runs : [];
		if (runs.some((run) => matchesName(tool, run.tool) && !runFailed(runWithAction(run), policy)))
			continue;
		const message = `The agent answered without calling ${quote(tool)}.`;
		const feedback = `Call ${tool} before you answer.`;
		findings.push(reasons.finding('tool.not-called', message, { feedback }));
	}
	return findings;
}
