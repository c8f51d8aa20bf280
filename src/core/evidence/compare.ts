import type { Selected } from '../../base/json/path';
import { own, type JsonObject, type JsonValue } from '../../base/json/value';
import { isAbsent, reportAbsent } from './grounding';
import { show, type Inquiry } from './inquiry';
import type { Comparison } from '../policy/evidence';
import { reasons } from './reasons';
import { contentOf } from './result/content';
import type { Run } from '../run';
import { comparisonText } from '../policy/expressions';
import type { Facts } from '../rules/facts';
import { select } from './values';

interface Subject {
	run: Run;
	args: JsonObject;
	/** Which element of a list the run is for, where `same` has `[*]`. */
	element: { index: number; count: number };
}

/** Checks `result op argument`, or `result op trusted`, for every record that the run returned. */
export function checkComparison(inquiry: Inquiry, rule: Comparison, subject: Subject): void {
	const { tool } = subject.run;
	const cannotCompare = (problem: string, needed: string) =>
		inquiry.report(reasons.finding('evidence.not-comparable', problem), { description: needed });

	const others = otherSide(inquiry, rule, subject);
	const absent = others.find(isAbsent);
	if (absent && rule.argument) return reportAbsent(inquiry, absent.path);
	if (absent) {
		const problem = `The trusted value ${absent.path} is missing or empty. Map it under Trusted Values.`;
		return cannotCompare(problem, `The trusted value ${absent.path}`);
	}

	const { value: result } = contentOf(subject.run);
	const isRows = Array.isArray(result) && result.length > 0 && !rule.result.startsWith('[');
	for (const record of isRows ? result : [result]) {
		const found = select(rule.result, record).map(({ value }) => value);
		if (!found.every((value) => value !== undefined)) {
			const problem = `What ${tool} returned has no ${rule.result}. Check the path in the policy.`;
			return cannotCompare(problem, `A result of ${tool} that has ${rule.result}`);
		}
		for (const { path, value = null } of others) {
			const outcome = holds(inquiry, found, rule.op, value);
			if (outcome) continue;
			const theirs = `${rule.result} from ${tool} is ${show(found.length === 1 ? found[0] : found)}`;
			const sides = `${theirs}, and ${rule.argument ? path : `the trusted ${path}`} is ${show(value)}`;
			if (outcome === undefined) {
				const problem = `${sides}. Only two numbers or two ISO dates can be put in order.`;
				return cannotCompare(problem, `A number or a date for both ${rule.result} and ${path}`);
			}
			const message = `${sides}. The rule requires ${rule.result} ${rule.op} ${path}.`;
			const feedback = `The value of ${path} does not agree with what ${tool} returned.`;
			const details = rule.argument ? { path, feedback } : {};
			return inquiry.report(reasons.finding('evidence.comparison-failed', message, details));
		}
	}
}

function otherSide(inquiry: Inquiry, rule: Comparison, { args, element }: Subject): Selected[] {
	if (rule.argument === undefined) {
		const name = rule.trusted ?? '';
		return [{ path: name, value: own(inquiry.context.trusted ?? {}, name) }];
	}
	const selected = select(rule.argument, args);
	return selected.length === element.count ? [selected[element.index]] : selected;
}

/** Undefined where the values cannot be compared. */
function holds({ policy }: Inquiry, found: JsonValue[], op: Comparison['op'], other: JsonValue) {
	if (found.length === 0 && op !== '==' && op !== '!=') return undefined;
	// It reads no more than it is given, and so needs none of the facts and no bound.
	const facts = { steps: -Infinity } as Facts;
	const outcome = policy.expression(comparisonText(op)).evaluate(facts, { found, other });
	return typeof outcome === 'boolean' ? outcome : undefined;
}
