import { duration } from '../../base/duration';
import type { Finding } from '../../base/finding';
import { selector } from '../../base/json/path';
import type { JsonObject } from '../../base/json/value';
import type { Policy } from '../policy/policy';
import type { Call } from '../proposal/types';
import { callDigest, digest } from '../../base/digest';
import { normalize } from '../../base/text';
import type { Charge } from './charge';
import { reasons } from './reasons';
import type { Limit } from '../policy/limit';
import type { RuleContext } from '../rules';
import { numberOf } from '../rules/values';
import { fromUnits, toUnits } from './units';

export interface LimitScope {
	workflowId: string;
	executionId: string;
	/** A trial in the editor counts against budgets of its own. */
	trial?: boolean;
}

interface LimitCharge extends Charge {
	/** The finding for a call that does not fit. */
	refusal(): Finding;
}

/** What releasing a call would take from each budget. An argument that cannot be counted is a finding. */
export function limitCharges(
	call: Call,
	policy: Policy,
	scope: LimitScope,
	findings: Finding[],
	rules: RuleContext,
): LimitCharge[] {
	const charges: LimitCharge[] = [];
	for (const entry of policy.entriesFor(call.name)) {
		for (const limit of entry.limits) {
			const highest = rules.maximumOf(limit, findings);
			if (highest === undefined) continue;
			const unread: Finding[] = [];
			const named = (finding: Finding) => ({ ...finding, rule: limit.name });
			const amount = limit.sum === undefined ? 1 : sumOf(limit.sum, call.args, unread);
			const key = digest([
				// Watching must not use up what an enforcing gate shares.
				scope.trial ? [policy.mode, 'trial'] : policy.mode,
				limit.scope ?? [
					scope.workflowId,
					entry.name,
					limit.sum,
					limit.by,
					...(limit.when ? [limit.when] : []),
				],
				limit.perSeconds ?? scope.executionId,
				limit.repeats ? callDigest(call) : limit.sum !== undefined,
				limit.by && groupOf(limit.by, call.args, unread),
			]);
			for (const finding of unread) findings.push(named(finding));
			const max = limit.calls ?? limit.repeats ?? highest;
			const refusal = () => named(exceeded(limit, amount, max));
			charges.push({ key, amount, max, perSeconds: limit.perSeconds, refusal });
		}
	}
	return charges;
}

/** Two limits on one budget count a call once: its higher amount, against the lower of them. */
export function onePerBudget(all: LimitCharge[]): LimitCharge[] {
	if (all.length < 2) return all;
	const charges = new Map<string, LimitCharge>();
	for (const charge of all) {
		const other = charges.get(charge.key) ?? charge;
		const lower = charge.max > other.max ? other : charge;
		charges.set(charge.key, { ...lower, amount: Math.max(charge.amount, other.amount) });
	}
	return [...charges.values()];
}

function sumOf(argument: string, args: JsonObject, findings: Finding[]): number {
	let total = 0n;
	for (const { path, value } of selector(argument)(args)) {
		if (typeof value === 'number' && value >= 0) total += toUnits(value);
		else findings.push(unreadable(path, 'a number of zero or more'));
	}
	return fromUnits(total);
}

/** Spelled one way, so that `A1` and `a1 `, or `42` and `42.0`, share a budget. */
function groupOf(argument: string, args: JsonObject, findings: Finding[]): string[] {
	return selector(argument)(args).map(({ path, value }) => {
		if (typeof value !== 'string' && typeof value !== 'number') {
			findings.push(unreadable(path, 'a text or a number'));
			return '';
		}
		return normalize(String(numberOf(value) ?? value), 'NFKC')
			.trim()
			.toLowerCase();
	});
}

function unreadable(path: string, wanted: string): Finding {
	const message = `A limit counts this argument, so it must be ${wanted}.`;
	return reasons.finding('limit.unreadable', message, {
		path,
		feedback: `${path} must be ${wanted}.`,
	});
}

function exceeded(limit: Limit, amount: number, max: number): Finding {
	const window = limit.perSeconds ? `in ${duration(limit.perSeconds)}` : 'in one execution';
	const within = limit.by ? `${window} for one ${limit.by}` : window;
	if (limit.sum !== undefined) {
		const message = `Adding ${amount} would take the total over the limit of ${max} ${within}.`;
		return reasons.finding('limit.sum', message, { path: limit.sum });
	}
	return limit.repeats
		? reasons.finding('limit.repeats', `This exact call is limited to ${max} ${within}.`)
		: reasons.finding('limit.calls', `The limit of ${max} calls ${within} is reached.`);
}
