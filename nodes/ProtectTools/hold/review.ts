import type { IExecuteFunctions } from 'n8n-workflow';
import { messageOf } from '../../../src/base/text';
import { decide } from '../../../src/core/decision';
import { endPending } from '../../../src/engine/approval/close';
import { unreachable } from '../../../src/engine/approval/hold';
import type { Ruling } from '../../../src/engine/approval/ruling';
import { storeFault } from '../../../src/engine/faults';
import { endedField } from '../../ApprovalCheckpoint/field';
import { gateField } from '../../shared/gate-field';
import { collectReviews, openReview, reviewsOf, type AwaitedCalls } from '../../shared/review/wait';
import { executionState } from '../../shared/runner/state';
import { storeFor } from '../../shared/store';
import { changeIn } from './confirm';
import { holdsOf, type Hold } from './state';
import { tellReviewer } from './tell';
import { nodeOf } from '../../shared/node';

/**
 * Takes a call's review a step further, with those that this node has held beside it. Answers the
 * time to wait until, or undefined once each of them has its ending.
 */
export async function advance(context: IExecuteFunctions, hold: Hold): Promise<number | undefined> {
	const state = executionState(context);
	const round = holdsOf(context).filter(
		({ site, way, ending }) => !ending && way === hold.way && site.holder === hold.site.holder,
	);
	// A link names its execution, so n8n's Retry must send new ones.
	if (state.toolWait?.openedIn !== context.getExecutionId()) {
		state.toolWait = { ...(await open(context, round)), openedIn: context.getExecutionId() };
		// The wait is what sends the reply off, so it takes place even if nothing can be decided.
		if (hold.way === 'answerNow') return state.toolWait.deadline;
	}
	if (!(await takeDecisions(context, round, state.toolWait))) return state.toolWait.deadline;
	delete state.toolWait;
	return undefined;
}

/** A call of which nobody could be told is ended here, and the deadline is now if all are. */
async function open(context: IExecuteFunctions, round: Hold[]): Promise<AwaitedCalls> {
	const callIds = round.map(({ callId }) => callId);
	const byTool = nodeOf(context).parameters.tellReviewer !== 'trigger';
	try {
		const store = await storeFor(context);
		const deadline = await openReview(context, callIds).catch(messageOf);
		let isOpen = false;
		for (const [index, review] of (await reviewsOf(context, store, callIds)).entries()) {
			if (review.status !== 'pending') continue;
			let fault = typeof deadline === 'string' ? deadline : undefined;
			if (byTool) fault ??= await tellReviewer(context, round[index], review).catch(messageOf);
			const why = fault && unreachable(fault);
			if (why) await endPending(store, [review], () => why);
			else isOpen = true;
		}
		if (isOpen) return { callIds, deadline: Number(deadline) };
	} catch (error) {
		context.logger.error(`"${nodeOf(context).name}" cannot open a review: ${messageOf(error)}`);
	}
	return { callIds, deadline: Date.now() };
}

async function takeDecisions(context: IExecuteFunctions, round: Hold[], awaited: AwaitedCalls) {
	const takenIn = context.getExecutionId();
	const confirm = async (rulings: Ruling[]) => {
		for (const [index, ruled] of rulings.entries()) {
			const change = ruled.findings.length === 0 && (await changeIn(context, round[index], ruled));
			if (change) ruled.findings.push(change);
		}
	};
	try {
		const ended = await collectReviews(context, awaited, confirm);
		for (const [index, { ruling }] of ended?.entries() ?? []) {
			const { action } = ruling.progress.amendment ?? ruling.offer;
			round[index].ending = { gate: endedField(ruling), action, takenIn };
		}
		return ended !== undefined;
	} catch (error) {
		context.logger.error(`"${nodeOf(context).name}" cannot read decisions: ${messageOf(error)}`);
		// The decisions are safe in the store, and a later try may reach them.
		if (Date.now() < awaited.deadline) return false;
		const decision = decide({ findings: [storeFault(error)], checks: [] }, undefined, 'enforce');
		for (const hold of round) {
			hold.ending = { gate: gateField('protectTools', hold.callId, decision), takenIn };
		}
		return true;
	}
}
