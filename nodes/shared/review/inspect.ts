import { LRUCache } from 'lru-cache';
import type { IRunExecutionData } from 'n8n-workflow';
import { HOUR } from '../../../src/base/duration';
import type { Finding } from '../../../src/base/finding';
import { abandon, endPending, forgetStrays } from '../../../src/engine/approval/close';
import { unreachable } from '../../../src/engine/approval/hold';
import { reasons } from '../../../src/engine/approval/reasons';
import { progressOf, reviewOf, type Review } from '../../../src/engine/approval/review';
import { expiry } from '../../../src/engine/approval/ruling';
import type { Approval, Store } from '../../../src/store/store';
import { wake } from '../../../src/web/review/wake';
import { servicesOf } from '../engine';
import type { OriginContext } from '../origin';
import type { ExecutionState } from '../runner/state';
import { instanceOf } from './holder';

/** How long a call is kept that no node waits for, as after a failure that n8n's Retry may mend. */
const UNCLAIMED_MS = 24 * HOUR;
/** A decision resumes its execution at once, so after this long something has come in between. */
const RESUMES_WITHIN_MS = 5000;

/** Each try adds a run to the execution, so one that keeps failing is not made every round. */
const woken = new LRUCache<string, true>({ max: 1000, ttl: 60_000 });

const cancelled = (how: string) =>
	reasons.finding('approval.cancelled', `The execution ${how}, so the call was not run.`);

export const ENDINGS = {
	stopped: cancelled('was stopped'),
	deleted: cancelled('was deleted'),
	failed: cancelled('failed'),
	lost: cancelled('did not go on'),
	unasked: unreachable(
		'The execution ended, and no Approval Checkpoint had taken the call, so nobody could approve it.',
	),
};

/**
 * Compares the unfinished calls of one execution with what n8n has saved of it. n8n tells no node
 * that a waiting execution was stopped or deleted, and shows only its data, without its status.
 * `isRepeated` says that an agent has made the same call again, which need not wait for a dead one.
 */
export function inspectorFor(context: Pick<OriginContext, 'getInstanceId'>, store: Store) {
	const instance = instanceOf(context);
	const { getRunExecutionData } = servicesOf(context);

	return async (approvals: Approval[], { isRepeated = false } = {}): Promise<void> => {
		const groups = new Map<string | undefined, Approval[]>();
		for (const approval of approvals) {
			const { home } = progressOf(approval);
			const isOurs = !home || home.instance === instance;
			const executionId = isOurs ? (home?.origin.executionId ?? approval.executionId) : undefined;
			const group = groups.get(executionId) ?? [];
			groups.set(executionId, group);
			group.push(approval);
		}
		for (const [executionId, own] of groups) {
			await expireOverdue(store, own);
			if (executionId === undefined || !getRunExecutionData) continue;
			const data = await getRunExecutionData(executionId);
			const strays = own.filter((approval) => isStray(approval, data) && !data?.waitTill);
			await forgetStrays(
				store,
				strays.map(({ callId }) => callId),
			);
			const endings = own.map((approval) => endingOf(approval, data, isRepeated));
			for (const why of new Set(endings)) {
				const ended = own.filter((_, index) => endings[index] === why);
				if (why) await closeCalls(store, ended, why);
				else if (data?.waitTill && !isRepeated) await wakeIfDecided(ended);
			}
		}
	};
}

/** A call that 0.1.0 held does not name its installation, so the execution must name the call. */
function isStray(approval: Approval, data: IRunExecutionData | undefined): boolean {
	const state: ExecutionState | undefined = data?.executionData?.contextData.flow?.agentGates;
	const isNamed = state?.wait?.calls.some(({ callId }) => callId === approval.callId);
	return !progressOf(approval).home && !isNamed;
}

/** Why a call will never go on. Undefined while it may. */
function endingOf(approval: Approval, data: IRunExecutionData | undefined, isRepeated: boolean) {
	const { terms, takenAt } = progressOf(approval);
	if (isStray(approval, data)) return undefined;
	if (!data) return ENDINGS.deleted;

	const { error } = data.resultData;
	if (error && /Cancelled/.test(error.name)) return ENDINGS.stopped;
	const now = Date.now();
	if (takenAt) return error || now > takenAt + HOUR ? ENDINGS.failed : undefined;
	if (terms && error) return ENDINGS.failed;
	if (terms)
		return now > terms.deadline + UNCLAIMED_MS && !data.waitTill ? ENDINGS.lost : undefined;

	// A repeat is a better use of the reviewer's time than a call that may never reach them.
	const isDue = isRepeated || now > approval.createdAt + UNCLAIMED_MS;
	if (isDue && error) return ENDINGS.failed;
	const hasEnded = !data.waitTill && data.executionData?.nodeExecutionStack.length === 0;
	return isDue && hasEnded ? ENDINGS.unasked : undefined;
}

/** Whatever has become of its execution, nobody can decide a call after its deadline. */
async function expireOverdue(store: Store, approvals: Approval[]): Promise<void> {
	const deadlineOf = ({ terms }: Review['progress']) => terms?.deadline ?? Infinity;
	const overdue = approvals.filter(
		(one) => one.status === 'pending' && Date.now() > deadlineOf(progressOf(one)) + HOUR,
	);
	await endPending(store, await withOffers(store, overdue), (one) =>
		expiry(deadlineOf(one.progress)),
	);
}

async function wakeIfDecided(approvals: Approval[]): Promise<void> {
	const awaited = approvals.map(progressOf).filter(({ terms, takenAt }) => terms && !takenAt);
	const isStuck = awaited.every(({ end }) => end && Date.now() > end.time + RESUMES_WITHIN_MS);
	const link = awaited.at(0)?.terms?.link;
	if (!isStuck || !link || woken.has(link)) return;
	woken.set(link, true);
	await wake(link);
}

export async function closeCalls(store: Store, approvals: Approval[], why: Finding): Promise<void> {
	await abandon(store, await withOffers(store, approvals), why);
}

/** The calls with their attachments. One that 0.1.0 held gets a home from what the store knows. */
async function withOffers(store: Store, approvals: Approval[]): Promise<Review[]> {
	const callIds = approvals.map(({ callId }) => callId);
	return (await store.held(callIds, { attachments: true })).map((approval) => {
		const review = reviewOf(approval);
		const { workflowId: id, executionId } = approval;
		const home = { origin: { workflow: { id, name: '' }, executionId } };
		return { ...review, progress: { home, ...review.progress } };
	});
}
