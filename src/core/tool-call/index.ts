import type { Assessment } from '../decision';
import type { Finding } from '../../base/finding';
import type { Host } from '../guards/kind';
import type { Policy } from '../policy/policy';
import type { Call } from '../proposal/types';
import { quote } from '../../base/text';
import { decodeCall } from './decode';
import { doubtFindings } from './doubts';
import { CallGuards, type KnownOfCall } from './guards';
import { reasons } from './reasons';
import { NOTHING_AROUND, ruleContextOf } from './rule-context';
import { schemaFindings } from './schema-findings';
import { unlistedArguments } from './unlisted-arguments';

export interface CallAssessment extends Assessment {
	/** The call as it was checked, which is the only one that may be released. */
	call: Call;
}

/** Applies the allowlist, the tool's decision, its schema, its guards, its rules and the doubts of its action. */
export function assessToolCall(
	proposed: Call,
	policy: Policy,
	host: Host,
	context: KnownOfCall = {},
): CallAssessment {
	const call = decodeCall(proposed, policy);
	const entries = policy.entriesFor(call.name);
	const findings = entries.length === 0 ? unlistedFindings(call.name, policy, context) : [];
	const rules = ruleContextOf(call, policy, context.around ?? NOTHING_AROUND);
	const guards = new CallGuards(call, policy, context, (guard) => rules.applies(guard, findings));
	let hasSchema = false;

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
		guards.run(host, findings, entry);
	}
	guards.run(host, findings);
	if (
		context.action &&
		(context.action.doubts || entries.some(({ effect }) => effect === 'read'))
	) {
		const codes = new Set(findings.map(({ code }) => code));
		const doubts = doubtFindings(call.name, context.action, policy, guards);
		findings.push(...doubts.filter(({ code }) => !codes.has(code)));
	}
	if (entries.some((entry) => entry.unlistedArguments === 'block')) {
		for (const finding of unlistedArguments(call, policy)) findings.push(finding);
	}

	const owners = [...entries, policy.document];
	for (const owner of owners) for (const rule of owner.rules) rules.check(rule, findings);
	// Limits are counted later. A run that one of them lacks is searched for only if it is missed here.
	for (const entry of entries) for (const limit of entry.limits) rules.maximumOf(limit, findings);

	const checks = ['allowlist'];
	if (hasSchema) checks.push('schema');
	if (guards.stated.length > 0) checks.push('guards');
	if (owners.some((owner) => owner.rules.length > 0)) checks.push('rules');
	return { call, findings, checks };
}

const DOES = {
	read: 'only reads',
	write: 'may change something',
	destructive: 'destroys something',
};

function unlistedFindings(tool: string, policy: Policy, { action, wired }: KnownOfCall): Finding[] {
	if (wired && !policy.givesUnlistedTools) return [];
	const { unlistedTools } = policy.document;
	const effect = policy.effectOf(tool, action);
	const isUniform = typeof unlistedTools === 'string';
	const verdict = isUniform ? unlistedTools : unlistedTools[effect];
	if (verdict === 'allow') return [];
	const why = isUniform ? '' : `, and this call ${DOES[effect]}`;
	const message = `${quote(tool)} is not in the policy's tools${why}. List it there to permit it.`;
	const feedback = verdict === 'review' ? { feedback: 'This tool needs approval.' } : {};
	return [reasons.finding('tool.unlisted', message, { verdict, ...feedback })];
}
