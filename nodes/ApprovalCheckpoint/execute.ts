import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { messageOf } from '../../src/base/text';
import { reasons } from '../../src/engine/approval/reasons';
import type { Ended } from '../../src/engine/approval/release';
import { storeFault } from '../../src/engine/faults';
import { refuseInput } from '../shared/fail-closed';
import { textHint } from '../shared/hints/policy';
import { executionOf } from '../shared/origin';
import { offerAgain } from '../shared/review';
import { collectReviews, openReview } from '../shared/review/wait';
import { executionState, type Wait } from '../shared/runner/state';
import { storeFor } from '../shared/store';
import { awaitedIn, undecidedIn } from './awaited';
import { confirmNextNodes } from './confirm';
import { endedField, releasedField, unrecordedField } from './field';
import { recordOutcomes } from './outcomes';
import { EXIT } from './outputs';
import { routeEnded } from './route';
import { suspend } from './suspend';
import { offeredHere } from './take';
import { nodeOf } from '../shared/node';

/** Runs when calls arrive, and again each time that the wait is ended by a decision or the timer. */
export async function execute(context: IExecuteFunctions): Promise<INodeExecutionData[][] | null> {
	const state = executionState(context);
	const resumed = state.wait;
	delete state.wait;
	const wait = resumed ?? (await begin(context));
	if (!wait) return null;
	if (wait.calls.length === 0) return nothingPending(context);
	if (await takeDecisions(context, wait)) return routeEnded(context, wait);

	await suspend(context, wait.deadline);
	state.wait = wait;
	return [[], [], []];
}

/** Undefined if the reviewer must first be sent new links, since this is a retry. */
async function begin(context: IExecuteFunctions): Promise<Wait | undefined> {
	const calls = offeredHere(context);
	if (calls.some(({ linkedIn }) => linkedIn && linkedIn !== context.getExecutionId())) {
		return void offerAgain(context, calls);
	}
	const callIds = calls.map(({ callId }) => callId);
	for (const callId of callIds) delete executionState(context).offered[callId];
	if (calls.length === 0) return { calls, deadline: 0 };
	return { calls, deadline: await openReview(context, callIds, calls[0].source.previousNode) };
}

/** Gives each call its ending, or answers false if the wait must go on. */
async function takeDecisions(context: IExecuteFunctions, wait: Wait): Promise<boolean> {
	const calls = undecidedIn(wait);
	try {
		const store = await storeFor(context);
		const ended = await collectReviews(context, awaitedIn(wait), (rulings) =>
			confirmNextNodes(context, calls, rulings),
		);
		if (!ended) return false;
		const { executionId } = executionOf(context);
		const origin = { node: nodeOf(context).name, executionId, time: new Date().toISOString() };
		for (const [index, { ruling, records }] of ended.entries()) {
			const gate =
				ruling.findings.length === 0
					? releasedField(ruling, calls[index], origin, store.receiptKeys[0])
					: endedField(ruling);
			calls[index].ended = { gate, records };
		}
		hintAtTooFew(context, ended);
		recordOutcomes(context, store, ended);
	} catch (error) {
		context.logger.error(`"${nodeOf(context).name}" cannot read decisions: ${messageOf(error)}`);
		// The decisions are safe in the store, and a later try may reach them.
		if (Date.now() < wait.deadline) return false;
		for (const call of calls) {
			call.ended = { gate: unrecordedField(call, wait.deadline, storeFault(error)), records: [] };
		}
	}
	return true;
}

function hintAtTooFew(context: IExecuteFunctions, ended: Ended[]): void {
	const findings = ended.flatMap(({ ruling }) => ruling.findings);
	const lack = findings.find(({ code }) => code === 'approval.too-few');
	if (lack) context.addExecutionHints(textHint('danger', lack.message));
}

function nothingPending(context: IExecuteFunctions): INodeExecutionData[][] {
	const message =
		'No call is waiting for review. Connect the Review output of Enforce Tool Call or Audit Trail to a message, and that to this node.';
	context.addExecutionHints(textHint('warning', message));
	return refuseInput(
		context,
		EXIT,
		reasons.finding('approval.nothing-pending', message),
		'Not approved: no call was waiting for review.',
	);
}
