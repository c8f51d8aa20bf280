import type { Finding } from '../../base/finding';
import type { Policy } from '../../core/policy/policy';

/** How many people must approve a call: the most that its tool or any rule asks for. Undefined for one. */
export function approversFor(findings: readonly Finding[], policy: Policy, tool: string) {
	const askers = [...findings, ...policy.decidingEntriesFor(tool)];
	const most = askers.reduce((found, { approvers = 1 }) => Math.max(found, approvers), 1);
	return most > 1 ? most : undefined;
}
