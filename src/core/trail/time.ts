import { DAY, HOUR } from '../../base/duration';

const UNITS: Record<string, number> = { s: 1000, m: 60_000, h: HOUR, d: DAY, w: 7 * DAY };
const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/;

/**
 * One end of a period, written as an age or a date. Without an offset it is in UTC, as every record
 * is, and a day that ends a period is included whole.
 */
export function readTime(text: string, now: number, end: 'since' | 'until'): number | undefined {
	const [, count, unit] = /^(\d{1,6})([smhdw])$/.exec(text.trim().toLowerCase()) ?? [];
	if (unit) return now - Number(count) * UNITS[unit];
	const [, day, clock, offset = 'Z'] = DATE.exec(text.trim().toUpperCase()) ?? [];
	const time = Date.parse(
		`${day}T${clock ?? (end === 'until' ? '23:59:59.999' : '00:00')}${offset}`,
	);
	// JavaScript would read 30 February as a day in March.
	return !Number.isNaN(time) && new Date(day).toISOString().startsWith(day) ? time : undefined;
}
