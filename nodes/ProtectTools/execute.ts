import type { EngineResponse, IExecuteFunctions } from 'n8n-workflow';
import type { JsonObject } from '../../src/base/json/value';
import { messageOf } from '../../src/base/text';
import { summarize } from '../../src/core/summary';
import { reasons } from '../../src/engine/reasons';
import { textHint } from '../shared/hints/policy';
import { executionState, newLoopState, type LoopState } from '../shared/runner/state';
import { overlayItem, restoreItem } from './agent-item';
import { answerOutput, answerTo, markRuns, type LoopOutput } from './answer';
import { connect } from './connect';
import { engineCall, type EngineCall } from './engine-request';
import { handToEngine, isHandedBack, needsEngine, takeBack } from './hand-over';
import { holdBehind } from './hold/state';
import { Loop } from './loop';
import type { ProtectedTool } from './protected-tool';
import { runHere, type Ran } from './run';
import { argumentNames } from './tool';
import { nodeOf } from '../shared/node';

/** AI Agent version 3 runs this node for each call. All that it puts out is shown to the model. */
export async function execute(
	context: IExecuteFunctions,
	response?: EngineResponse,
): Promise<LoopOutput> {
	const hold = holdBehind(context, context.getExecuteData());
	if (hold) return await (await import('./hold')).goOn(context, hold, response);

	const call = engineCall(context, context.getExecuteData());
	if (!call) {
		return setUpFault(
			context,
			'This node runs only for a call that an agent makes. Run the agent.',
		);
	}
	markRuns(context, call, []);
	const loop = await Loop.open(context, stateFor(context, call)).catch(messageOf);
	if (typeof loop === 'string') return setUpFault(context, loop);
	if (isHandedBack(response)) return deliver(context, call, await takeBack(loop, response));
	return await checkAndRun(context, loop, call);
}

/** The calls that an agent makes for one item share it. */
function stateFor(context: IExecuteFunctions, { agent, itemIndex }: EngineCall): LoopState {
	const key = JSON.stringify([nodeOf(context).name, agent.node.name, agent.runIndex, itemIndex]);
	return (executionState(context).loops[key] ??= newLoopState());
}

async function checkAndRun(
	context: IExecuteFunctions,
	loop: Loop,
	call: EngineCall,
): Promise<LoopOutput> {
	if (!loop.onlyWatches) restoreItem(context, loop, call);
	const tools = await connect(loop).catch(messageOf);
	if (typeof tools === 'string') return setUpFault(context, tools);
	const guarded = tools.find(({ connection }) => connection.tool.name === call.tool);
	if (!guarded) {
		return answerOutput([{ error: 'The call was not run. There is no tool of that name.' }]);
	}

	const checked = await guarded.parseAndCheck(writtenArguments(call, guarded));
	const { decision } = checked;
	// The agent gets its answer from the run that the hold has queued.
	if (checked.isHeld && loop.holding()?.way === 'wait') return null;
	if (decision.reasons.length > 0) context.addExecutionHints(textHint('info', summarize(decision)));
	if (decision.verdict !== 'allow') return answerOutput([{ error: decision.feedback }]);
	// Without this node, the tool would have the call's arguments laid over the agent's item.
	if (loop.onlyWatches) overlayItem(context, call, checked.input);
	if (!needsEngine(loop, guarded.connection)) {
		return deliver(context, call, await runHere(loop, guarded.connection, checked));
	}
	return handToEngine(loop, guarded.connection, checked);
}

/** n8n adds the tool's name to the arguments. */
function writtenArguments({ input }: EngineCall, { schema }: ProtectedTool): JsonObject {
	const args = { ...input } as JsonObject;
	if (!argumentNames(schema).includes('tool')) delete args.tool;
	return args;
}

function deliver(context: IExecuteFunctions, call: EngineCall, ran: Ran): LoopOutput {
	markRuns(context, call, ran.runs);
	if ('error' in ran) throw ran.error;
	return answerOutput(answerTo(ran));
}

function setUpFault(context: IExecuteFunctions, message: string): LoopOutput {
	context.addExecutionHints(textHint('danger', message));
	return answerOutput([{ error: reasons.specs['gate.error'].feedback }]);
}
