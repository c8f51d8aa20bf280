import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { reasons } from '../../src/engine/approval/reasons';
import { quote } from '../../src/base/text';
import { refuseInput } from '../shared/fail-closed';
import { parameter } from '../shared/parameters';
import { offerAgain } from '../shared/review';
import { executionState, type Wait } from '../shared/runner/state';
import { storeFor } from '../shared/store';
import { confirmNextNodes } from './confirm';
import { expireUndecided } from './expire';
import { EXIT } from './outputs';
import { pendingOf } from './pending';
import { routeEnded } from './route';
import { suspend } from './suspend';
import { offeredHere } from './take';

const SECONDS_IN = new Map<unknown, number>(
	Object.entries({ seconds: 1, minutes: 60, hours: 3600, days: 86_400 }),
);
const MAX_DAYS = 365;

/** Runs when calls arrive, and again each time that the wait is ended by a decision or the timer. */
export async function execute(context: IExecuteFunctions): Promise<INodeExecutionData[][] | null> {
	const state = executionState(context);
	const resumed = state.wait;
	delete state.wait;
	const wait = resumed ?? (await begin(context));
	if (!wait) return null;
	if (wait.calls.length === 0) return nothingPending(context);

	// A timer that n8n set for an earlier wait of this execution can end this one too soon.
	if (wait.calls.some(({ ended }) => !ended) && Date.now() < wait.deadline) {
		await suspend(context, wait.deadline);
		state.wait = wait;
		return [[], [], []];
	}
	await expireUndecided(context, wait);
	await confirmNextNodes(context, wait);
	return routeEnded(context, wait);
}

/** Undefined if the reviewer must first be sent new links, since this is a retry. */
async function begin(context: IExecuteFunctions): Promise<Wait | undefined> {
	const calls = offeredHere(context);
	if (calls.some(({ linkedIn }) => linkedIn && linkedIn !== context.getExecutionId())) {
		return void offerAgain(context, calls);
	}
	for (const { callId } of calls) delete executionState(context).offered[callId];
	// A fault in the set-up should show now, and not once a reviewer has opened the link.
	if (calls.length > 0) await pendingOf(context, await storeFor(context), calls);
	return { deadline: Date.now() + timeoutOf(context), calls };
}

function timeoutOf(context: IExecuteFunctions): number {
	const amount = parameter(context, 'timeout');
	const seconds = Number(amount) * (SECONDS_IN.get(parameter(context, 'timeoutUnit')) ?? NaN);
	if (seconds > 0 && seconds <= MAX_DAYS * 86_400) return Math.ceil(seconds * 1000);
	throw new Error(`Time to Decide is ${quote(amount)}. Give more than 0, up to ${MAX_DAYS} days.`);
}

function nothingPending(context: IExecuteFunctions): INodeExecutionData[][] {
	const message =
		'No call is waiting for review. Connect the Review output of Enforce Tool Call or Audit Trail to a message, and that to this node.';
	context.addExecutionHints({ type: 'warning', location: 'outputPane', message });
	return refuseInput(
		context,
		EXIT,
		reasons.finding('approval.nothing-pending', message),
		'Not approved: no call was waiting for review.',
	);
}
