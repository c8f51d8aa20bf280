import { verdictOf } from '../core/decision';
import { UNKNOWN_HOST } from '../core/guards/kind';
import type { PolicyMistake } from '../core/policy/error';
import type { Policy } from '../core/policy/policy';
import type { Example } from '../core/policy/rule';
import type { Reading } from '../core/proposal/types';
import { isoTimeOf } from '../core/rules/values';
import { evaluate } from './evaluate';
import type { DecisionRequest } from './request';
import { overLimits } from './charges';

/** Decides each of a policy's examples, and answers those that get another verdict than they expect. */
export function failedExamples(policy: Policy): PolicyMistake[] {
	return policy.document.tools.flatMap(({ name, examples }, index) =>
		examples.flatMap((example, position) => {
			const request = requestOf(name, example);
			const evaluation = evaluate(policy, request, ['tool-call']);
			const findings = [...evaluation.findings];
			// An example that gives only arguments leaves limits out.
			if (example.runs || example.trusted)
				findings.push(...overLimits({ evaluation, request }, policy));
			const verdict = verdictOf(findings);
			if (verdict === example.expect) return [];
			const causes = findings.map(({ code, rule, message }) =>
				rule ? `${code}: ${message}` : code,
			);
			const cause = causes.length > 0 ? ` (${causes.join(', ')})` : '';
			const message = `It expects ${example.expect}, but gets ${verdict}${cause}. Correct the rule or the example.`;
			return { key: `tools[${index}].examples[${position}]`, message };
		}),
	);
}

function requestOf(
	name: string,
	{ args, runs = [], trusted, now, timeZone }: Example,
): DecisionRequest {
	const reading: Reading = { kind: 'call', proposal: { call: { name, args } } };
	const past = runs.map((run) => ({
		...run,
		result: run.result ?? null,
		time: isoTimeOf(run.time),
	}));
	const evidence = { transcript: { runs: past, userTexts: [] }, trusted };
	return {
		callId: '',
		reading,
		source: { readings: [], evidence: () => evidence },
		host: { ...UNKNOWN_HOST, timeZone },
		now: isoTimeOf(now) ?? 0,
		seen: {},
	};
}
