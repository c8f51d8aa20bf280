import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { holdsOf, type Hold } from '../../ProtectTools/hold/state';
import { withGate } from '../../shared/gate-field';
import { errandOf, markAsBegun, stackOf, withErrand } from '../../shared/later';

/** What the summary of an approved call gains, by what came of it. */
const SEQUELS = {
	succeeded: '',
	failed: ', but the tool failed',
	unknown: ', and whether it ran is unknown',
};

/**
 * The calls that Protect Tools held with Answer Now, on Done and Not Done. Until each has ended, and
 * if there is none, n8n goes on as if this node had not run, so that a chat's reply stays its own.
 */
export function waitForOutcomes(context: IExecuteFunctions): INodeExecutionData[][] | null {
	markAsBegun(context);
	const stack = stackOf(context);
	if (stack.some((entry) => errandOf(entry)?.callId)) {
		stack.push(withErrand(context.getExecuteData(), { isLast: true }));
		return null;
	}
	const emitted: Record<string, true> = (context.getContext('node').emitted ??= {});
	const ended = holdsOf(context).filter(
		({ way, answer, callId }) => way === 'answerNow' && answer && !emitted[callId],
	);
	const [done, notDone]: INodeExecutionData[][] = [[], []];
	for (const hold of ended) {
		emitted[hold.callId] = true;
		(hold.outcome?.status === 'succeeded' ? done : notDone).push(itemFor(context, hold));
	}
	return ended.length > 0 ? [done, notDone] : null;
}

/** The agent's own input item, which says whom to tell. */
function itemFor(context: IExecuteFunctions, { requester, ending, outcome }: Hold) {
	const summary = `${ending?.gate.summary}${outcome ? SEQUELS[outcome.status] : ''}`;
	const gate = { ...ending?.gate, summary, ...(outcome && { outcome }) };
	const { items, source, itemIndex = items.length === 1 ? 0 : undefined } = requester;
	if (itemIndex === undefined || !source) {
		// A wrong link would tell one customer of another's call.
		const pairedItem = context.getInputData().map((_, item) => ({ item }));
		return { ...withGate({ json: {} }, 0, gate), pairedItem };
	}
	const pairedItem = { item: itemIndex, sourceOverwrite: source };
	return { ...withGate(items[itemIndex], 0, gate), pairedItem };
}
