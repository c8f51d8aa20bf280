import { quote } from '../base/text';
import { verdictOf } from '../core/decision';
import { reasons } from './reasons';
import type { Case } from './request';

/** Gives calls that run together, or not at all, the strictest of their verdicts. */
export function shareVerdicts(cases: readonly Case[]): void {
	const groups = new Map<unknown, Case[]>();
	for (const one of cases) {
		const { together } = one.request;
		if (together !== undefined) groups.set(together, [...(groups.get(together) ?? []), one]);
	}
	for (const group of groups.values()) {
		const verdict = verdictOf(group.flatMap(({ evaluation }) => evaluation.findings));
		if (verdict === 'allow') continue;
		const isCause = ({ evaluation }: Case) => verdictOf(evaluation.findings) === verdict;
		const name = group.find(isCause)?.evaluation.call?.name;
		for (const { evaluation } of group.filter((one) => !isCause(one))) {
			evaluation.findings.push({ ...stoppedWith(name), verdict });
		}
	}
}

export function stoppedWith(name = 'another node') {
	const message = `The same item also goes to ${quote(name)}, and that call was stopped.`;
	return reasons.finding('gate.together', message);
}
