import { memo } from '../../base/collections';
import type { Finding } from '../../base/finding';
import { clip, quote } from '../../base/text';
import { Unevaluable, type Expression, type Facts } from './facts';
import { reasons } from './reasons';
import type { Conditional } from './schema';
import { numberOf } from './values';

type Rule = Conditional & { require: string };

/** Applies the expressions of one policy to one call. One that has no value is a finding. */
export class RuleContext {
	private known?: Facts;

	constructor(
		private readonly expressionOf: (source: string) => Expression,
		private readonly gather: () => Facts,
	) {}

	/** Whether a rule, a guard or a limit applies. */
	applies(owner: Conditional, findings: Finding[]): boolean {
		return owner.when === undefined || this.read(owner.when, truthOf, owner, findings) === true;
	}

	check(rule: Rule, findings: Finding[]): void {
		if (!this.applies(rule, findings)) return;
		if (this.read(rule.require, truthOf, rule, findings) !== false) return;
		const { paths } = this.expressionOf(rule.require);
		findings.push(
			failure(rule, notMet(rule), rule.feedback, (paths.length === 1 && paths[0]) || undefined),
		);
	}

	/** A limit's `max` for this call. Undefined where the limit does not apply. */
	maximumOf(limit: Conditional & { max?: number | string }, findings: Finding[]) {
		if (!this.applies(limit, findings)) return undefined;
		const { max = 0 } = limit;
		return typeof max === 'string' ? this.read(max, amountOf, limit, findings) : max;
	}

	private read<Value>(
		source: string,
		as: (value: unknown) => Value | Unevaluable,
		owner: Conditional,
		findings: Finding[],
	): Value | undefined {
		const given = this.expressionOf(source).evaluate((this.known ??= this.gather()));
		const value = given instanceof Unevaluable ? given : as(given);
		if (!(value instanceof Unevaluable)) return value;
		const subject = owner.name ? `The rule ${quote(owner.name)}` : quote(source);
		const message = `${subject} cannot be evaluated: ${value.message}.`;
		findings.push(failure(owner, message, value.feedback ?? owner.feedback));
		return undefined;
	}
}

const notMet = memo(
	({ name, require }: Rule) =>
		`The rule ${quote(name)} is not met. It requires ${clip(require, 300)}`,
);

function truthOf(value: unknown) {
	return typeof value === 'boolean' ? value : new Unevaluable('it gives neither true nor false');
}

function amountOf(value: unknown) {
	const amount = numberOf(value) ?? NaN;
	return Number.isFinite(amount) ? Math.max(0, amount) : new Unevaluable('it gives no number');
}

function failure(owner: Conditional, message: string, feedback?: string, path?: string): Finding {
	const { name: rule, onFail: verdict = 'block', approvers } = owner;
	const finding = reasons.finding('rule.failed', message, { verdict, rule, approvers, path });
	const usual = verdict === 'review' ? 'A business rule asks for an approval.' : finding.feedback;
	finding.feedback = feedback ?? usual;
	return finding;
}
