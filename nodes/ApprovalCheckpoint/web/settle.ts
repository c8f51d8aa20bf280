import type { Answer } from '../../../src/engine/approval/form';
import {
	approvalRecord,
	releaseRecord,
	ruleOn,
	type Ruling,
} from '../../../src/engine/approval/ruling';
import { storeFault } from '../../../src/engine/gates/gate';
import { applyLimits } from '../../../src/core/limits';
import { loadPolicy } from '../../../src/engine/load-policy';
import type { Approver, AuditRecord, RecordOrigin } from '../../../src/core/record';
import { executionOf, originOf } from '../../shared/origin';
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
	const origin = originOf(context, Date.now(), 'approvalCheckpoint');
	const rulings = answers.map((answer) => ruleOn(answer, approver));
	const records = rulings.map((ruled) => approvalRecord(origin, ruled));
	const settlements = rulings.map(({ callId, result }) => ({ callId, status: result.status }));
	if (!(await store.settle(settlements, records))) return undefined;

	for (const [index, ruled] of rulings.entries()) {
		const later = ruled.findings.length === 0 ? await countLimits(review, ruled, origin) : [];
		const gate =
			ruled.findings.length === 0
				? releasedField(ruled, calls[index], origin, store.receiptKeys[0])
				: endedField(ruled);
		calls[index].ended = { gate, records: [records[index], ...later] };
	}
	return rulings;
}

/** An approved call that no longer fits its limits gains a finding, and a record of that. */
async function countLimits(
	{ context, store }: Review,
	ruled: Ruling,
	origin: RecordOrigin,
): Promise<AuditRecord[]> {
	try {
		const policy = await loadPolicy(ruled.offer.policy);
		await applyLimits([ruled], policy, store, executionOf(context), Date.now());
		if (ruled.findings.length === 0) return [];
		const records = [releaseRecord(origin, ruled)];
		await store.commit({ records });
		return records;
	} catch (error) {
		ruled.findings.unshift(storeFault(error));
		return [];
	}
}
