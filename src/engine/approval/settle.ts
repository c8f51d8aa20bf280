import type { LimitScope } from '../../core/limits';
import type { AuditRecord, RecordOrigin } from '../../core/record';
import type { Ledger } from '../../store/store';
import { chargeAll, chargesFor, type Charged } from '../charges';
import { loadPolicy } from '../load-policy';
import { approvalRecord, releaseRecord, type Ruling } from './ruling';

/** See `Engine.settle`. */
export async function settleRulings(
	rulings: readonly Ruling[],
	{ ledger, scope, origin }: { ledger: Ledger; scope: LimitScope; origin: RecordOrigin },
): Promise<AuditRecord[][] | undefined> {
	const settlements = rulings.flatMap(({ callId, result }) =>
		result ? { callId, status: result.status } : [],
	);
	// What the person said is recorded as such, whatever the limits then say.
	const records = rulings.map((ruled) => [
		(ruled.result ? approvalRecord : releaseRecord)(origin, ruled),
	]);
	const approved = new Set(rulings.filter(({ findings }) => findings.length === 0));
	const charged: Charged[] = [];
	for (const evaluation of approved) {
		const policy = await loadPolicy(evaluation.offer.policy);
		charged.push(...chargesFor([{ evaluation }], policy, scope));
	}

	return await ledger.transaction(async (books) => {
		if (!(await books.settle(settlements))) return undefined;
		await chargeAll(charged, books, Date.parse(origin.time));
		for (const [index, ruled] of rulings.entries()) {
			if (approved.has(ruled) && ruled.findings.length > 0) {
				records[index].push(releaseRecord(origin, ruled));
			}
		}
		await books.commit({ records: records.flat() });
		return records;
	});
}
