import type { Approver } from '../../../src/core/record';
import type { Answer } from '../../../src/engine/approval/form';
import { ruleOn, type Ruling } from '../../../src/engine/approval/ruling';
import { engineFor, executionOf } from '../../shared/origin';
import { endedField, releasedField } from '../field';
import type { Review } from './review';

/**
 * Records the decisions, and leaves them in the execution for the node to put out.
 * Of several requests at once the store lets one through; the others get undefined.
 */
export async function settle(
	review: Review,
	answers: Answer[],
	approver: Approver,
): Promise<Ruling[] | undefined> {
	const { context, store, calls } = review;
	const rulings = answers.map((answer) => ruleOn(answer, approver));
	const records = await engineFor(context, store, 'approvalCheckpoint').settle(rulings);
	if (!records) return undefined;

	for (const [index, ruled] of rulings.entries()) {
		const origin = { ...records[index][0], executionId: executionOf(context).executionId };
		const gate =
			ruled.findings.length === 0
				? releasedField(ruled, calls[index], origin, store.receiptKeys[0])
				: endedField(ruled);
		calls[index].ended = { gate, records: records[index] };
	}
	return rulings;
}
