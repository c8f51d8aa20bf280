import { append } from '../base/collections';
import { quote } from '../base/text';
import { verdictOf } from '../core/decision';
import { reasons } from './reasons';
import type { Case } from './request';

/** The cases that run together or not at all. Most batches have none. */
export function groupsOf(cases: readonly Case[]): Case[][] {
	const grouped = cases.filter(({ request }) => request.together !== undefined);
	if (grouped.length === 0) return [];
	const groups = new Map<unknown, Case[]>();
	for (const one of grouped) append(groups, one.request.together, one);
	return [...groups.values()];
}

/** Gives all the calls of each group the strictest of their verdicts. */
export function shareVerdicts(groups: readonly Case[][]): void {
	for (const group of groups) {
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
