import { duration } from '../../base/duration';
import { markup, type Markup } from '../html';

/** Making a format takes far longer than using one. */
const formats = new Map<string, Intl.DateTimeFormat>();

/** "3 Mar 2026, 09:15 CET". */
export function timeText(time: number, timeZone: string): string {
	const format =
		formats.get(timeZone) ??
		new Intl.DateTimeFormat('en-GB', {
			...{ day: 'numeric', month: 'short', year: 'numeric', hour: '2-digit', minute: '2-digit' },
			timeZoneName: 'short',
			timeZone,
		});
	formats.set(timeZone, format);
	return format.format(time);
}

export function moment(time: number, timeZone: string): Markup {
	const exact = new Date(time).toISOString();
	return markup`<time datetime="${exact}" title="${exact}">${timeText(time, timeZone)}</time>`;
}

/** How long ago, to the minute. */
export function ago(time: number, now: number): string {
	const minutes = Math.floor((now - time) / 60_000);
	return minutes < 1 ? 'under a minute' : duration(minutes * 60, 2);
}
