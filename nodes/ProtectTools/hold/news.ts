import { redactSecrets } from '../../../src/base/secrets/redact';
import { clip, messageOf } from '../../../src/base/text';
import { progressOf, wasReleased, type Progress } from '../../../src/engine/approval/review';
import { offeredCall } from '../../../src/engine/approval/offer';
import type { Approval } from '../../../src/store/store';
import { storeFor } from '../../shared/store';
import type { Loop } from '../loop';
import type { Tool } from '../tool';
import { nodeOf } from '../../shared/node';

const MAX_CALLS = 5;
const MAX_PART_LENGTH = 200;
/** Some model APIs refuse a longer description. The newest call is told of in any case. */
const MAX_DESCRIPTION_LENGTH = 1024;
const HEADING = '\n\nCalls that went to a person earlier in this conversation, newest first:';

const UNKNOWN = 'was approved, and it is not known whether it ran';
const OUTCOMES = {
	succeeded: 'was approved, and has been carried out',
	failed: 'was approved, but failed',
	unknown: UNKNOWN,
	unseen: UNKNOWN,
};

/**
 * Tells the agent what became of the calls that its earlier turns left with a person. It goes in a
 * tool's description, which reaches any agent, whatever memory it has. No result is put there.
 */
export async function addNews({ context, policy, conversation }: Loop, tools: Tool[]) {
	const { owner, settings } = conversation;
	const holds = nodeOf(context).typeVersion >= 2 && policy.mode === 'enforce';
	if (!holds || !owner.sessionKey || settings.isAmbiguous() || tools.length === 0) return;
	try {
		const held = await (await storeFor(context)).approvalsOfSession(owner, MAX_CALLS);
		const earlier = held.filter(({ executionId }) => executionId !== owner.executionId).reverse();
		if (earlier.length === 0) return;
		const tool = tools.find(({ name }) => name === offeredCall(earlier[0]).name) ?? tools[0];
		const [newest, ...older] = earlier.map(lineFor);
		tool.description += HEADING + newest;
		for (const line of older) {
			if (tool.description.length + line.length <= MAX_DESCRIPTION_LENGTH) tool.description += line;
		}
	} catch (error) {
		context.logger.warn(`The agent was not told of earlier reviews: ${messageOf(error)}`);
	}
}

function lineFor(approval: Approval): string {
	const progress = progressOf(approval);
	const { name, args } = progress.amendment?.call ?? offeredCall(approval);
	const json = (value: unknown) => clip(JSON.stringify(value), MAX_PART_LENGTH);
	const edit = progress.amendment ? ', as the reviewer changed it,' : '';
	const comment = progress.end?.result?.comment;
	const wrote = comment ? ` The reviewer wrote: ${json(comment)}` : '';
	return `\n- ${name} ${json(redactSecrets(args))}${edit} ${fateOf(progress)}.${wrote}`;
}

function fateOf(progress: Progress): string {
	const { end, outcome = 'unknown' } = progress;
	if (wasReleased(progress)) return OUTCOMES[outcome];
	if (!end) return 'still waits for a decision, and has not run';
	if (end.findings.length === 0) return 'was approved, and has not run yet';
	if (end.result?.status === 'rejected') return 'was rejected, and did not run';
	if (end.result?.status === 'expired') return 'was not decided in time, and did not run';
	return 'was stopped, and did not run';
}
