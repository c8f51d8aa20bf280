import type { EngineRequest, EngineResponse, IExecuteFunctions } from 'n8n-workflow';
import { messageOf } from '../../../src/base/text';
import { runFailed } from '../../../src/core/evidence/outcome';
import type { Policy } from '../../../src/core/policy/policy';
import { runWithAction } from '../../../src/engine/actions';
import { reasons } from '../../../src/engine/approval/reasons';
import { resultOf } from '../../../src/engine/outcome';
import { inputAt } from '../../shared/review/tool-calls';
import { newLoopState } from '../../shared/runner/state';
import { answerTo, markRuns } from '../answer';
import { ToolConnection } from '../connection';
import { engineCall } from '../engine-request';
import { handToEngine, isHandedBack, needsEngine, takeBack } from '../hand-over';
import { Loop } from '../loop';
import { runHere, type Ran } from '../run';
import { atSite } from './site';
import type { Hold } from './state';

/** Gives a call whose review has ended its `answer`, unless n8n's engine must first run the tool. */
export async function release(
	context: IExecuteFunctions,
	hold: Hold,
	response?: EngineResponse,
): Promise<EngineRequest | undefined> {
	const { callId, site, ending } = hold;
	if (!ending || hold.answer) return undefined;
	const { call, feedback } = ending.gate;
	// A retry starts from what n8n had saved, and the tool may have run since.
	const mayHaveRun =
		!isHandedBack(response) && (hold.outcome || ending.takenIn !== context.getExecutionId());
	if (call) hold.outcome = { status: 'unknown' };
	if (!call || mayHaveRun) {
		hold.answer = [{ error: call ? reasons.specs['approval.interrupted'].feedback : feedback }];
		return undefined;
	}

	const loop = await Loop.open(context, newLoopState());
	const run = { tool: site.tool, args: call.args, action: ending.action };
	const released = { callId, run, input: inputAt(context, site, call.args) };
	const start = async () => {
		const connection = await ToolConnection.named(context, site.tool);
		if (!connection) throw new Error('The tool is no longer connected.');
		if (needsEngine(loop, connection)) return handToEngine(loop, connection, released);
		return await runHere(loop, connection, released);
	};
	const ran = isHandedBack(response)
		? await takeBack(loop, response)
		: await atSite(context, site, start).catch((error: unknown): Ran => ({ error, runs: [] }));
	if ('actions' in ran) return ran;
	conclude(context, loop.policy, hold, ran);
	return undefined;
}

function conclude(context: IExecuteFunctions, policy: Policy, hold: Hold, ran: Ran): void {
	const items = 'error' in ran ? [{ error: messageOf(ran.error) }] : answerTo(ran);
	const run = ran.runs.find(({ id }) => id === hold.callId);
	if (run || 'error' in ran) {
		const status = run && !runFailed(runWithAction(run), policy) ? 'succeeded' : 'failed';
		hold.outcome = { status, result: resultOf(items) };
	}
	const { call, approval } = hold.ending?.gate ?? {};
	// Otherwise the agent would tell the user of the call that it had proposed.
	const notes = {
		...(approval?.changes && { reviewerChangedTheArgumentsTo: call?.args }),
		...(approval?.comment && { reviewerWrote: approval.comment }),
	};
	hold.answer = Object.keys(notes).length > 0 ? [notes, ...items] : items;

	const asked = hold.way === 'wait' && engineCall(context, context.getExecuteData());
	if (asked) markRuns(context, asked, ran.runs);
}
