/*
 * A budget keeps its own time, which never goes back. A clock that is far behind it may be wrong,
 * or may be right after one that was ahead. Nothing tells which, so it carries the budget's time
 * on from where that stands. Either way, what was spent counts for one more window.
 */

/** Workers' clocks differ by this much, and a call can wait this long for its turn. */
export const CLOCK_TOLERANCE_MS = 60_000;

const MOST_CLOCKS = 4;

/** A clock that has used a budget. */
export interface KnownClock {
	/** Its first and its highest reading. */
	first: number;
	latest: number;
	/** How far the budget's time is ahead of it. */
	offset: number;
}

export interface BudgetTime {
	/** When the budget was last charged, in its own time. */
	charged: number;
	/** The one furthest ahead comes first. Left out while all clocks agree. */
	clocks?: KnownClock[];
}

export interface ClockReading extends Pick<BudgetTime, 'clocks'> {
	/** The present, in the budget's time. A window ends here. */
	now: number;
	/** The time that a charge gets. */
	stamp: number;
	/**
	 * Up to here, times are from before the clocks parted, and mean what they say. If one of them
	 * lies in the caller's own window, then all that was spent since does.
	 */
	agreedUntil: number;
}

/** Places a caller's time in a budget's. */
export function readClock(budget: BudgetTime | undefined, now: number): ClockReading {
	const { charged = now } = budget ?? {};
	const known = budget?.clocks ?? [{ first: charged, latest: charged, offset: 0 }];
	const ahead = known.filter(({ latest }) => latest > now + CLOCK_TOLERANCE_MS);
	const found = known
		.slice(ahead.length)
		.find(({ offset }) => now + offset >= charged - CLOCK_TOLERANCE_MS);
	const own = found
		? { ...found, latest: Math.max(found.latest, now) }
		: { first: now, latest: now, offset: charged - now };
	const clocks = [...ahead.slice(0, MOST_CLOCKS - 1), own];
	return {
		now: now + own.offset,
		stamp: Math.max(charged, now + own.offset),
		agreedUntil: own.first + CLOCK_TOLERANCE_MS,
		...((clocks.length > 1 || own.offset !== 0) && { clocks }),
	};
}
