import { digest } from '../base/digest';
import type { Finding } from '../base/finding';
import { verdictOf } from '../core/decision';
import { limitCharges, type LimitScope } from '../core/limits';
import type { Budgets, Charge } from '../core/limits/charge';
import type { Policy } from '../core/policy/policy';
import { alreadyReleased } from '../core/receipt/tiers';
import type { DecisionRequest, Evaluation } from './request';

/** A call that is about to be released, with what that would take from its budgets. */
export interface Charged {
	evaluation: Evaluation;
	/** As in the request. */
	together?: number;
	charges: Array<Charge & { refusal(): Finding }>;
}

/** The charges of the calls that nothing has stopped. An argument that a limit cannot read is a finding. */
export function chargesFor(
	cases: ReadonlyArray<{ evaluation: Evaluation; request?: DecisionRequest }>,
	policy: Policy,
	scope: LimitScope,
): Charged[] {
	const hasLimits = policy.document.tools.some(({ limits }) => limits.length > 0);
	const charged: Charged[] = [];
	for (const { evaluation, request } of cases) {
		const { call, findings, checks } = evaluation;
		if (!call || (!hasLimits && !request?.earlier)) continue;
		const charges = limitCharges(call, policy, scope, findings);
		if (verdictOf(findings) !== 'allow') continue;
		if (charges.length > 0) checks.push('limits');
		if (request && usesUpReceipts(request, call.name, policy)) {
			const key = digest(['release', request.callId]);
			charges.unshift({ key, amount: 1, max: 1, refusal: alreadyReleased });
		}
		if (charges.length > 0) charged.push({ evaluation, charges, together: request?.together });
	}
	return charged;
}

/** An execution knows which receipts it has used, but only the store knows that of its retries. */
function usesUpReceipts({ earlier }: DecisionRequest, tool: string, policy: Policy): boolean {
	if (!earlier || policy.mode !== 'enforce') return false;
	return earlier.shared === true || policy.riskOf(tool) !== 'low';
}

/**
 * Counts each call. One that does not fit gains the finding, and is not counted. Nor are those
 * that run together with it.
 */
export async function chargeAll(charged: readonly Charged[], budgets: Budgets, now: number) {
	if (charged.length === 0) return;
	const units = new Map<unknown, Array<Charged['charges'][number] & Pick<Charged, 'evaluation'>>>();
	for (const one of charged) {
		const [key, { evaluation }] = [one.together ?? one, one];
		const own = one.charges.map((charge) => ({ ...charge, evaluation }));
		units.set(key, [...(units.get(key) ?? []), ...own]);
	}
	const lists = [...units.values()];
	for (const [index, position] of (await budgets.charge(lists, now)).entries()) {
		if (position === undefined) continue;
		const { evaluation, refusal } = lists[index][position];
		evaluation.findings.push(refusal());
	}
}
