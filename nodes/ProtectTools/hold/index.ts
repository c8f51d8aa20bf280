import { NodeConnectionTypes, type EngineResponse, type IExecuteFunctions } from 'n8n-workflow';
import { workflowGraph } from '../../shared/engine';
import { textHint } from '../../shared/hints/policy';
import {
	errandOf,
	giveWay,
	lastOutput,
	markAsBegun,
	stackOf,
	withErrand,
} from '../../shared/later';
import { waitForReview } from '../../shared/review/suspend';
import { answerOutput, type LoopOutput } from '../answer';
import { release } from './release';
import { advance } from './review';
import type { Hold } from './state';

/** A run that the node has queued for a held call. It comes again until the review has ended. */
export async function goOn(
	context: IExecuteFunctions,
	hold: Hold,
	response?: EngineResponse,
): Promise<LoopOutput> {
	const run = context.getExecuteData();
	const { waitsUntil, isLast } = errandOf(run) ?? {};
	if (waitsUntil !== undefined) {
		const reply = hold.way === 'answerNow' ? lastOutput(context) : [[]];
		markAsBegun(context);
		await waitForReview(context, waitsUntil);
		return reply;
	}
	const putOff = isLast && !hold.ending ? giveWay(context) : undefined;
	if (putOff !== undefined) return putOff;

	const deadline = hold.ending ? undefined : await advance(context, hold);
	if (deadline !== undefined) {
		// After a wait n8n drops the node's newest run, which may be another call's. So the wait is a run of its own.
		const node = { ...run.node, rewireOutputLogTo: undefined };
		const waiting = { node, data: run.data, source: run.source };
		stackOf(context).unshift(
			withErrand(waiting, { callId: hold.callId, waitsUntil: deadline }),
			run,
		);
		return null;
	}

	if (hold.way === 'wait') keepToolsWired(context);
	const request = await release(context, hold, response);
	if (request) return request;
	if (hold.advice) context.addExecutionHints(textHint('warning', hold.advice));
	if (hold.ending) context.addExecutionHints(textHint('info', hold.ending.gate.summary));
	return answerOutput(hold.answer ?? []);
}

/** n8n notes on a node that its output is for an agent, and forgets that over a wait. */
function keepToolsWired(context: IExecuteFunctions): void {
	const { nodes } = workflowGraph(context);
	for (const { node } of [context.getExecuteData(), ...stackOf(context)]) {
		if (node.rewireOutputLogTo) nodes[node.name].rewireOutputLogTo = NodeConnectionTypes.AiTool;
	}
}
