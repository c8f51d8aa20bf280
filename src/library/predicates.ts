import type { Finding } from '../base/finding';
import type { Call } from '../core/proposal/types';
import { messageOf, quote } from '../base/text';
import type { Predicate } from './options';
import { reasons } from './reasons';

/** Each predicate gets a copy, so that none can change the call that is released. */
export async function predicateFindings(
	predicates: Array<[name: string, Predicate]>,
	call: Call,
): Promise<Finding[]> {
	const findings: Finding[] = [];
	for (const [name, predicate] of predicates) {
		try {
			const answer = await predicate(structuredClone(call));
			if (answer === true) continue;
			const feedback = typeof answer === 'string' && answer !== '' ? { feedback: answer } : {};
			const message = `The predicate ${quote(name)} refused the call.`;
			findings.push(reasons.finding('predicate.refused', message, feedback));
		} catch (error) {
			const message = `The predicate ${quote(name)} failed: ${messageOf(error)}`;
			findings.push(reasons.finding('predicate.failed', message));
		}
	}
	return findings;
}
