import type { Run } from '../../../src/core/run';

/**
 * That a sub-agent was asked, and no more. Its task and its answer are both a model's prose, so
 * neither can ground a value or back a claim. The runs of its own tools do that.
 */
export function withoutProse({ tool, isError, id, time }: Run): Run {
	return {
		tool,
		args: {},
		result: { answered: !isError },
		// Where the effect varies, a read stays one even if the policy lists the tool as a write.
		action: { effect: 'read', effectVaries: true, basis: 'node', object: 'agent', roles: [] },
		...(isError && { isError }),
		...(id && { id }),
		...(time && { time }),
	};
}
