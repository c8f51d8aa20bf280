import { LRUCache } from 'lru-cache';

const OFFSET = /GMT([+-])(\d\d):(\d\d)/;

/** Formatting is slow, and most rules ask about the present, so each zone keeps its last answer. */
const zones = new LRUCache<string, { format: Intl.DateTimeFormat; minute: number; offset: number }>(
	{
		max: 64,
		memoMethod: (timeZone) => ({
			format: new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' }),
			minute: NaN,
			offset: 0,
		}),
	},
);

/** How many milliseconds a zone's clocks are ahead of UTC at a time. Undefined if it is no zone. */
export function offsetAt(name: string, time: number): number | undefined {
	try {
		const zone = zones.memo(name);
		const minute = Math.floor(time / 60_000);
		if (minute !== zone.minute) {
			const [, sign = '+', hours = 0, minutes = 0] = OFFSET.exec(zone.format.format(time)) ?? [];
			zone.offset = Number(`${sign}60000`) * (Number(hours) * 60 + Number(minutes));
			zone.minute = minute;
		}
		return zone.offset;
	} catch {
		return undefined;
	}
}

export function isTimeZone(name: string): boolean {
	return offsetAt(name, 0) !== undefined;
}
