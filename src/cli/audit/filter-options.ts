import { quote } from '../../base/text';
import type { RecordFilter } from '../../core/trail/filter';
import { DAY } from '../../store/expiry';
import { UsageError, type Values } from '../command';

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

const UNITS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: DAY, w: 7 * DAY };
const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/;

export function filterOf(options: Values<typeof filterOptions>): RecordFilter {
	const { since, until } = options;
	const isWholeDay = /^\d{4}-\d\d-\d\d$/.test(until?.trim() ?? '');
	return {
		workflowId: options.workflow,
		executionId: options.execution,
		callId: options.call,
		tool: options.tool,
		kind: choice('kind', options.kind, ['decision', 'approval', 'outcome', 'pause', 'resume']),
		verdict: choice('verdict', options.verdict, ['allow', 'review', 'abstain', 'block']),
		code: options.code?.toLowerCase(),
		since: since === undefined ? undefined : parseTime('since', since),
		until: until === undefined ? undefined : parseTime('until', until) + (isWholeDay ? DAY - 1 : 0),
	};
}

export function isFiltered(filter: RecordFilter): boolean {
	return Object.values(filter).some((value) => value !== undefined);
}

/** An age, or a date. Without an offset it is in UTC, as every record is. */
export function parseTime(option: string, text: string): number {
	const [, count, unit] = /^(\d{1,6})([smhdw])$/.exec(text.trim().toLowerCase()) ?? [];
	if (unit) return Date.now() - Number(count) * UNITS[unit];
	const [, day, clock = '00:00', offset = 'Z'] = DATE.exec(text.trim().toUpperCase()) ?? [];
	const time = Date.parse(`${day}T${clock}${offset}`);
	// JavaScript would read 30 February as a day in March.
	if (!Number.isNaN(time) && new Date(day).toISOString().startsWith(day)) return time;
	throw new UsageError(
		`--${option} is ${quote(text)}. Write an age such as 30m, 12h or 7d, or a date such as 2026-03-01T09:00.`,
	);
}

export function choice<const Choice extends string>(
	option: string,
	typed: string | undefined,
	choices: readonly Choice[],
): Choice | undefined {
	const chosen = choices.find((one) => one === typed?.toLowerCase());
	if (chosen !== undefined || typed === undefined) return chosen;
	throw new UsageError(`--${option} is ${quote(typed)}. Use one of ${choices.join(', ')}.`);
}

export function limitOf(typed: string | undefined, otherwise: number): number {
	if (typed === undefined) return otherwise;
	if (/^\d{1,9}$/.test(typed)) return Number(typed);
	throw new UsageError(`--limit is ${quote(typed)}. Write a whole number, such as ${otherwise}.`);
}
