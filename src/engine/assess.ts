import type { Policy } from '../core/policy/policy';
import type { Ledger } from '../store/store';
import { Conversations, tracesOrigin } from './conversations';
import { evaluate } from './evaluate';
import type { Case, DecisionRequest, Stage } from './request';
import { Turns } from './turns';
import { WorkBudgets } from './work/budget';

/**
 * Evaluates each request with the stored runs of its conversation. Only the newest of those are
 * read at first. The older ones are searched for a request that would otherwise be stopped,
 * and for one whose values may have been planted there.
 */
export async function assessAll<Request extends DecisionRequest>(
	policy: Policy,
	requests: readonly Request[],
	stages: readonly Stage[],
	ledger: Pick<Ledger, 'runs'>,
): Promise<Array<Case<Request>>> {
	const needsReading = requests.some(({ source }) => source.conversation ?? source.ready);
	const conversations = needsReading ? await Conversations.read(ledger, requests) : undefined;
	const budgets = new WorkBudgets();
	const turns = new Turns();

	const assess = async (some: readonly Request[]) => {
		const cases: Array<Case<Request>> = [];
		for (const request of some) {
			const source = conversations?.sourceOf(request) ?? request.source;
			const whole = source === request.source ? request : { ...request, source };
			const made = budgets.evaluate(request, () => evaluate(policy, whole, stages));
			cases.push({ request, evaluation: made instanceof Promise ? await made : made, source });
			if (turns.isOver) await turns.next();
		}
		return cases;
	};

	const cases = await assess(requests);
	if (conversations) {
		const doubtful = await conversations.recall(
			cases.filter(({ evaluation }) => hasFindings(evaluation) || tracesOrigin(evaluation)),
		);
		const again = await assess(doubtful.map(({ request }) => request));
		for (const [index, one] of doubtful.entries()) Object.assign(one, again[index]);
	}
	for (const { request, evaluation } of cases) budgets.enforce(request, evaluation);
	return cases;
}

function hasFindings({ findings, watched = [] }: Case['evaluation']): boolean {
	return findings.length + watched.length > 0;
}
