import type { Finding } from '../../base/finding';
import type { LimitScope } from '../../core/limits';
import { Policy } from '../../core/policy/policy';
import type { AuditRecord, RecordOrigin } from '../../core/record';
import type { Ledger } from '../../store/store';
import { chargeAll, chargesFor, type Charged } from '../charges';
import { faultOf } from '../faults';
import { loadPolicy } from '../load-policy';
import { pauseOver } from '../pause';
import { stoppedWith } from '../together';
import type { EditContext } from './edit';
import { asHeld } from './held-facts';
import { reasons } from './reasons';
import { recheck } from './recheck';
import { advanced, lockedReviews, type Review } from './review';
import { releaseRecord, rulingOf, type Ruling } from './ruling';

/** What the releasing node adds to the engine's own checks. */
export interface ReleasePlan extends Pick<EditContext, 'host'> {
	/** Adds a finding to each approved call that must not run after all. */
	confirm?(rulings: Ruling[]): Promise<void>;
	/** Shared policies as they are today. They apply beside those that held the call. */
	shared?: readonly Policy[];
}

/** A call whose review has ended. It may run if, and only if, its ruling has no findings. */
export interface Ended {
	ruling: Ruling;
	records: AuditRecord[];
}

interface Releaser {
	ledger: Ledger;
	scope: LimitScope;
	origin: RecordOrigin;
	/** The policy as it is today, where the node has one. A finding says why it cannot be had. */
	policy?: Policy | Finding;
}

const isClear = ({ findings }: Ruling) => findings.length === 0;

/** See `Engine.release`. */
export async function releaseReviews(
	reviews: readonly Review[],
	{ host, confirm, shared = [] }: ReleasePlan,
	{ ledger, scope, origin, policy }: Releaser,
): Promise<Ended[]> {
	const rulings = reviews.map(rulingOf);
	const approved = new Set(rulings.filter(isClear));
	let charged = new Map<Ruling, Charged[]>();
	try {
		for (const ruled of approved) {
			if (policy && !(policy instanceof Policy)) ruled.findings.push(policy);
			else if (policy || shared.length > 0) await recheck(ruled, policy, shared, { host, ledger });
		}
		await confirm?.(rulings);
		charged = await chargesOf(rulings.filter(isClear), scope, host);
	} catch (error) {
		for (const { findings } of approved) findings.push(faultOf(error));
	}

	return await ledger.transaction(async (books) => {
		const locked = await lockedReviews(books, reviews);
		const takenAt = Date.parse(origin.time);
		// Under the lock, it shows whether another run of the execution has taken a call meanwhile.
		for (const [index, { review }] of locked.entries()) {
			const { takenAt: before, end } = review.progress;
			if (before === undefined || !approved.has(rulings[index])) continue;
			rulings[index].findings = end?.findings.length ? end.findings : [releasedBefore()];
		}
		for (const ruled of rulings.filter(isClear)) {
			const paused = await pauseOver(ruled, scope.workflowId, books);
			if (paused) ruled.findings.push(paused);
		}
		stopTogether(rulings);
		const due = rulings.filter(isClear).flatMap((ruled) => charged.get(ruled) ?? []);
		await chargeAll(due, books, takenAt);
		stopTogether(rulings);

		// Any other ending was recorded when the review ended.
		const added = rulings.map((ruled) =>
			(approved.has(ruled) || !ruled.result) && !isClear(ruled)
				? [releaseRecord(origin, ruled)]
				: [],
		);
		await books.revise(
			locked.flatMap(({ approval, review: { progress } }, index) => {
				const end = { time: takenAt, ...progress.end, findings: rulings[index].findings };
				return progress.takenAt ? [] : advanced(approval, { end, takenAt });
			}),
		);
		if (added.flat().length > 0) await books.commit({ records: added.flat() });
		return rulings.map((ruling, index) => ({
			ruling,
			records: [...(ruling.progress.records ?? []), ...added[index]],
		}));
	});
}

async function chargesOf(
	rulings: Ruling[],
	scope: LimitScope,
	host: ReleasePlan['host'],
): Promise<Map<Ruling, Charged[]>> {
	const charged = new Map<Ruling, Charged[]>();
	for (const ruled of rulings) {
		const { call, offer, progress, together } = ruled;
		const action = progress.amendment?.action ?? offer.action;
		const request = { ...asHeld(ruled, { call, action }, host), together };
		const policy = await loadPolicy(offer.policy);
		charged.set(ruled, chargesFor([{ evaluation: ruled, request }], policy, scope));
	}
	return charged;
}

/** As when n8n retries an execution that died after the release. */
function releasedBefore(): Finding {
	const message =
		'The call was released once before, and may have run, so it is not released again.';
	return reasons.finding('approval.interrupted', message);
}

/** Calls that come of one item run together or not at all. */
function stopTogether(rulings: Ruling[]): void {
	const stopped = new Map(rulings.filter((one) => !isClear(one)).map((one) => [one.together, one]));
	for (const { together, findings } of rulings.filter(isClear)) {
		const cause = together !== undefined && stopped.get(together);
		if (cause) findings.push(stoppedWith(cause.call.name));
	}
}
