import type { Finding } from '../../../src/base/finding';
import { matchesName } from '../../../src/base/name-pattern';
import { quote } from '../../../src/base/text';
import type { Policy } from '../../../src/core/policy/policy';
import { reasons } from '../../../src/core/policy/reasons';
import type { ToolEntry } from '../../../src/core/policy/schema';
import { didYouMean } from '../hints/names';
import type { ParameterContext } from '../parameters';
import { nodeOf } from '../node';

/** Refuses a gate's own policy if it names a node that is not wired, as after renaming one. */
export function strayEntries(
	context: ParameterContext,
	policy: Policy | undefined,
	wired: string[],
): Finding | undefined {
	// A credential's policy serves many workflows.
	if (nodeOf(context).parameters.policySource === 'credential') return undefined;
	const stray = policy?.document.tools.find(
		(entry) => !describesRuns(entry) && !wired.some((name) => matchesName(entry.name, name)),
	);
	if (!stray) return undefined;
	const names = wired.map((name) => quote(name)).join(' and ');
	const message = `The policy has rules for ${quote(stray.name)}, but the gate is wired to ${names}. Write the node's name as it stands on the canvas.${didYouMean(stray.name, wired)}`;
	return reasons.finding('policy.invalid', message);
}

/** Such an entry says how to read an agent's earlier runs, and has no rule that could be dropped. */
function describesRuns(entry: ToolEntry): boolean {
	const { effect, result, decision, risk, schema, evidence, guards, limits, rules } = entry;
	const checks = [schema, evidence, ...guards, ...limits, ...rules];
	return (
		Boolean(effect ?? result) && decision === 'allow' && risk === 'low' && !checks.some(Boolean)
	);
}
