import type { Charge } from '../core/limits/charge';
import { readClock, type ClockReading, type KnownClock } from '../core/limits/clock';
import { toUnits } from '../core/limits/units';
import { indexed, queryRows, type Sql } from './database';
import { KEPT_FOR } from './expiry';
import { SPENDING } from './schema';

/*
 * A row holds a budget's running total before and after one moment. What was spent in a window
 * is then the difference of two rows, however many lie between them.
 */

interface Budget {
	/** Its newest row, if it has one. */
	newest?: NewestRow;
	clock: ClockReading;
	/** The running total as it was found, and with this request's charges. */
	stored: bigint;
	total: bigint;
	/** The running total at the start of each window, by the window's seconds. */
	windowStarts: Map<number | undefined, bigint>;
}

interface NewestRow {
	budget: string;
	time: number;
	total_after: string;
	clocks: string | null;
}

/** Charges each call in order: all of its charges, or none. Must run inside a write. */
export async function chargeCalls(
	sql: Sql,
	calls: readonly Charge[][],
	now: number,
): Promise<Array<number | undefined>> {
	const budgets = await loadBudgets(sql, calls.flat(), Math.floor(now));
	await loadWindows(sql, calls.flat(), budgets, now);
	const refusals = calls.map((charges) => chargeCall(charges, budgets));
	await queryRows(
		sql,
		(tuples) => `INSERT INTO ${SPENDING} (budget, time, total_before, total_after, expires, clocks)
			VALUES ${tuples} ON CONFLICT (budget, time) DO UPDATE
			SET total_after = excluded.total_after, expires = excluded.expires, clocks = excluded.clocks`,
		[...budgets].flatMap(([key, { newest, clock, stored, total, windowStarts }]) => {
			const clocks = clock.clocks ? JSON.stringify(clock.clocks) : null;
			// A refused call leaves no row, but a clock that it brought must be known from here on.
			if (total === stored && (!newest || clocks === newest.clocks)) return [];
			const time = newest && total === stored ? newest.time : clock.stamp;
			const expires = time + Math.max(...[...windowStarts.keys()].map(keptFor));
			return [[indexed(key), time, `${stored}`, `${total}`, expires, clocks]];
		}),
	);
	return refusals;
}

function chargeCall(charges: Charge[], budgets: Map<string, Budget>): number | undefined {
	const totals = new Map<Budget, bigint>();
	for (const [index, { key, amount, max, perSeconds }] of charges.entries()) {
		// A negative amount would refill the budget.
		if (!(amount >= 0 && amount <= max && Number.isFinite(max))) return index;
		const budget = budgets.get(key)!;
		const total = (totals.get(budget) ?? budget.total) + toUnits(amount);
		if (total - budget.windowStarts.get(perSeconds)! > toUnits(max)) return index;
		totals.set(budget, total);
	}
	for (const [budget, total] of totals) budget.total = total;
	return undefined;
}

async function loadBudgets(sql: Sql, charges: Charge[], now: number): Promise<Map<string, Budget>> {
	const keys = [...new Set(charges.map(({ key }) => key))];
	const rows = await queryRows<NewestRow>(
		sql,
		(tuples) => `WITH wanted (name) AS (VALUES ${tuples})
			SELECT budget, time, total_after, clocks FROM wanted CROSS JOIN ${SPENDING}
			WHERE budget = name AND time = (SELECT max(time) FROM ${SPENDING} WHERE budget = name)`,
		keys.map((key) => [indexed(key)]),
	);
	const newestRows = new Map(rows.map((row) => [row.budget, row]));
	return new Map(
		keys.map((key) => {
			const newest = newestRows.get(indexed(key));
			const clocks = newest?.clocks ? (JSON.parse(newest.clocks) as KnownClock[]) : undefined;
			const clock = readClock(newest && { charged: newest.time, clocks }, now);
			const total = BigInt(newest?.total_after ?? 0);
			return [key, { newest, clock, stored: total, total, windowStarts: new Map() }];
		}),
	);
}

async function loadWindows(sql: Sql, charges: Charge[], budgets: Map<string, Budget>, now: number) {
	const windows = [
		...new Map(charges.map((one) => [`${one.perSeconds} ${one.key}`, one])).values(),
	];
	const firstTotal = (condition: string) => `(SELECT total_before FROM ${SPENDING}
		WHERE budget = name AND ${condition} ORDER BY time LIMIT 1)`;
	const rows = await queryRows<{ position: string | number; total: string | null }>(
		sql,
		(tuples) => `WITH wanted (position, name, own_start, agreed_until, start) AS (VALUES ${tuples})
			SELECT position, coalesce(
				${firstTotal('time > CAST(own_start AS BIGINT) AND time <= CAST(agreed_until AS BIGINT)')},
				${firstTotal('time > CAST(start AS BIGINT)')}
			) AS total FROM wanted`,
		windows.map(({ key, perSeconds = Infinity }, position) => {
			const { clock } = budgets.get(key)!;
			const startOf = (end: number) => Math.max(-1, Math.floor(end - perSeconds * 1000));
			return [position, indexed(key), startOf(now), clock.agreedUntil, startOf(clock.now)];
		}),
	);
	for (const { position, total } of rows) {
		const { key, perSeconds } = windows[Number(position)];
		const budget = budgets.get(key)!;
		budget.windowStarts.set(perSeconds, BigInt(total ?? budget.stored));
	}
}

function keptFor(perSeconds: number | undefined): number {
	if (perSeconds === undefined) return KEPT_FOR.executionSpending;
	return Math.min(Math.ceil(perSeconds * 1000), 2 ** 50) + KEPT_FOR.windowSpending;
}
