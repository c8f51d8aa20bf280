import { runSucceeded } from '../../core/evidence';
import type { Finding } from '../../base/finding';
import { matchesName } from '../../base/name-pattern';
import { receiptFindings } from '../../core/receipt/tiers';
import { quote } from '../../base/text';
import { assessToolCall } from '../../core/tool-call';
import { reasons } from '../../core/tool-call/reasons';
import { noCallFindings, type Gate, type GateContext } from './gate';

export const enforceToolCall: Gate = {
	name: 'enforceToolCall',

	assessCall({ call }, context) {
		const { policy, host, receipts, spent } = context;
		const assessment = assessToolCall(call, policy, host);
		const risk = policy.riskOf(call.name);
		if (risk !== 'low') assessment.checks.push('receipts');
		assessment.findings.push(...receiptFindings(risk, receipts, spent), ...uncalled(context));
		return assessment;
	},

	assessReply(_reply, context) {
		const findings = uncalled(context);
		return { findings: findings.length > 0 ? findings : noCallFindings(context), checks: [] };
	},
};

/** The tools of `mustCall` that the item neither proposes nor has a successful run of. */
function uncalled({ policy, readings, evidence }: GateContext): Finding[] {
	const findings: Finding[] = [];
	for (const tool of policy.document.mustCall ?? []) {
		const proposed = readings.some(
			(reading) => reading.kind === 'call' && matchesName(tool, reading.proposal.call.name),
		);
		if (proposed) continue;
		const { transcript } = evidence();
		const runs = 'runs' in transcript ? transcript.runs : [];
		if (runs.some((run) => matchesName(tool, run.tool) && runSucceeded(run, policy))) continue;
		const message = `The agent answered without calling ${quote(tool)}.`;
		const feedback = `Call ${tool} before you answer.`;
		findings.push(reasons.finding('tool.not-called', message, { feedback }));
	}
	return findings;
}
