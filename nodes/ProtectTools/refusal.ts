import type { Finding } from '../../src/base/finding';
import type { LoopState } from '../shared/runner/state';
import { reasons } from './reasons';
import type { LoopSettings } from './settings';

/** Why no call of a request may run, whatever the policy says of it. */
export function refusalOfAll(
	{ stopped }: LoopState,
	{ maxAttempts, isAmbiguous }: LoopSettings,
): Finding | undefined {
	if (stopped >= maxAttempts) {
		const message = `${stopped} calls were already stopped. Raise Max Attempts to permit more tries.`;
		return reasons.finding('loop.exhausted', message);
	}
	if (!isAmbiguous()) return undefined;
	const message =
		"The options or trusted values differ between the agent's items, and this agent does not say which item a call is for. Use AI Agent version 3, or loop over the items.";
	return reasons.finding('loop.ambiguous-item', message);
}
