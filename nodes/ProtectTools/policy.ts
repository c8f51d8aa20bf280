import type { Policy } from '../../src/core/policy/policy';
import { loadPolicy } from '../../src/engine/load-policy';
import { policyFor } from '../shared/policy';
import type { LoopContext } from './requester';

const BY_EFFECT = { read: 'allow', write: 'review', destructive: 'block' };

/** In version 2, a tool that the policy says nothing of is decided by its effect. */
export async function loopPolicy(context: LoopContext): Promise<Policy> {
	const policy = await policyFor(context);
	if (context.getNode().typeVersion < 2 || policy.givesUnlistedTools) return policy;
	return await loadPolicy({ ...policy.source, unlistedTools: BY_EFFECT });
}
