import type { AuditRecord } from '../core/record';
import type { Books, Commit } from '../store/store';
import { fatesOf, holdCalls, needsReview, type Fates } from './approval/hold';
import { waitingTwins } from './approval/repeats';
import { chargeAll, chargesFor } from './charges';
import { conclude, type Conclusion, type Outcome } from './conclusion';
import { stopWrites } from './pause';
import type { Case, DecisionRequest } from './request';
import type { EngineSettings, Plan } from './settings';
import { groupsOf, shareVerdicts } from './together';

/**
 * Enters assessed cases in the books, in one transaction: it applies a pause, counts limits, and
 * stores the held calls and the records. Each step that may stop a call also stops its group.
 */
export async function enter<Request extends DecisionRequest>(
	cases: Array<Case<Request>>,
	plan: Plan,
	settings: EngineSettings,
	conclusion: Conclusion,
): Promise<Array<Outcome<Request>>> {
	const { ledger, scope, holder, witness } = settings;
	const { policy } = conclusion;
	const groups = groupsOf(cases);
	shareVerdicts(groups);
	const releases = policy && plan.stages.includes('prerequisites');
	const charged = releases ? chargesFor(cases, policy, scope) : [];
	shareVerdicts(groups);

	const awaitingReview = () =>
		plan.onReview ? cases.filter((one) => needsReview(one, policy)) : [];
	const held = awaitingReview();
	const needsBooks = charged.length + held.length > 0;
	const isRecorded = !ledger.keepsNothing || witness !== undefined;
	if (!needsBooks && !isRecorded) return conclude(cases, conclusion);

	if (holder && held.length > 0) {
		const twins = await waitingTwins(held, ledger, scope);
		if (twins.length > 0) await holder.closeDead(twins);
	}

	const consult = async (books: Books): Promise<Fates> => {
		const due = charged.filter(({ evaluation }) => evaluation.findings.length === 0);
		await chargeAll(due, books, cases[0].request.now);
		shareVerdicts(groups);
		const fates = await fatesOf(awaitingReview(), plan, books, scope);
		shareVerdicts(groups);
		return fates;
	};
	const draft = async (fates?: Fates) => {
		const outcomes = conclude(cases, conclusion);
		const commit: Commit = isRecorded
			? holdCalls(outcomes, fates, plan, policy, settings)
			: { records: [] };
		if (commit.approvals?.length) holder?.onHeld();
		await showToWitness(commit.records, settings);
		return { outcomes, commit };
	};

	// The store is locked for all workers, so what needs no books is drafted before that.
	const early = needsBooks || (witness && (await isPaused(settings))) ? undefined : await draft();
	return await ledger.transaction(async (books) => {
		const [pause] = await books.pauses(scope.workflowId);
		const isOverruled = pause && policy && stopWrites(cases, policy, pause);
		const { outcomes, commit } = early && !isOverruled ? early : await draft(await consult(books));
		await books.commit(commit);
		return outcomes;
	});
}

export async function showToWitness(records: AuditRecord[], { witness }: EngineSettings) {
	if (witness) for (const record of records) await witness(structuredClone(record));
}

/** A witness cannot take back a record that a pause then overrules. */
async function isPaused({ ledger, scope }: EngineSettings): Promise<boolean> {
	const reading = ledger.transaction((books) => books.pauses(scope.workflowId));
	return (await reading.catch(() => [])).length > 0;
}
