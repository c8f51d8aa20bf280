import { quote } from '../../base/text';
import type { RecordFilter } from '../../core/trail/filter';
import { readTime } from '../../core/trail/time';
import { choice, UsageError, type Values } from '../command';

export const filterOptions = {
	workflow: { value: 'ID', help: 'Only this workflow' },
	execution: { value: 'ID', help: 'Only this execution' },
	call: { value: 'ID', help: 'Only this call' },
	tool: { value: 'NAME', help: 'Only this tool' },
	kind: { value: 'KIND', help: 'Only decision, approval, outcome, pause or resume' },
	verdict: { value: 'VERDICT', help: 'Only allow, review, abstain or block' },
	code: { value: 'CODE', help: 'Only records with this reason, such as sql.write' },
	since: { value: 'TIME', help: 'From this time on: 30m, 12h, 7d, or a date such as 2026-03-01' },
	until: { value: 'TIME', help: 'Up to this time' },
};

export function filterOf(options: Values<typeof filterOptions>): RecordFilter {
	const { since, until } = options;
	return {
		workflowId: options.workflow,
		executionId: options.execution,
		callId: options.call,
		tool: options.tool,
		kind: choice('kind', options.kind, ['decision', 'approval', 'outcome', 'pause', 'resume']),
		verdict: choice('verdict', options.verdict, ['allow', 'review', 'abstain', 'block']),
		code: options.code?.toLowerCase(),
		since: since === undefined ? undefined : parseTime('since', since),
		until: until === undefined ? undefined : parseTime('until', until),
	};
}

export function isFiltered(filter: RecordFilter): boolean {
	return Object.values(filter).some((value) => value !== undefined);
}

export function parseTime(option: string, text: string): number {
	const time = readTime(text, Date.now(), option === 'until' ? option : 'since');
	if (time !== undefined) return time;
	throw new UsageError(
		`--${option} is ${quote(text)}. Write an age such as 30m, 12h or 7d, or a date such as 2026-03-01T09:00.`,
	);
}

export function limitOf(typed: string | undefined, otherwise: number): number {
	if (typed === undefined) return otherwise;
	if (/^\d{1,9}$/.test(typed)) return Number(typed);
	throw new UsageError(`--limit is ${quote(typed)}. Write a whole number, such as ${otherwise}.`);
}
