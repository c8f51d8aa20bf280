import type { Policy } from '../../src/core/policy/policy';
import { loadPolicy } from '../../src/engine/load-policy';
import { VERDICT_BY_EFFECT } from '../../src/workflows/by-effect';
import { policyFor } from '../shared/policy';
import type { LoopContext } from './requester';
import { nodeOf } from '../shared/node';

/** In version 2, a tool that the policy says nothing of is decided by its effect. */
export async function loopPolicy(context: LoopContext): Promise<Policy> {
	const policy = await policyFor(context);
	if (nodeOf(context).typeVersion < 2 || policy.givesUnlistedTools) return policy;
	return await loadPolicy({ ...policy.source, unlistedTools: VERDICT_BY_EFFECT });
}
