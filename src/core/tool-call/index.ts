import type { Assessment } from '../decision';
import type { Finding } from '../../base/finding';
import type { Host } from '../guards/kind';
import type { Policy } from '../policy/policy';
import type { Call } from '../proposal/types';
import { quote } from '../../base/text';
import { decodeCall } from './decode';
import { reasons } from './reasons';
import { schemaFindings } from './schema-findings';
import { unlistedArguments } from './unlisted-arguments';

export interface CallAssessment extends Assessment {
	/** The call as it was checked, which is the only one that may be released. */
	call: Call;
}

/** Applies the allowlist, the tool's decision, its schema and its guards. */
export function assessToolCall(proposed: Call, policy: Policy, host: Host): CallAssessment {
	const call = decodeCall(proposed, policy);
	const entries = policy.entriesFor(call.name);
	const findings: Finding[] = [];
	const { unlistedTools } = policy.document;
	let [hasSchema, hasGuards] = [false, policy.guardsOf().length > 0];

	if (entries.length === 0 && unlistedTools !== 'allow') {
		const message = `${quote(call.name)} is not in the policy's tools. List it there to permit it.`;
		const feedback = unlistedTools === 'review' ? { feedback: 'This tool needs approval.' } : {};
		findings.push(
			reasons.finding('tool.unlisted', message, { verdict: unlistedTools, ...feedback }),
		);
	}
	for (const entry of entries) {
		if (entry.decision === 'block') {
			findings.push(reasons.finding('tool.blocked', `The policy blocks ${quote(call.name)}.`));
		} else if (entry.decision === 'review') {
			findings.push(reasons.finding('tool.review', `${quote(call.name)} always needs a review.`));
		}
		if (entry.schema) {
			hasSchema = true;
			for (const finding of schemaFindings(entry.schema, call.args)) findings.push(finding);
		}
		for (const guard of policy.guardsOf(entry)) {
			hasGuards = true;
			guard(call.args, host, findings);
		}
	}
	for (const guard of policy.guardsOf()) guard(call.args, host, findings);
	if (entries.some((entry) => entry.unlistedArguments === 'block')) {
		for (const finding of unlistedArguments(call, policy)) findings.push(finding);
	}

	const checks = ['allowlist'];
	if (hasSchema) checks.push('schema');
	if (hasGuards) checks.push('guards');
	return { call, findings, checks };
}
