import { roleOfGuard } from '../../../src/core/guards/roles';
import { writtenIn } from '../../../src/core/policy/expressions';
import type { Policy } from '../../../src/core/policy/policy';
import type { Proposal } from '../../../src/core/proposal/types';
import { rolesOfCall } from '../../../src/core/tool-call/roles';
import type { Stage } from '../../../src/engine/request';

/** The path of all the parameters, for a check that can read any. */
const ANY = '';

/** The paths of the parameters that a gate's verdict on a call can depend on. */
export function guardedPaths(
	policy: Policy,
	stages: readonly Stage[],
	proposal: Proposal,
	effectParameters: string[],
): string[] {
	return policy.deciding.flatMap((layer) =>
		pathsOfLayer(layer, stages, proposal, effectParameters),
	);
}

function pathsOfLayer(
	policy: Policy,
	stages: readonly Stage[],
	{ call, action, message = [] }: Proposal,
	effectParameters: string[],
): string[] {
	const entries = policy.entriesFor(call.name);
	const owners = [policy.document, ...entries];
	const roles = rolesOfCall(call, policy, action);
	const withRole = (fits: (role: string) => boolean) =>
		roles?.flatMap(({ role, path }) => (fits(role) ? path : [])) ?? [ANY];
	const paths: string[] = [];

	if (stages.includes('tool-call')) {
		for (const guard of owners.flatMap(({ guards }) => guards)) {
			const role = roleOfGuard(guard);
			paths.push(...(role ? withRole((one) => one === role) : [guard.argument ?? ANY]));
		}
		for (const { sum, by, repeats } of entries.flatMap(({ limits }) => limits)) {
			paths.push(...[sum, by, repeats ? ANY : undefined].filter((path) => path !== undefined));
		}
		if (entries.some(({ schema }) => schema)) paths.push(ANY);
		for (const { source } of owners.flatMap(writtenIn)) {
			const { reads, paths: named } = policy.expression(source);
			paths.push(...named, ...(reads.has('effect') ? effectParameters : []));
			if (reads.has('recipients')) paths.push(...withRole((role) => role === 'recipient'));
		}
		const byEffect = typeof policy.document.unlistedTools === 'object';
		if (byEffect || policy.statedEffectOf(call.name)) paths.push(...effectParameters);
	}
	if (stages.includes('evidence')) {
		paths.push(...message.map(({ path }) => path));
		if (entries.some(({ evidence }) => evidence)) paths.push(ANY);
		if (policy.document.evidence.origin) {
			paths.push(...withRole((role) => role !== 'text'));
		}
	}
	return paths;
}
