import { counted } from './count';

/** In milliseconds. */
export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

const UNITS = Object.entries({ day: 86_400, hour: 3600, minute: 60, second: 1 });

/** "1 day", "1 hour 30 minutes". Given `most`, only so many of the largest units. */
export function duration(seconds: number, most = UNITS.length): string {
	let rest = seconds;
	const parts = UNITS.flatMap(([unit, size]) => {
		const count = size === 1 ? rest : Math.floor(rest / size);
		rest -= count * size;
		return count > 0 ? counted(count, unit) : [];
	});
	return parts.slice(0, most).join(' ') || '0 seconds';
}
