import type { Finding } from '../../base/finding';
import { quote } from '../../base/text';
import type { Action, Doubt } from '../action';
import type { Policy } from '../policy/policy';
import type { CallGuards } from './guards';
import { reasons } from './reasons';

/** Where the node would do something other than what the policy permits or the guards have seen. */
export function doubtFindings(
	tool: string,
	action: Action,
	policy: Policy,
	guards: CallGuards,
): Finding[] {
	const stated = policy.statedEffectOf(tool);
	const counts = ({ about }: Doubt) =>
		about === undefined || (about === 'effect' ? stated === undefined : guards.covers(about));
	const findings: Finding[] = (action.doubts ?? []).filter(counts).map((doubt) => ({ ...doubt }));
	if (stated !== 'read' || policy.effectOf(tool, action) === 'read') return findings;

	const listed = `The policy lists ${quote(tool)} as a read, but`;
	if (action.basis === 'node') {
		const message = `${listed} this call would ${action.effect === 'write' ? 'change' : 'destroy'} something.`;
		return [...findings, reasons.finding('tool.not-a-read', message)];
	}
	// Such a guard knows further functions and programs, so it has the last word.
	if (guards.stated.some(({ kind }) => kind === 'sql' || kind === 'shell')) return findings;
	const message = `${listed} it cannot be told whether this call only reads. Give the tool a sql or shell guard that lists what it may use.`;
	return [...findings, reasons.finding('tool.not-a-read', message, { verdict: 'review' })];
}
