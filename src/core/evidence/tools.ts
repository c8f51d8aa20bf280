import type { Policy } from '../policy/policy';
import type { Run } from '../run';

/** `unknown`: neither the policy nor the action tells, as with a tool named `Gmail`. It may do either. */
export type RunEffect = 'read' | 'write' | 'unknown';

/** What a run can be evidence of: a lookup, or a change. */
export function effectOf({ tool, action }: Run, policy: Policy): RunEffect {
	// A tool that may write has not written when it was given a SELECT.
	if (action?.effect === 'read' && action.effectVaries) return 'read';
	if (policy.basisOfEffect(tool, action) === 'none') return 'unknown';
	return policy.effectOf(tool, action) === 'read' ? 'read' : 'write';
}
