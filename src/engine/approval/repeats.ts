import { callDigest, digest } from '../../base/digest';
import type { Finding } from '../../base/finding';
import { runFailed } from '../../core/evidence/outcome';
import { isTranscript } from '../../core/evidence/transcript';
import type { LimitScope } from '../../core/limits';
import { NO_RULES } from '../../core/policy/policy';
import type { Approval, Books, Ledger, Likeness } from '../../store/store';
import type { Case } from '../request';
import { reasons } from './reasons';
import { progressOf, wasReleased } from './review';

/** The waiting call that another repeats. */
type WaitingTwin = Pick<Approval, 'callId' | 'executionId'>;

/** What a call shares with its repeats. Its conversation is its session, or else its thread. */
export function likenessOf({ request, evaluation }: Case, scope: LimitScope): Likeness {
	const action = digest([scope.workflowId, evaluation.call && callDigest(evaluation.call)]);
	const session = sessionKeyOf(request);
	const conversation = session ?? (request.thread && [scope.executionId, request.thread]);
	return conversation ? { action, thread: digest([action, conversation]) } : { action };
}

function sessionKeyOf({ source, earlier, sessionKey }: Case['request']): string | undefined {
	const bases = [source, ...(earlier?.bases ?? [])];
	return bases.map(({ conversation }) => conversation?.sessionKey).find(Boolean) ?? sessionKey;
}

/** Whether a call may yet be released, so that offering it again could have it run twice. */
function stillWaits(approval: Approval): boolean {
	const { end, takenAt } = progressOf(approval);
	return approval.status === 'pending' || (end?.findings.length === 0 && !takenAt);
}

/** The calls of other executions that these would repeat. */
export async function waitingTwins(cases: readonly Case[], ledger: Ledger, scope: LimitScope) {
	const inSessions = cases.filter(({ request }) => sessionKeyOf(request));
	if (inSessions.length === 0) return [];
	const likenesses = inSessions.map((one) => likenessOf(one, scope));
	const alike = await ledger.transaction((books) => books.alike(likenesses));
	return alike.filter((one) => stillWaits(one) && one.executionId !== scope.executionId);
}

/**
 * Compares calls that are about to be offered with those that were. A repeat of one that still
 * waits is not offered, and is answered here with that one. A repeat of one that was released gains
 * a reason, for the reviewer.
 */
export async function findRepeats(
	cases: readonly Case[],
	books: Pick<Books, 'alike'>,
	scope: LimitScope,
): Promise<Map<Case, WaitingTwin>> {
	const likenesses = cases.map((one) => likenessOf(one, scope));
	const alike = await books.alike(likenesses);
	const waiting = new Map<string | undefined, WaitingTwin>(
		alike.filter(stillWaits).map((one) => [one.likeness?.thread, one]),
	);
	const released = new Map(
		alike.filter((one) => wasReleased(progressOf(one))).map((one) => [one.likeness?.action, one]),
	);

	const repeats = new Map<Case, WaitingTwin>();
	for (const [index, one] of cases.entries()) {
		const { action, thread } = likenesses[index];
		const first = thread && waiting.get(thread);
		if (first) {
			repeats.set(one, first);
			continue;
		}
		waiting.set(thread, { callId: one.request.callId, executionId: scope.executionId });
		const earlier = released.get(action);
		const notice = earlier ? releasedNotice(earlier, thread) : ranNotice(one);
		if (notice) one.evaluation.findings.unshift(notice);
	}
	return repeats;
}

const OUTCOMES = {
	succeeded: 'and it ran',
	failed: 'and its run failed',
	unknown: 'and may have run',
	unseen: 'and may have run',
};

function releasedNotice(approval: Approval, thread: string | undefined): Finding {
	const { end, outcome = 'unknown' } = progressOf(approval);
	const { approver, changes } = end?.result ?? {};
	const where = thread && thread === approval.likeness?.thread ? 'conversation' : 'workflow';
	const time = new Date(end?.time ?? approval.createdAt).toISOString();
	const message = `This is a repeat: ${approver?.name} already approved the same call in this ${where} at ${time}${changes ? ', after an edit' : ''}, ${OUTCOMES[outcome]}.`;
	return reasons.finding('approval.repeat', message);
}

/** For a call that ran without a review, or with the arguments of an edit. */
function ranNotice({ source, evaluation: { call } }: Case): Finding | undefined {
	if (!call || !source.conversation) return undefined;
	const { transcript } = source.evidence();
	if (!isTranscript(transcript)) return undefined;
	const args = digest(call.args);
	const ran = transcript.runs.some(
		(run) => run.tool === call.name && digest(run.args) === args && !runFailed(run, NO_RULES),
	);
	const message = 'This is a repeat: the same call already ran in this conversation.';
	return ran ? reasons.finding('approval.repeat', message) : undefined;
}
