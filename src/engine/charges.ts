import { digest } from '../base/digest';
import type { Finding } from '../base/finding';
import { verdictOf } from '../core/decision';
import { limitCharges, onePerBudget, type LimitScope } from '../core/limits';
import type { Budgets, Charge } from '../core/limits/charge';
import type { Policy } from '../core/policy/policy';
import { alreadyReleased } from '../core/receipt/tiers';
import { NOTHING_AROUND, ruleContextOf } from '../core/tool-call/rule-context';
import { circumstancesOf } from './circumstances';
import type { Case, DecisionRequest, Evaluation } from './request';

type Refusable = Charge & { refusal(): Finding };

/** A call that is about to be released, with what that would take from its budgets. */
export interface Charged {
	evaluation: Evaluation;
	/** As in the request. */
	together?: number;
	charges: Refusable[];
	/** Those of a log-only policy beside an enforcing one. */
	watched: Refusable[];
}

/** The charges of the calls that nothing has stopped. An argument that a limit cannot read is a finding. */
export function chargesFor(
	cases: ReadonlyArray<Pick<Case, 'evaluation'> & Partial<Case>>,
	policy: Policy,
	scope: LimitScope,
): Charged[] {
	const limited = policy.layers.filter(({ document }) =>
		document.tools.some(({ limits }) => limits.length > 0),
	);
	const charged: Charged[] = [];
	for (const { evaluation, request, source } of cases) {
		const { call, findings, checks } = evaluation;
		if (!call || (limited.length === 0 && !request?.earlier)) continue;
		const around = request ? circumstancesOf(request, source) : NOTHING_AROUND;
		const chargesOf = (decides: boolean, found: Finding[]) =>
			onePerBudget(
				limited
					.filter((layer) => (layer.mode === policy.mode) === decides)
					.flatMap((layer) => {
						const rules = ruleContextOf(call, layer, around);
						if (layer === policy.layers[0]) return limitCharges(call, layer, scope, found, rules);
						return markedShared(found, (own) => limitCharges(call, layer, scope, own, rules));
					}),
			);
		const charges: Refusable[] = chargesOf(true, findings);
		if (verdictOf(findings) !== 'allow') continue;
		if (charges.length > 0) checks.push('limits');
		if (request && usesUpReceipts(request, call.name, policy)) {
			const key = digest(['release', request.callId]);
			charges.unshift({ key, amount: 1, max: 1, refusal: alreadyReleased });
		}
		const watched = policy.layers.length > 1 ? chargesOf(false, (evaluation.watched ??= [])) : [];
		if (charges.length + watched.length === 0) continue;
		charged.push({ evaluation, charges, watched, together: request?.together });
	}
	return charged;
}

/** Marks what a shared policy's limits find, at once or when a charge does not fit. */
function markedShared(found: Finding[], chargesWith: (findings: Finding[]) => Refusable[]) {
	const mark = (finding: Finding): Finding => ({ ...finding, shared: true });
	const own: Finding[] = [];
	const charges = chargesWith(own);
	for (const finding of own) found.push(mark(finding));
	return charges.map((charge) => ({ ...charge, refusal: () => mark(charge.refusal()) }));
}

/** Why a call alone is more than a limit permits, before anything else is counted. */
export function overLimits(one: Omit<Case, 'source'>, policy: Policy): Finding[] {
	const [charged] = chargesFor([one], policy, { workflowId: '', executionId: '' });
	return (charged?.charges ?? [])
		.filter(({ amount, max }) => amount > max)
		.map((charge) => charge.refusal());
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
	const count = async (some: readonly Charged[], kind: 'charges' | 'watched') => {
		const units = new Map<unknown, Array<Refusable & Pick<Charged, 'evaluation'>>>();
		for (const one of some) {
			const [key, { evaluation }] = [one.together ?? one, one];
			const own = one[kind].map((charge) => ({ ...charge, evaluation }));
			if (own.length > 0) units.set(key, [...(units.get(key) ?? []), ...own]);
		}
		if (units.size === 0) return;
		const lists = [...units.values()];
		for (const [index, position] of (await budgets.charge(lists, now)).entries()) {
			if (position === undefined) continue;
			const { evaluation, refusal } = lists[index][position];
			(kind === 'charges' ? evaluation.findings : (evaluation.watched ??= [])).push(refusal());
		}
	};
	await count(charged, 'charges');
	const isClear = ({ evaluation: { findings, watched = [] } }: Charged) =>
		findings.length + watched.length === 0;
	await count(charged.filter(isClear), 'watched');
}
