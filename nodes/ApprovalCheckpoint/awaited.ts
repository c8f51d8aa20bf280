import type { AwaitedCalls } from '../shared/review/wait';
import type { Wait, WaitingCall } from '../shared/runner/state';

/** In a wait that began under 0.1.0, the calls of a decided page already have their ending. */
export function undecidedIn({ calls }: Wait): WaitingCall[] {
	return calls.filter(({ ended }) => !ended);
}

export function awaitedIn(wait: Wait): AwaitedCalls {
	return { callIds: undecidedIn(wait).map(({ callId }) => callId), deadline: wait.deadline };
}
